#include "vigil/trace/clock/iso8601.h"

#include <chrono>
#include <cstring>
#include <optional>

#include "vigil/trace/fields/digits.h"

namespace vigil::trace {
namespace {

constexpr std::size_t kDateSize = 10;

/// Two digits, or a number too large for any part of a date.
unsigned two_digits(const char* at) {
  return is_digit(at[0]) && is_digit(at[1]) ? (at[0] - '0') * 10 + (at[1] - '0') : 100;
}

/// `YYYY-MM-DD`, in seconds.
std::optional<std::int64_t> parse_date(std::string_view text) {
  const char* const at = text.data();
  const unsigned century = two_digits(at);
  const unsigned year = two_digits(at + 2);
  if (century > 99 || year > 99 || at[4] != '-' || at[7] != '-') return std::nullopt;
  const std::chrono::year_month_day date(std::chrono::year(static_cast<int>(century * 100 + year)),
                                         std::chrono::month(two_digits(at + 5)),
                                         std::chrono::day(two_digits(at + 8)));
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_seconds(std::chrono::sys_days(date)).time_since_epoch().count();
}

/// `YYYY-MM-DDThh:mm`, in seconds.
std::optional<std::int64_t> parse_minute(std::string_view text) {
  const char* const at = text.data();
  const std::optional<std::int64_t> day = parse_date(text);
  const unsigned hour = two_digits(at + 11);
  const unsigned minute = two_digits(at + 14);
  const bool joined = at[kDateSize] == 'T' || at[kDateSize] == 't' || at[kDateSize] == ' ';
  if (!day || !joined || at[13] != ':' || hour > 23 || minute > 59) return std::nullopt;
  return *day + hour * 3600 + minute * 60;
}

/// How many seconds the zone is ahead of UTC.
std::optional<std::int64_t> parse_zone(std::string_view text) {
  if (text.starts_with(' ')) text.remove_prefix(1);
  if (text == "Z" || text == "z" || text == "UTC" || text == "GMT") return 0;
  if (text.size() < 3 || (text[0] != '+' && text[0] != '-')) return std::nullopt;
  const bool has_minutes = text.size() == 5 || (text.size() == 6 && text[3] == ':');
  if (!has_minutes && text.size() != 3) return std::nullopt;
  const unsigned hours = two_digits(&text[1]);
  const unsigned minutes = has_minutes ? two_digits(&text[text.size() - 2]) : 0;
  if (hours > 23 || minutes > 59) return std::nullopt;
  const std::int64_t seconds = hours * 3600 + minutes * 60;
  return text[0] == '-' ? -seconds : seconds;
}

}  // namespace

bool IsoParser::parse(std::string_view text, Int128& nanoseconds) {
  if (text.size() < minute_text_.size()) {
    const auto day = text.size() == kDateSize ? parse_date(text) : std::nullopt;
    if (day) nanoseconds = Int128{*day} * Decimal::kOne;
    return day.has_value();
  }
  if (!has_minute_ || std::memcmp(text.data(), minute_text_.data(), minute_text_.size()) != 0) {
    const std::optional<std::int64_t> minute = parse_minute(text);
    if (!minute) return false;
    minute_ = *minute;
    text.copy(minute_text_.data(), minute_text_.size());
    has_minute_ = remember_;
  }
  text.remove_prefix(minute_text_.size());

  std::int64_t seconds = minute_;
  std::uint64_t fraction = 0;
  if (text.size() >= 3 && text[0] == ':') {
    const unsigned second = two_digits(&text[1]);
    if (second > 60) return false;  // A leap second counts as the next minute's first.
    seconds += second;
    text.remove_prefix(3);
    if (!text.empty() && (text[0] == '.' || text[0] == ',')) {
      const std::size_t count = count_digits(text.data() + 1, text.size() - 1);
      if (count == 0) return false;
      fraction = billionths_of(text.data() + 1, count);
      text.remove_prefix(1 + count);
    }
  }
  if (!text.empty() && text != "Z") {
    const std::optional<std::int64_t> ahead = parse_zone(text);
    if (!ahead) return false;
    seconds -= *ahead;
  }
  nanoseconds = Int128{seconds} * Decimal::kOne + fraction;
  return true;
}

}  // namespace vigil::trace

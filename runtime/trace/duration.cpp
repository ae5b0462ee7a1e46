#include "vigil/trace/duration.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "vigil/trace/fields/digits.h"

namespace vigil::trace {
namespace {

struct UnitName {
  std::int64_t nanoseconds;
  std::array<std::string_view, 7> words;  // The symbol first.
};

// Indexed by TimeUnit.
constexpr std::array<UnitName, 7> kUnitNames{{
    {1, {"ns", "nsec", "nanos", "nanosecond", "nanoseconds"}},
    {1'000, {"us", "\u00b5s", "\u03bcs", "usec", "micros", "microsecond", "microseconds"}},
    {1'000'000, {"ms", "msec", "millis", "millisecond", "milliseconds"}},
    {1'000'000'000, {"s", "sec", "secs", "second", "seconds"}},
    {60'000'000'000, {"min", "mins", "minute", "minutes"}},
    {3'600'000'000'000, {"h", "hr", "hrs", "hour", "hours"}},
    {86'400'000'000'000, {"d", "day", "days"}},
}};

constexpr int kDecimals = 9;
constexpr int kWholeDigits = 20;

bool take_minus(std::string_view& text) {
  const bool minus = text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(1);
  return minus;
}

std::optional<int> parse_exponent(std::string_view text) {
  const bool minus = take_minus(text);
  std::uint16_t size = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return minus ? -size : size;
}

}  // namespace

std::optional<TimeUnit> parse_time_unit(std::string_view word) {
  if (word.empty()) return std::nullopt;
  for (std::size_t i = 0; i < kUnitNames.size(); ++i) {
    const auto& words = kUnitNames[i].words;
    if (std::ranges::find(words, word) != words.end()) return static_cast<TimeUnit>(i);
  }
  return std::nullopt;
}

std::string_view symbol(TimeUnit unit) {
  return kUnitNames[static_cast<std::size_t>(unit)].words[0];
}

std::int64_t nanoseconds_in(TimeUnit unit) {
  return kUnitNames[static_cast<std::size_t>(unit)].nanoseconds;
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  const bool minus = take_minus(text);
  std::int64_t exponent = 0;
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    const std::optional<int> written = parse_exponent(text.substr(e + 1));
    if (!written) return std::nullopt;
    exponent = *written;
    text = text.substr(0, e);
  }
  const std::size_t point = std::min(text.find('.'), text.size());
  if (text.empty() || text == ".") return std::nullopt;

  // `place` is the power of ten that the next digit has, counted in billionths.
  std::int64_t place = static_cast<std::int64_t>(point) - 1 + exponent + kDecimals;
  Int128 sum = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i == point) continue;
    if (!is_digit(text[i])) return std::nullopt;
    const int digit = text[i] - '0';
    if (digit != 0 && place >= kWholeDigits + kDecimals) return std::nullopt;
    if (place >= 0) sum = sum * 10 + digit;
    if (place == -1 && digit >= 5) ++sum;
    --place;
  }
  for (; place >= 0 && sum != 0; --place) sum *= 10;
  return Decimal{minus ? -sum : sum};
}

std::string to_string(Decimal number) {
  const Int128 size = number.billionths < 0 ? -number.billionths : number.billionths;
  const Int128 whole = size / Decimal::kOne;
  auto fraction = static_cast<std::uint32_t>(size - whole * Decimal::kOne);
  std::array<char, 48> text{'-'};
  char* end = text.data() + (number.billionths < 0 ? 1 : 0);
  // Most fit in 64 bits, whose digits take a fraction of the time.
  end = whole <= INT64_MAX
            ? fmt::format_to(end, FMT_COMPILE("{}"), static_cast<std::int64_t>(whole))
            : fmt::format_to(end, "{}", whole);
  if (fraction != 0) *end++ = '.';
  for (constexpr std::uint32_t kTenth = Decimal::kOne / 10; fraction != 0;) {
    *end++ = static_cast<char>('0' + fraction / kTenth);
    fraction = fraction % kTenth * 10;
  }
  return {text.data(), end};
}

std::optional<Duration> parse_duration(std::string_view text) {
  const std::size_t digits = text.find_last_of("0123456789.");
  if (digits == std::string_view::npos) return std::nullopt;
  const std::optional<Decimal> amount = parse_decimal(text.substr(0, digits + 1));
  if (!amount) return std::nullopt;
  std::string_view word = text.substr(digits + 1);
  while (word.starts_with(' ')) word.remove_prefix(1);
  const std::optional<TimeUnit> unit = parse_time_unit(word);
  if (!unit && !word.empty()) return std::nullopt;
  return Duration{*amount, unit};
}

std::string to_string(const Duration& duration) {
  return to_string(duration.amount) + std::string(duration.unit ? symbol(*duration.unit) : "");
}

}  // namespace vigil::trace

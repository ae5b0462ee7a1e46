#include "vigil/trace/clock/date_format.h"

// Packages of the library differ in this, and a trace must read the same with each.
#undef ONLY_C_LOCALE
#define ONLY_C_LOCALE 1
#include <date/date.h>

#include <algorithm>
#include <chrono>
#include <locale>
#include <utility>

#include "vigil/trace/fields/cells.h"
#include "vigil/trace/printable.h"

namespace vigil::trace {

DateFormat::DateFormat(std::string format) : declared_(std::move(format)), format_(declared_) {
  stream_.imbue(std::locale::classic());
  for (std::size_t i = 0; i + 1 < format_.size(); ++i) {
    if (format_[i] != '%') continue;
    const std::size_t letter = format_.find_first_not_of("0123456789EO", i + 1);
    if (letter == std::string::npos) break;
    i = letter;
    has_date_ |= std::string_view("aAbBcCdDeFgGhjmsuUVwWxyY").find(format_[i]) != std::string::npos;
    has_full_year_ |= std::string_view("FGY").find(format_[i]) != std::string::npos;
    has_epoch_ |= format_[i] == 's';
    if (format_[i] != 'S' && format_[i] != 'T') continue;
    // The library's seconds take their own fraction.
    const std::string_view after = std::string_view(format_).substr(i + 1, 3);
    has_decimal_comma_ |= after == ",%f";
    if (after == ",%f" || after == ".%f") format_.erase(i + 1, 3);
  }
  if (has_decimal_comma_) std::ranges::replace(format_, ',', '.');
}

Int128 DateFormat::parse_epoch(std::string_view text) const {
  if (format_ != "%s" && format_ != "%s.%f") {
    throw BadCell{"%s, the seconds since 1970, must be the whole format, and this is " +
                  excerpt(declared_)};
  }
  // Later than the year 9999, it is surely in a smaller unit.
  constexpr Int128 kLimit = Int128{253'402'300'800} * Decimal::kOne;
  const std::optional<Decimal> seconds = parse_decimal(text);
  if (!seconds || seconds->billionths >= kLimit || seconds->billionths <= -kLimit) {
    throw BadCell{excerpt(text) + " is not a date in seconds since 1970, as the format %s needs"};
  }
  return seconds->billionths;
}

Int128 DateFormat::parse(std::string_view text) {
  if (has_epoch_) return parse_epoch(text);
  if (!last_text_.empty() && text == last_text_) return last_time_;
  std::string copy(text);
  if (has_decimal_comma_) std::ranges::replace(copy, ',', '.');
  stream_.clear();
  stream_.str(copy);
  constexpr auto kNoOffset = std::chrono::minutes::min();
  date::fields<std::chrono::nanoseconds> fields;
  fields.has_tod = true;
  std::string zone;
  std::chrono::minutes offset = kNoOffset;
  date::from_stream(stream_, format_.c_str(), fields, &zone, &offset);
  if (stream_.fail() || stream_.rdbuf()->in_avail() > 0 || !fields.tod.in_conventional_range()) {
    throw BadCell{excerpt(text) + " does not match the format " + excerpt(declared_)};
  }
  if (has_date_ && !fields.ymd.ok()) {
    throw BadCell{excerpt(text) + " is not a real year, month and day in the format " +
                  excerpt(declared_)};
  }
  if (has_full_year_ && fields.ymd.year() < date::year(1000)) {
    throw BadCell{excerpt(text) + " has no year from 1000 on, as the format " + excerpt(declared_) +
                  " needs; for a year of two digits, write %y"};
  }
  if (offset == kNoOffset && !zone.empty() && zone != "UTC" && zone != "GMT" && zone != "Z") {
    throw BadCell{excerpt(text) +
                  " names a zone whose offset is unknown; only UTC, GMT and %z are read"};
  }
  std::chrono::seconds start{0};
  if (has_date_) start = date::sys_days(fields.ymd).time_since_epoch();
  if (offset != kNoOffset) start -= offset;
  last_text_ = text;
  last_time_ = Int128{start.count()} * Decimal::kOne + fields.tod.to_duration().count();
  return last_time_;
}

}  // namespace vigil::trace

#include "vigil/trace/clock/date_format.h"

#include <algorithm>
#include <utility>

#include "vigil/trace/clock/cursor.h"
#include "vigil/trace/clock/rare_format.h"
#include "vigil/trace/duration.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/printable.h"

namespace vigil::trace {
namespace {

using Date = Stamp::Date;

constexpr std::string_view kCommonLetters = "YymdbaHIMSfpzZs%";
constexpr std::string_view kRareLetters = "CgGjuUVwW";

/// In terms of the other directives.
std::string spelled_out(char letter) {
  switch (letter) {
    case 'F': return "%Y-%m-%d";
    case 'D':
    case 'x': return "%m/%d/%y";
    case 'T':
    case 'X': return "%H:%M:%S";
    case 'R': return "%H:%M";
    case 'r': return "%I:%M:%S %p";
    case 'c': return "%a %b %d %H:%M:%S %Y";
    case 'A': return "%a";
    case 'B':
    case 'h': return "%b";
    case 'e': return " %d";
    case 'k': return " %H";
    case 'l': return " %I";
    case 'P': return "%p";
    case 'L':
    case 'N': return "%f";
    case 'n':
    case 't': return " ";
    default: return {'%', letter};
  }
}

/// Reads a text directive by directive.
class FormatMatch {
 public:
  explicit FormatMatch(std::string_view text) : text_(text) {}

  bool take(std::string_view format) {
    for (std::size_t i = 0; i < format.size(); ++i) {
      if (format[i] == ' ') {
        text_.take_spaces();
      } else if (format[i] != '%') {
        if (!text_.take(format[i])) return false;
      } else {
        ++i;
        if (!directive(format[i], format.substr(i + 1))) return false;
      }
    }
    return text_.at_end();
  }

  std::optional<Stamp> stamp(Date date) {
    const std::optional<int> hour =
        afternoon_ ? hour_of_day(hour_.value_or(0), *afternoon_) : hour_;
    const int minute = Cursor::value_of(stamp_.minute_digits);
    const int second = Cursor::value_of(stamp_.second_digits);
    // With no hour, the minutes are an elapsed time.
    if (hour ? *hour > 23 || minute > 59 : afternoon_.has_value()) return std::nullopt;
    if (second > 60) return std::nullopt;
    stamp_.seconds = hour.value_or(0) * kSecondsInHour + (minute * 60 + second);
    if (weekday_ >= 0 && date == Date::Full) {
      const auto day = start_of_day(stamp_.year, stamp_.month, stamp_.day);
      const std::chrono::weekday weekday(static_cast<unsigned>(weekday_));
      if (day && std::chrono::weekday(date_at(*day)) != weekday) return std::nullopt;
    }
    return stamp_;
  }

 private:
  bool directive(char letter, std::string_view format_after) {
    switch (letter) {
      case 'Y': return text_.number(1, 4, stamp_.year);
      case 'y': return text_.short_year(stamp_.year);
      case 'm': return text_.number(1, 2, stamp_.month);
      case 'd': return text_.number(1, 2, stamp_.day);
      case 'b': return text_.month(stamp_.month);
      case 'a': return text_.weekday(weekday_);
      case 'H': return text_.number(1, 2, hour_.emplace());
      case 'I': return text_.number(1, 2, hour_.emplace()) && *hour_ <= 12;
      case 'M': return !(stamp_.minute_digits = text_.digits(1, 2)).empty();
      case 'S': return seconds(format_after);
      case 'f': return text_.fraction(stamp_);
      case 'p': return (afternoon_ = text_.afternoon()).has_value();
      case 'z': return text_.offset(stamp_);
      case 'Z': return zone();
      default: return text_.take(letter);
    }
  }

  /// They take a fraction too, unless the format has a use for its mark.
  bool seconds(std::string_view format_after) {
    stamp_.second_digits = text_.digits(1, 2);
    const char mark = text_.peek();
    if ((mark == '.' || mark == ',') && is_digit(text_.peek(1)) &&
        !format_after.starts_with(mark)) {
      text_.take(mark);
      text_.fraction(stamp_);
    }
    return !stamp_.second_digits.empty();
  }

  bool zone() {
    if (Stamp named; text_.offset(named)) {
      if (!stamp_.offset) stamp_.offset = named.offset;
      return true;
    }
    stamp_.zone = text_.zone_name();
    return !stamp_.zone.empty();
  }

  Cursor text_;
  Stamp stamp_;
  std::optional<int> hour_;
  std::optional<bool> afternoon_;
  int weekday_ = -1;
};

}  // namespace

DateFormat::DateFormat(std::string format) : declared_(std::move(format)) {
  for (std::size_t i = 0; i < declared_.size(); ++i) {
    if (declared_[i] != '%') {
      format_ += declared_[i];
      continue;
    }
    // Flags for padding, colons and locales change nothing that is read.
    const std::size_t width = declared_.find_first_not_of("-_:EO", i + 1);
    i = declared_.find_first_not_of("0123456789", width);
    if (i == std::string::npos) {
      fault_ = "it ends in the middle of a directive";
      break;
    }
    const std::string spelled = spelled_out(declared_[i]);
    for (std::size_t at = 0; at + 1 < spelled.size(); ++at) {
      if (spelled[at] == '%') letters_ += spelled[++at];
    }
    if (spelled == "%f" && (format_.ends_with("%S.") || format_.ends_with("%S,"))) {
      format_.pop_back();
    } else if (i != width && spelled != "%f") {
      is_rare_ = true;
      format_ += '%' + declared_.substr(width, i + 1 - width);
    } else {
      format_ += spelled;
    }
  }

  is_rare_ |= has(kRareLetters);
  if (has("mdb")) date_ = Date::NoYear;
  if (has("Yys") || has(kRareLetters)) date_ = Date::Full;
  const std::size_t unknown =
      letters_.find_first_not_of(std::string(kCommonLetters).append(kRareLetters));
  if (unknown != std::string::npos) {
    fault_ = excerpt(std::string{'%', letters_[unknown]}) + " is not a directive of strptime";
  } else if (letters_.empty()) {
    fault_ = "it has no directive; write it as for strptime, such as \"%Y-%m-%d %H:%M:%S\"";
  } else if (has("s") && format_ != "%s" && format_ != "%s.%f") {
    fault_ = "%s, the seconds since 1970, must be the whole format";
  } else if (std::ranges::count(letters_, 'm') > 1 || std::ranges::count(letters_, 'M') > 1) {
    fault_ = "it has a part twice; the month is %m, and the minute %M";
  } else if (has_date() && !is_rare_ && !has("s") &&
             (has("d") ? !has("mb") : has("HIMS") || date_ == Date::NoYear)) {
    fault_ = "it gives only a part of the date; the month is %m or %b, and the day %d";
  }
}

bool DateFormat::has(std::string_view letters) const {
  return letters_.find_first_of(letters) != std::string::npos;
}

Stamp DateFormat::parse_epoch(std::string_view text) const {
  // Later than the year 9999, it is surely in a smaller unit.
  constexpr Int128 kLimit = Int128{253'402'300'800} * Decimal::kOne;
  const std::optional<Decimal> number = parse_decimal(text);
  if (!number || number->billionths >= kLimit || number->billionths <= -kLimit) {
    throw BadCell{excerpt(text) + " is not a date in seconds since 1970, as the format " +
                  excerpt(declared_) + " needs"};
  }
  const Int128 seconds = floor_divide(number->billionths, Decimal::kOne);
  return {.date = Date::Full,
          .year = 1970,
          .seconds = static_cast<std::int64_t>(seconds),
          .billionths = static_cast<std::int64_t>(number->billionths - seconds * Decimal::kOne),
          .offset = 0};
}

std::optional<Stamp> DateFormat::parse_common(std::string_view text) const {
  FormatMatch match(text);
  return match.take(format_) ? match.stamp(date_) : std::nullopt;
}

Stamp DateFormat::parse(std::string_view text) const {
  if (!fault_.empty()) {
    throw BadCell{
        excerpt(text) + " cannot be read in the format " + excerpt(declared_) + ": " + fault_,
        false};
  }
  if (letters_.front() == 's') return parse_epoch(text);
  std::optional<Stamp> stamp =
      is_rare_ ? parse_rare_format(format_, has_date(), text) : parse_common(text);
  if (!stamp) throw BadCell{excerpt(text) + " does not match the format " + excerpt(declared_)};
  if (date_ == Date::Full && stamp->year < 1000) {
    throw BadCell{excerpt(text) + " has no year from 1000 on, as the format " + excerpt(declared_) +
                  " needs; for a year of two digits, write %y"};
  }
  stamp->date = date_;
  stamp->spelling = declared_;
  return *stamp;
}

}  // namespace vigil::trace

#include "vigil/trace/clock/complaints.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/trace/duration.h"
#include "vigil/trace/printable.h"

namespace vigil::trace {
namespace {

/// Such as `03/04/2024`, whose day and month could be either way round.
bool is_ambiguous_date(std::string_view text) {
  const std::size_t first = text.find_first_not_of("0123456789");
  if (first == 0 || first > 2 ||
      std::string_view("/.-").find(text[first]) == std::string_view::npos)
    return false;
  const std::size_t second = text.find_first_not_of("0123456789", first + 1);
  return second != std::string_view::npos && second > first + 1 && text[second] == text[first];
}

/// In `shape`, 9 stands for any digit.
bool starts_like(std::string_view text, std::string_view shape) {
  const auto blur = [](char c) { return c >= '0' && c <= '9' ? '9' : c; };
  return std::ranges::equal(text.substr(0, shape.size()), shape, {}, blur);
}

std::string reason(std::string_view text, std::string_view field) {
  const auto asks_for = [&](std::string_view format) {
    return fmt::format("; declare its format, as in: time `{}` format \"{}\";", field, format);
  };
  if (starts_like(text, "9999-99-99")) {
    return "is not a real date and time in ISO 8601; check its month, day, time of day and zone";
  }
  if (starts_like(text, "99:99") || starts_like(text, "9:99")) {
    return "is a time of day with no date" +
           asks_for(std::ranges::count(text, ':') > 1 ? "%H:%M:%S" : "%H:%M");
  }
  if (const std::optional<Duration> length = parse_duration(text); length && length->unit) {
    return fmt::format("has a unit in the cell; write plain numbers, and declare: time `{}` in {};",
                       field, symbol(*length->unit));
  }
  return (is_ambiguous_date(text) ? "is an ambiguous date, whose day may come first or second"
                                  : "is not a time such as 2024-03-31T12:00:00Z") +
         asks_for("%d/%m/%Y %H:%M:%S");
}

}  // namespace

std::string complain_of_time(std::string_view text, std::string_view field) {
  return excerpt(text) + " " + reason(text, field);
}

}  // namespace vigil::trace

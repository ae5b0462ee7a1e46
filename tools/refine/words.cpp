#include "vigil/refine/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "vigil/refine/outcome.h"
#include "vigil/trace/order/merged_line.h"

namespace vigil::refine {
namespace {

/// Whether the range starts at the least value that the parameter may take.
bool starts_at_zero(const Range& range, const Parameter& parameter) {
  return parameter.role != Role::Threshold && parameter.role != Role::Operand && range.from &&
         range.from->closed && range.from->digits == "0";
}

/// Few times are a plain number of minutes, hours or days.
std::string in_seconds(const std::string& digits, const Parameter& parameter) {
  constexpr std::size_t kPlainDecimals = 3;
  const std::size_t point = digits.find('.');
  const std::string& unit = parameter.unit;
  const int seconds = unit == "min" ? 60 : unit == "h" ? 3'600 : unit == "d" ? 86'400 : 0;
  if (point == std::string::npos || digits.size() - point - 1 <= kPlainDecimals) return "";
  const auto thousandths = static_cast<double>(std::round(magnitude_of(digits) * seconds * 1000));
  return thousandths > 0 ? fmt::format(" (about {}s)", thousandths / 1000) : "";
}

}  // namespace

std::string amount_words(const std::string& digits, const Parameter& parameter) {
  return digits + parameter.unit;
}

std::string range_words(const Range& range, const Parameter& parameter) {
  const std::string from = range.from ? amount_words(range.from->digits, parameter) : "";
  const std::string to = range.to ? amount_words(range.to->digits, parameter) : "";
  if (range.from && range.to && from == to) return "exactly " + from;
  if (!range.from || starts_at_zero(range, parameter)) {
    if (!range.to) return "any value";
    return range.to->closed ? to + " or less" : "less than " + to;
  }
  if (!range.to) return range.from->closed ? from + " or more" : "more than " + from;
  if (range.from->closed && range.to->closed) return from + " to " + to;
  return fmt::format("{} {}, {} {}", range.from->closed ? "at least" : "more than", from,
                     range.to->closed ? "up to" : "but less than", to);
}

std::string summary_of(const Refinement& refinement, const Refined& refined) {
  const Parameter& parameter = refined.parameter;
  const bool proved = std::ranges::all_of(refined.answer.ranges, &Range::proved);
  const std::string now = amount_words(parameter.value, parameter);
  const auto change = [&] {
    const bool rises = magnitude_of(refined.value) > magnitude_of(parameter.value);
    return fmt::format("{} the {} from {} to {}{}", rises ? "raise" : "lower",
                       name_of(parameter.role), now, amount_words(refined.value, parameter),
                       in_seconds(refined.value, parameter));
  };
  const bool holds = std::ranges::all_of(refinement.properties, [&](const Subject& subject) {
    return subject.standing.meets_goal ||
           std::ranges::count(parameter.properties, subject.index) == 0;
  });
  switch (refined.outcome) {
    case Outcome::Mends: return "to mend, " + change();
    case Outcome::Tightens: return "to tighten, " + change();
    case Outcome::Tight: return now + " is already as tight as the data allows";
    case Outcome::Any:
      return fmt::format("{} holds{}", proved ? "any value" : "each value that was tried",
                         std::ranges::any_of(refined.answer.ranges, &Range::vacuous)
                             ? ", though some only vacuously"
                             : "");
    case Outcome::Vacuous:
      return holds ? "it holds only vacuously, where nothing triggers it"
                   : "no true mend: it holds only vacuously, where nothing triggers it";
    case Outcome::None: break;
  }
  return proved ? "no value helps" : "no value that was tried helps";
}

FileLine file_line_of(const Refinement& refinement, std::size_t trace, std::int64_t line) {
  const bool is_merged = trace < refinement.files.size() && !refinement.files[trace].empty();
  return {is_merged ? refinement.files[trace][trace::file_of(line)] : refinement.traces[trace],
          trace::line_in_file(line)};
}

}  // namespace vigil::refine

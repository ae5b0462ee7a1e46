#include "vigil/info/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/report/wording.h"

namespace vigil::info {
namespace {

const char* adverb(Looking looking) { return looking == Looking::Ahead ? "later" : "earlier"; }

}  // namespace

std::string quoted(const logic::Condition& condition) { return report::braced(condition.text); }

std::string length_of(const logic::Spec& spec, const logic::Bound& bound) {
  std::string length = to_string(bound.length);
  if (!bound.length.unit) {
    length += spec.clock.source == trace::ClockRequest::Source::Rows ? " row" : " time unit";
    if (bound.length.amount.billionths != trace::Decimal::kOne) length += 's';
  }
  if (bound.constant) length += " (" + spec.constants[index(*bound.constant)].name + ")";
  return length;
}

bool admits_zero(const logic::Interval& interval) {
  return interval.lower.length.amount.billionths == 0 && !interval.lower.open;
}

bool is_one_instant(const logic::Interval& interval) {
  if (!interval.upper) return false;
  const trace::Duration& low = interval.lower.length;
  const trace::Duration& high = interval.upper->length;
  const auto size = [](const trace::Duration& length) {
    return static_cast<long double>(length.amount.billionths) *
           (length.unit ? nanoseconds_in(*length.unit) : 1);
  };
  return low.unit == high.unit ? low == high : size(low) == size(high);
}

std::string limits_of(const logic::Spec& spec, logic::IntervalId interval) {
  const logic::Interval& ages = spec.graph[interval];
  if (is_one_instant(ages)) return "exactly " + length_of(spec, *ages.upper);
  std::vector<std::string> limits;
  if (!admits_zero(ages)) {
    const bool is_zero = ages.lower.length.amount.billionths == 0;
    limits.push_back((ages.lower.open ? "more than " : "at least ") +
                     (is_zero ? "0" : length_of(spec, ages.lower)));
  }
  if (ages.upper) {
    limits.push_back((ages.upper->open ? "less than " : "at most ") + length_of(spec, *ages.upper));
  }
  return listed(limits);
}

std::string some_row(const logic::Spec& spec, logic::Timing timing, Looking looking) {
  const std::string limits = limits_of(spec, timing.interval);
  if (!admits_zero(spec.graph[timing.interval])) {
    return fmt::format("a row {} {}", limits, adverb(looking));
  }
  const char* other = looking == Looking::Ahead ? "a later" : "an earlier";
  const std::string rows =
      timing.strict ? fmt::format("{} row", other) : fmt::format("that row or {} one", other);
  return limits.empty() ? rows : fmt::format("{}, {} {}", rows, limits, adverb(looking));
}

std::string every_row(const logic::Spec& spec, logic::Timing timing, Looking looking) {
  const std::string limits = limits_of(spec, timing.interval);
  const bool counts_itself = !timing.strict && admits_zero(spec.graph[timing.interval]);
  const char* itself = counts_itself ? "that row and on " : "";
  if (limits.empty()) return fmt::format("{}every {} row", itself, adverb(looking));
  return fmt::format("{}every row {} it that is {} {}", itself,
                     looking == Looking::Ahead ? "after" : "before", limits, adverb(looking));
}

std::string listed(const std::vector<std::string>& items, const std::string& last_word) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " " + last_word + " " : ", ";
    text += items[i];
  }
  return text;
}

void add_new(std::vector<std::string>& items, std::string item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
}

}  // namespace vigil::info

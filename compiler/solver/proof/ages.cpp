#include "vigil/solver/proof/ages.h"

#include <algorithm>
#include <array>

namespace vigil::solver::proof {
namespace {

/// A sum of bounds: so much with a unit, and so much in the clock's own numbers.
class BoundSum {
 public:
  explicit BoundSum(const logic::Spec& spec) : clock_unit_(spec.clock.unit) {}

  void add(const logic::Bound& bound, int sign) {
    const auto unit = bound.length.unit ? bound.length.unit : clock_unit_;
    trace::Int128 length = bound.length.amount.billionths * sign;
    trace::Int128& part = parts_[unit ? 1 : 0];
    overflows_ = overflows_ ||
                 __builtin_mul_overflow(length, unit ? trace::nanoseconds_in(*unit) : 1, &length) ||
                 __builtin_add_overflow(part, length, &part);
  }

  /// Whatever the clock's numbers are worth.
  [[nodiscard]] bool is_positive(bool or_zero) const {
    return !overflows_ && std::ranges::min(parts_) >= 0 &&
           (or_zero || std::ranges::max(parts_) > 0);
  }

 private:
  std::optional<trace::TimeUnit> clock_unit_;
  std::array<trace::Int128, 2> parts_{};
  bool overflows_ = false;
};

}  // namespace

bool admits_zero(const logic::Interval& ages) {
  return ages.lower.length.amount.billionths == 0 && !ages.lower.open &&
         (!ages.upper || !ages.upper->open || ages.upper->length.amount.billionths > 0);
}

bool sums_lie_in(const logic::Spec& spec, std::span<const logic::IntervalId> steps,
                 logic::IntervalId whole) {
  const logic::Interval& outer = spec.graph[whole];
  BoundSum above_lower(spec);
  BoundSum below_upper(spec);
  bool may_touch_lower = !outer.lower.open;
  bool may_touch_upper = outer.upper && !outer.upper->open;
  above_lower.add(outer.lower, -1);
  if (outer.upper) below_upper.add(*outer.upper, 1);
  for (const logic::IntervalId id : steps) {
    const logic::Interval& step = spec.graph[id];
    above_lower.add(step.lower, 1);
    may_touch_lower = may_touch_lower || step.lower.open;
    if (!outer.upper) continue;
    if (!step.upper) return false;
    below_upper.add(*step.upper, -1);
    may_touch_upper = may_touch_upper || step.upper->open;
  }
  return above_lower.is_positive(may_touch_lower) &&
         (!outer.upper || below_upper.is_positive(may_touch_upper));
}

}  // namespace vigil::solver::proof

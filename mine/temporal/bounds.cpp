#include "vigil/mine_temporal/bounds.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace vigil::mine::temporal {
namespace {

double value_ranked(std::vector<Ticks>& values, std::size_t rank) {
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
  return static_cast<double>(values[rank]);
}

}  // namespace

Ticks greatest_usual(std::vector<Ticks>& values, std::size_t allowed) {
  if (allowed == 0) return std::ranges::max(values);
  const std::size_t rank = values.size() - 1 - allowed;
  const double low = value_ranked(values, rank / 10);
  const double high = value_ranked(values, rank);
  Ticks greatest = values[rank];
  for (const Ticks value : values) {
    if (static_cast<double>(value) <= high + 2 * (high - low)) greatest = std::max(greatest, value);
  }
  return greatest;
}

Ticks least_usual(std::vector<Ticks>& values, std::size_t allowed) {
  if (allowed == 0) return std::ranges::min(values);
  const double high = value_ranked(values, values.size() - 1 - (values.size() - allowed) / 10);
  const double low = value_ranked(values, allowed);
  const double fence = std::max(low / 2, low - 2 * (high - low));
  Ticks least = values[allowed];
  for (const Ticks value : values) {
    if (static_cast<double>(value) >= fence) least = std::min(least, value);
  }
  return least;
}

Scale::Scale(const Table& table, const Options& options) : share_(options.margin) {
  for (const Ticks time : table.times) {
    if (grain_ == 0 || time % grain_ != 0) grain_ = std::gcd(grain_, time);
    if (grain_ == 1) break;
  }
  const trace::TimeBase& clock = table.clock;
  if (grain_ == 0) grain_ = clock.ticks_per_number;
  in_seconds_ = clock.kind == trace::TimeBase::Kind::Dates || clock.unit.has_value();
  const double per_number = in_seconds_ ? 1e9 : static_cast<double>(clock.ticks_per_number);
  exponent_ = -static_cast<int>(std::lround(std::log10(per_number)));
  if (const auto& margin = options.margin_time) {
    if (margin->in_seconds && !in_seconds_) {
      throw std::invalid_argument("the margin has a unit, but the clock's unit is not known");
    }
    const bool is_bare = !margin->in_seconds && clock.kind == trace::TimeBase::Kind::Dates;
    if (is_bare) throw std::invalid_argument("the clock has dates, so the margin needs a unit");
    extra_ =
        margin->amount() * (margin->in_seconds ? 1e9 : static_cast<double>(clock.ticks_per_number));
  }
}

Ticks Scale::margin_of(Ticks bound) const {
  const double grains =
      (static_cast<double>(bound) * share_ + extra_) / static_cast<double>(grain_);
  // Without the slack, 10% of 30 would round up to 4.
  const double whole = std::ceil(grains * (1 - 1e-12));
  const Ticks most = (std::numeric_limits<Ticks>::max() - bound) / grain_ / 2;
  return (whole < static_cast<double>(most) ? static_cast<Ticks>(whole) : most) * grain_;
}

Ticks Scale::above(Ticks upper) const { return upper + margin_of(upper); }

Ticks Scale::below(Ticks lower) const { return std::max<Ticks>(0, lower - margin_of(lower)); }

}  // namespace vigil::mine::temporal

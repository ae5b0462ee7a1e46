#include "vigil/lint/reach.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <set>
#include <vector>

#include "vigil/lint/uses.h"
#include "vigil/solver/unrolling.h"

namespace vigil::lint {
namespace {

/// Far more than can be unrolled.
constexpr std::size_t kPlentyOfRows = 1'000'000;

/// To cross all these numbers in steps no longer than the least distance between two.
std::size_t steps_across(const std::set<double>& numbers) {
  double step = std::numeric_limits<double>::infinity();
  for (auto at = numbers.begin(); std::next(at) != numbers.end(); ++at) {
    step = std::min(step, *std::next(at) - *at);
  }
  const double steps = std::round((*numbers.rbegin() - *numbers.begin()) / step);
  return steps < kPlentyOfRows ? static_cast<std::size_t>(steps) : kPlentyOfRows;
}

/// What recurs every second takes a hundred rows to fill a bound of a hundred seconds.
std::size_t rows_to_fill_bounds(const logic::Spec& spec, const std::vector<Uses>& all) {
  solver::Terms terms;
  const solver::SymbolicTrace trace(terms, spec, 1);
  Ticks period = INT64_MAX;
  Ticks longest = 0;
  for (const Uses& uses : all) {
    for (const logic::IntervalId id : uses.paces) {
      const Ticks most = trace.range(spec.graph[id]).upper;
      if (most > 0) period = std::min(period, most);
    }
    for (const logic::IntervalId id : uses.intervals) {
      const TickRange range = trace.range(spec.graph[id]);
      longest = std::max(longest, range.upper == INT64_MAX ? range.lower : range.upper);
    }
  }
  return std::min(static_cast<std::size_t>(longest / period), kPlentyOfRows);
}

/// What grows by 2 a row takes fifty rows to reach 100.
std::size_t rows_to_reach_values(const logic::Spec& spec, const std::vector<Uses>& all) {
  if (std::ranges::none_of(all, &Uses::accumulates)) return 0;
  // What grows may be the time, as in `t - prev(t) <= 2`.
  const bool steps_time = std::ranges::any_of(all, [&](const Uses& uses) {
    return uses.accumulates && std::ranges::any_of(uses.fields, [&](logic::FieldId id) {
             return std::ranges::count(spec.clock.fields, spec.fields[index(id)].request.name) > 0;
           });
  });
  std::set<double> numbers{0};
  for (const Uses& uses : all) {
    numbers.insert(uses.numbers.begin(), uses.numbers.end());
    if (!steps_time) continue;
    for (const logic::IntervalId id : uses.intervals) {
      const trace::Duration bound = spec.graph[id].upper.value_or(spec.graph[id].lower).length;
      const auto worth = [](trace::TimeUnit unit) {
        return static_cast<double>(nanoseconds_in(unit));
      };
      const double scale =
          bound.unit && spec.clock.unit ? worth(*bound.unit) / worth(*spec.clock.unit) : 1;
      numbers.insert(static_cast<double>(bound.amount.billionths) / trace::Decimal::kOne * scale);
    }
  }
  return steps_across(numbers);
}

/// It takes a hundred triggers to tell 99% from all.
std::size_t rows_to_tell_shares(const logic::Spec& spec, const Requirements& requirements) {
  std::set<double> shares{0, ShareBound::kOne};
  for (const std::size_t i : requirements) {
    const std::optional<ShareBound>& bound = spec.properties[i].probability;
    if (bound) shares.insert(static_cast<double>(bound->billionths));
  }
  return shares.size() > 2 ? steps_across(shares) : 0;
}

}  // namespace

std::size_t rows_to_try(const logic::Spec& spec, const Requirements& requirements) {
  std::vector<Uses> all;
  std::size_t rows = rows_to_tell_shares(spec, requirements);
  for (const std::size_t i : requirements) {
    all.push_back(uses_of(spec, spec.properties[i]));
    rows += solver::rows_needed(spec, spec.properties[i]);
  }
  return rows + rows_to_fill_bounds(spec, all) + rows_to_reach_values(spec, all);
}

Caveats caveats_of(const logic::Spec& spec, const Requirements& requirements) {
  // Enough for every event of a claim to be met, since terms are made only where they may matter.
  constexpr std::size_t kRows = 6;
  solver::Terms terms;
  solver::SymbolicTrace trace(terms, spec, kRows);
  solver::Unrolling unrolling(spec, trace);
  for (const std::size_t i : requirements) unrolling.holds(i);
  return {trace.unknowns(), trace.assumptions()};
}

}  // namespace vigil::lint

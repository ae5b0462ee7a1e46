#include "vigil/lint/reach.h"

#include <algorithm>
#include <cstdint>

#include "vigil/lint/uses.h"
#include "vigil/solver/unrolling.h"

namespace vigil::lint {
namespace {

/// What recurs every second takes a hundred rows to fill a bound of a hundred seconds.
std::size_t rows_to_fill_bounds(const logic::Spec& spec, const Requirements& requirements) {
  constexpr Ticks kPlenty = 1'000'000;
  solver::Terms terms;
  const solver::SymbolicTrace trace(terms, spec, 1);
  Ticks period = INT64_MAX;
  Ticks longest = 0;
  for (const std::size_t i : requirements) {
    const logic::Property& property = spec.properties[i];
    if (property.wording.pattern == logic::Wording::Pattern::Repeatedly) {
      period = std::min(period, trace.range(spec.graph[property.wording.time]).upper);
    }
    for (const logic::IntervalId id : uses_of(spec, property).intervals) {
      const TickRange range = trace.range(spec.graph[id]);
      longest = std::max(longest, range.upper == INT64_MAX ? range.lower : range.upper);
    }
  }
  return period > 0 ? std::min(longest / period, kPlenty) : 0;
}

}  // namespace

std::size_t rows_to_try(const logic::Spec& spec, const Requirements& requirements) {
  std::size_t rows = rows_to_fill_bounds(spec, requirements);
  for (const std::size_t i : requirements) rows += solver::rows_needed(spec, spec.properties[i]);
  return rows;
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

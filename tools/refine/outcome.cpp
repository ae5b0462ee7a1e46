#include "vigil/refine/outcome.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace vigil::refine {
namespace {

/// The ends at which the verdict changes, and the ranges that fail nowhere near.
std::vector<Pick> picks_in(const std::vector<Range>& ranges, std::size_t first, std::size_t end) {
  std::vector<Pick> picks;
  for (std::size_t i = first; i < end; ++i) {
    const Range& range = ranges[i];
    if (!range.holds) continue;
    const std::size_t before = picks.size();
    if (range.from && i > 0 && !ranges[i - 1].holds) picks.push_back({{}, &range, &*range.from});
    if (range.to && i + 1 < ranges.size() && !ranges[i + 1].holds) {
      picks.push_back({{}, &range, &*range.to});
    }
    if (picks.size() == before) picks.push_back({{}, &range, nullptr});
  }
  return picks;
}

/// Whether the range's value is no closer to its edge than `current` already is.
bool gains_nothing(const Pick& pick, long double current) {
  const long double edge = magnitude_of(pick.edge->digits);
  return pick.range->has_current &&
         std::fabs(current - edge) <= std::fabs(magnitude_of(pick.range->value) - edge);
}

}  // namespace

long double magnitude_of(const std::string& digits) {
  return std::strtold(digits.c_str(), nullptr);
}

const Edge* tightest_limit(const Answer& answer) {
  if (answer.direction == Direction::Unknown) return nullptr;
  const bool rises = answer.direction == Direction::Rising;
  const Range& range = rises ? answer.ranges.front() : answer.ranges.back();
  const std::optional<Edge>& edge = rises ? range.from : range.to;
  return range.holds && !range.vacuous && edge && edge->closed ? &*edge : nullptr;
}

std::optional<Boundary> boundary_of(const Answer& answer) {
  if (const Edge* limit = tightest_limit(answer)) {
    return Boundary{limit->digits, answer.direction == Direction::Rising ? ">=" : "<="};
  }
  std::vector<Boundary> all;
  std::vector<Boundary> meant;
  const std::vector<Range>& ranges = answer.ranges;
  for (auto first = ranges.begin(); first != ranges.end();) {
    const auto end = std::find_if(first, ranges.end(),
                                  [&](const Range& range) { return range.holds != first->holds; });
    const bool is_vacuous = std::ranges::all_of(first, end, &Range::vacuous);
    const auto add = [&](const std::optional<Edge>& edge, const std::string& side) {
      if (!first->holds || !edge) return;
      all.push_back({edge->digits, edge->closed ? side + "=" : side});
      if (!is_vacuous) meant.push_back(all.back());
    };
    if (first != ranges.begin()) add(first->from, ">");
    if (end != ranges.end()) add(end[-1].to, "<");
    first = end;
  }
  const std::vector<Boundary>& found = meant.empty() ? all : meant;
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

Pick pick_among(const std::vector<Range>& ranges, const std::string& current, bool heeds_vacuity) {
  const auto is_vacuous = [&](const Range& range) { return heeds_vacuity && range.vacuous; };
  if (std::ranges::none_of(ranges, &Range::holds)) return {Outcome::None};
  if (std::ranges::all_of(ranges, &Range::holds)) {
    return {std::ranges::all_of(ranges, is_vacuous) ? Outcome::Vacuous : Outcome::Any};
  }

  const auto here = std::ranges::find_if(ranges, &Range::has_current);
  const bool holds = here != ranges.end() && here->holds;
  std::size_t first = 0;
  std::size_t end = ranges.size();
  if (holds) {
    first = end = static_cast<std::size_t>(here - ranges.begin());
    while (first > 0 && ranges[first - 1].holds) --first;
    while (end < ranges.size() && ranges[end].holds) ++end;
  }
  std::vector<Pick> picks = picks_in(ranges, first, end);
  if (holds) std::erase_if(picks, [](const Pick& pick) { return pick.edge == nullptr; });
  if (picks.empty()) return {Outcome::Tight};

  const long double now = magnitude_of(current);
  Pick best = std::ranges::min(picks, {}, [&](const Pick& pick) {
    const std::string& digits = pick.edge != nullptr ? pick.edge->digits : pick.range->value;
    return std::pair(is_vacuous(*pick.range), std::fabs(magnitude_of(digits) - now));
  });
  best.outcome = is_vacuous(*best.range)    ? Outcome::Vacuous
                 : !holds                   ? Outcome::Mends
                 : gains_nothing(best, now) ? Outcome::Tight
                                            : Outcome::Tightens;
  return best;
}

}  // namespace vigil::refine

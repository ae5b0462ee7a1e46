#include "vigil/host/tally.h"

#include <algorithm>
#include <array>

namespace vigil::host {

void Tally::gave_up(std::size_t property, RowNumber row, std::string_view why) {
  if (!faults[property].empty()) return;
  faults[property] = "row " + std::to_string(first_row + row) + ": " +
                     std::string(why.empty() ? "a regular expression met its match limit" : why);
}

/// See Note [Three values from two].
std::vector<Result> results_of(const run::Monitor& monitor, End end,
                               std::span<const std::optional<ShareBound>> probabilities,
                               const Tally& heard, Tally& failed) {
  Tally at_worst(probabilities.size(), heard.first_row);
  std::vector<std::int64_t> triggers = monitor.finish(failing_ending(end), failed);
  if (end == End::Open) triggers = monitor.finish(Ending::Worst, at_worst);

  std::vector<Result> results(triggers.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    Result& result = results[i];
    result.triggers = triggers[i];
    result.violations = heard.violations[i] + failed.violations[i];
    if (end == End::Open) result.pending = at_worst.violations[i] - failed.violations[i];
    for (const Tally* tally : std::array<const Tally*, 3>{&heard, &failed, &at_worst}) {
      if (result.fault.empty()) result.fault = tally->faults[i];
    }
    result.gave_up = !result.fault.empty() || monitor.overflowed(i);
    if (result.gave_up) result.pending = std::max<std::int64_t>(result.pending, 0);
    result.live_keys = monitor.live_keys(i);
    const std::optional<ShareBound>& probability = probabilities[i];
    result.verdict =
        verdict_on({result.violations, result.pending, result.triggers, result.gave_up},
                   probability ? &*probability : nullptr);
  }
  return results;
}

}  // namespace vigil::host

// What is known of a signal as the thing that rules demand, whatever their trigger.
#pragma once

#include <optional>
#include <vector>

#include "vigil/mine_temporal/reach.h"
#include "vigil/mine_temporal/search.h"

namespace vigil::mine::temporal {

/// A rule that more rows than this would meet anyway says too little.
inline constexpr double kMostChance = 0.9;

struct Demand {
  Demand(const Search& search, SignalId signal, bool is_ahead);

  SignalId id;
  Reach reach;
  /// See Note [Chance in time]. Those that an excuse may reach come first.
  std::vector<Answer> probed;
  std::vector<Ticks> delays;  ///< Theirs, ascending.
  /// If it ends its cases (or, looking back, starts them), the chance that a row of them has it.
  /// Then nearly every row meets the demand, and that is the very thing to report.
  std::optional<double> closing_chance;

  /// The share of the probes that are answered within a bound.
  [[nodiscard]] double share_within(Ticks bound) const;
  /// The longest bound that could be telling.
  [[nodiscard]] Ticks ceiling() const;
  [[nodiscard]] bool closes(Place place) const;
  /// Polls the answers that the finding's wording does not excuse.
  [[nodiscard]] Poll poll(const std::vector<Answer>& answers, const Finding& finding) const;
  /// The same for the probes, without reading all of them.
  [[nodiscard]] Poll poll_probes(const Finding& finding) const;
};

/// Each gives nothing if the rows do not bear such a rule out.
std::optional<Finding> bounded_answer(const Search& search, SignalId trigger, const Demand& demand);
std::optional<Finding> bounded_absence(const Search& search, SignalId trigger,
                                       const Demand& demand);

/// Cases may differ in their mix of events, so a rule must also beat the rows of its triggers' own
/// cases. Short cases allow little such evidence, and less is asked of them.
bool beats_own_cases(const Search& search, const Finding& finding, const Demand& demand);

}  // namespace vigil::mine::temporal

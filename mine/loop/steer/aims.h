// Where each candidate rule is at risk. This only guides the search: monitors give the verdicts.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "vigil/mine_loop/steer/history.h"
#include "vigil/mine_rule/rule.h"

namespace vigil::mine {

/// A condition, in the numbers of a History.
struct Probe {
  std::size_t index = 0;  ///< Of the output or the input.
  Test test = Test::Is;
  double value = 0;  ///< For an input, the number of a value, or halfway between two.

  [[nodiscard]] bool passes(double actual) const;
  bool operator==(const Probe&) const = default;
};

struct Probes {
  std::vector<Probe> outputs;
  std::vector<Probe> inputs;

  [[nodiscard]] bool pass(const Sight& sight) const;
  [[nodiscard]] bool pass(const Action& action) const;
  /// Only this one knows the row before, and so tells Becomes from Is.
  [[nodiscard]] bool pass(const PastRun& run, std::size_t step) const;
  bool operator==(const Probes&) const = default;
};

/// A rule on one row or two is at risk where its conditions hold. A temporal rule is at risk in a
/// *stretch*, such as from a trigger to its response, and the more the longer that lasts.
struct Aim {
  /// The conditions that could break the rule, if the stretch is open or it has none.
  Probes strike;
  Probes sequel;  ///< Those on the inputs of the next row.
  /// It wants for evidence, so the same step counts again each time.
  bool is_doubt = false;

  bool has_stretch = false;
  bool starts_open = false;
  bool restarts = false;  ///< On each row with `opens`.
  bool lasts_while_opens = false;
  bool is_to_stall = false;  ///< The rule bounds the stretch from above.
  bool is_to_close = false;  ///< It bounds it from below.
  std::optional<Probes> opens;
  std::optional<Probes> closes;

  /// The rows for which the stretch has been open after this one, given those before it; or 0.
  [[nodiscard]] std::size_t age_after(std::size_t age, const PastRun& run, std::size_t step) const;
  bool operator==(const Aim&) const = default;
};

/// Nothing if the rule is on a field that the rig has never given.
std::optional<Aim> aim_at(const Rule& rule, const History& history);

struct Targets {
  std::vector<Rule> candidates;
  std::vector<Rule> doubtful;  ///< They hold so far, but on too little evidence.
};

/// Rules that are at risk in the same places share an aim. Further aims lie just across each
/// threshold.
std::vector<Aim> aims_at(const Targets& targets, const History& history);

}  // namespace vigil::mine

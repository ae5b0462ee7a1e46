// What every miner is told.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/mine_rule/rule.h"

namespace vigil::mine {

struct Options {
  /// Unset, a miner asks for no more than it takes to rule out chance.
  std::optional<std::uint64_t> min_support;
  double min_confidence = 1;
  std::optional<double> min_lift;
  std::optional<double> min_leverage;
  unsigned max_conditions = 3;
  double margin = 0;                 ///< The share by which bounds are loosened: 0.1 is 10%.
  std::optional<Bound> margin_time;  ///< A duration by which time bounds are loosened besides.
  double significance = 0.01;        ///< The accepted risk that chance explains any rule at all.
  std::vector<std::string> targets;  ///< If any, only rules that conclude on these fields.
  std::vector<std::string> inputs;   ///< No rule concludes on these, or demands anything of them.
  std::vector<Form> forms;           ///< If any, only these.
  std::uint64_t seed = 1;
  unsigned threads = 0;  ///< 0 is one for each core. No result depends on it.

  bool wants(Form form) const;
  /// Heeds both `targets` and `inputs`.
  bool wants_target(std::string_view field) const;
  /// Whether the measures are within the four bounds above.
  bool admits(const Measures& measures) const;
};

}  // namespace vigil::mine

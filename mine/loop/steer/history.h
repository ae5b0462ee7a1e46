// All that steering knows of a rig: the runs so far, with every value as a number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "vigil/mine_loop/rig/rig.h"

namespace vigil::mine {

/// A number for each output: a text's code, 0 or 1 for a Boolean, or NaN if it is missing.
using Sight = std::vector<double>;

/// An output that a rig first gives late is missing from the earlier sights.
inline double value_in(const Sight& sight, std::size_t output) {
  return output < sight.size() ? sight[output] : __builtin_nan("");
}

struct PastRun {
  std::uint32_t seed = 0;
  std::vector<Action> actions;
  std::vector<Sight> sights;  ///< The answer to each action.
};

struct Output {
  /// Further outputs are mined but not steered by, and further texts share a code.
  static constexpr std::size_t kMost = 64;
  static constexpr std::size_t kMostTexts = 256;

  std::string name;
  bool is_number = false;
  std::map<std::string, double> codes;
};

struct History {
  std::vector<Input> inputs;
  std::vector<Output> outputs;
  std::vector<PastRun> runs;

  /// Adds a step to the last run.
  void add(const Action& action, const Answer& answer);
  [[nodiscard]] std::optional<std::size_t> find_output(const std::string& name) const;
};

/// Folds `part` into `hash`.
inline std::uint64_t stir(std::uint64_t hash, std::uint64_t part) {
  hash = (hash * 0x9e3779b97f4a7c15 + part + 1) * 0xbf58476d1ce4e5b9;
  return hash ^ (hash >> 29);
}

template <class... Parts>
std::uint64_t hash_of(Parts... parts) {
  std::uint64_t hash = 1;
  ((hash = stir(hash, static_cast<std::uint64_t>(parts))), ...);
  return hash;
}

}  // namespace vigil::mine

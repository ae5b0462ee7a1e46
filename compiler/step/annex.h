// What a back end must know of a unit, besides its code, to store its state and to wait for it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/step/program.h"

namespace vigil::step {

/// What a saved state calls a unit's parts. They follow from the automata's text, and not from how
/// it is lowered, so they belong to the stored format. No two of one unit are the same.
struct Names {
  struct Rows {
    std::string name;
    std::vector<std::string> columns;
  };
  std::string unit;
  /// The variables after these only steer the code, and are not saved.
  std::vector<std::string> variables = {};
  std::vector<Rows> queues = {};
  std::vector<Rows> tables = {};
};

/// After `function`, which changes no state, `time` is the first at which the unit's `advance` may
/// report a violation, or kNever. It may have passed.
struct Deadline {
  Function function{"deadline"};
  Expr time = {};
};

struct Annex {
  Names names;
  /// None if time alone cannot make the unit fail.
  std::optional<Deadline> deadline = std::nullopt;
};

/// As in lower.h. `annexes` gets one for each of all_units.
Program lower(const automata::Module& module, std::vector<Annex>& annexes);

}  // namespace vigil::step

// Tells which Cause the construction will blame, without building anything.
#pragma once

#include <vector>

#include "vigil/automata/construct/goals.h"
#include "vigil/automata/module.h"

namespace vigil::automata {

/// Any other violation has Cause::Later.
struct Causes {
  /// An operator that blames rows itself, and says how it failed.
  struct Lone {
    logic::NodeId asked;
    Goal goal;
    bool operator==(const Lone&) const = default;
  };

  logic::NodeId at_once;  ///< True on the rows that fail with no operator being asked.
  std::vector<Lone> lone;
};

/// For `demand(..., met, true, ...)`.
Causes causes_of(logic::Graph& graph, logic::NodeId met, Detail detail);

}  // namespace vigil::automata

// The part of word code that runs row by row, and skips what it can. See Note [Stills].
#pragma once

#include <map>
#include <vector>

#include "vigil/step/words/masks.h"
#include "vigil/step/words/words.h"

namespace vigil::step {

/// The stages that do not run ahead.
struct Remainder {
  std::vector<const automata::Stage*> stages = {};
  std::vector<Machine> machines = {};  ///< By stage.
  std::vector<bool> ahead;             ///< By wire, whether it has its mask already.
  /// For some other wires, a local to which their truth on each row is added.
  std::map<automata::WireId, Expr> collected = {};
};

void lower_rows(const automata::Network& network, Remainder rest, const Lowered& lowered,
                Masks& masks, Function& function);

}  // namespace vigil::step

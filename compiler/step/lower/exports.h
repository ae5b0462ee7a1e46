// What the common unit hands to the others.
#pragma once

#include <map>

#include "vigil/automata/module.h"
#include "vigil/step/lower/edges.h"
#include "vigil/step/lower/predicates.h"

namespace vigil::step {

/// Each is made of Expr::Op::Shared.
struct Exports {
  std::map<automata::WireId, Expr> wires;  ///< Those of Module::common that are imported.
  Known windows;                           ///< Those among its readings.
};

/// Appends the assignments to the `step` of the common unit, whose stages have been lowered.
Exports export_all(const automata::Module& module, const Edges& edges, Predicates& predicates,
                   Program& program, Unit& unit);

}  // namespace vigil::step

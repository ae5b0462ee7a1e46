#include "vigil/step/lower/row.h"

#include "vigil/step/lower/tables.h"

namespace vigil::step {

void lower_row(const Machine& machine, Edges& edges, Unit& unit, Function& function, Block& block) {
  const auto drive_outputs = [&](bool before_row) {
    for (const automata::Output& output : machine.automaton->outputs) {
      if (output.before_row != before_row) continue;
      edges.drive(output.wire, edges.lower(output.value, machine), function, block);
    }
  };
  edges.lower(machine, automata::Phase::Idle, block);
  drive_outputs(true);
  if (!lower_as_table(machine, edges, unit, function, block)) {
    edges.lower(machine, automata::Phase::Peek, block);
    edges.lower(machine, automata::Phase::Take, block);
  }
  drive_outputs(false);
}

}  // namespace vigil::step

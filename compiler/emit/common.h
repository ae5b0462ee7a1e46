// Prints the unit that works out what several properties have in common.
//
// It reads each row first, and leaves its results in a `Facts`, which the others are given in place
// of the row. It has a *mark* for each part that can fail: a variable, handed on like a result,
// that says that it has. See Note [When the common unit fails].
#pragma once

#include <string>
#include <vector>

#include "vigil/emit/files.h"
#include "vigil/emit/interface.h"

namespace vigil::emit {

/// Adds the marks to the common unit, and has it leave alone a queue that has been full.
Marks add_marks(step::Program& program, bool no_heap);

/// As `room_for`, but an error names each property that needs what cannot be bounded.
std::vector<Room> room_for_common(const Design& design, std::vector<Diagnostic>& diagnostics);

/// `Facts`, and the class `Common`. Requires a common unit.
std::string print_common(const Design& design, const Interface& names);

/// The parameter through which a unit's `step` is given the row, and the start of its body.
struct RowParameter {
  std::string declaration;
  std::string preamble;
};
RowParameter row_parameter(const step::Program& program, bool reads_row, bool reads_facts);

/// Statements that stop a property if what it depends on has failed. `automata` names it from
/// outside; if that is empty, they stand in its own `step`, and return.
std::string print_stops(const step::Program& program, const Interface& names, std::size_t property,
                        const std::string& automata = "");

}  // namespace vigil::emit

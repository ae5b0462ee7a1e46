// What it takes to keep a unit's state once for each key.
#pragma once

#include <optional>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/step/annex.h"
#include "vigil/step/lower/exports.h"
#include "vigil/step/program.h"

namespace vigil::step {

/// Adds the ends of a key's trace to a unit that is otherwise complete, and says when it rests.
/// `alarms` are the times at which its `advance` has something to do. With `idle`, returns the
/// time at which that ends the trace.
std::optional<Expr> make_per_key(Unit& unit, const Expr& completes,
                                 std::optional<logic::IntervalId> idle, std::vector<Expr> alarms);

/// Gives each group, whose members are known, the unit that works out its key, and appends that
/// unit's annex.
void add_lookups(const automata::Module& module, const Exports& exports, Program& program,
                 std::vector<Annex>& annexes);

}  // namespace vigil::step

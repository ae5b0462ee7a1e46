// Finds what keeps its first value for ever, and the locations that nothing leads to.
#pragma once

#include <optional>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::passes {

/// By wire, the truth that it has on every row.
using Constants = std::vector<std::optional<bool>>;

/// Takes each register to be constant, each queue to be empty and each location to be out of reach,
/// until an edge shows otherwise, as Wegman and Zadeck do for variables and blocks. Then puts the
/// values in place of what reads them, and drops the actions, edges and locations that are left
/// with no part to play. `common` is what it returned for Module::common.
Constants fold_constants(automata::Network& network, const logic::Graph& graph,
                         const Constants& common);

}  // namespace vigil::passes

// The test by which a group's look-up passes over the rows on which nothing can move.
#pragma once

#include <span>

#include "vigil/automata/module.h"
#include "vigil/logic/traits.h"
#include "vigil/step/lower/exports.h"
#include "vigil/step/lower/predicates.h"

namespace vigil::step {

/// Appends to the look-up's `step`, for which `predicates` lowers, and returns whether the row may
/// stir one of the group's networks. That is `true` unless all of them skip.
Expr stirs_any(const automata::Module& module, std::span<const logic::Traits> traits,
               const Exports& exports, Predicates& predicates, Group& group);

}  // namespace vigil::step

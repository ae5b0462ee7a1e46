// The derivation of a violation of a claim that became automata, and so gave no notes.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/run/derivation.h"
#include "vigil/run/history.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::run {

/// The fields that `retrace` may want of a row that was read before the one that decides.
std::vector<std::size_t> fields_retraced(const Plan& plan, const Root& root);

/// Follows the chain of scopes down to its pattern. A scope whose row is not among the finding's
/// witnesses has a case that binds nothing.
Derivation retrace(const Plan& plan, const Root& root, const Finding& finding,
                   const History& history);

}  // namespace vigil::run

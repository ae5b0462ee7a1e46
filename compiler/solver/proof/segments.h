// Acceptors for the claims that the compiler judges from tables, and so has no automata for.
#pragma once

#include <optional>

#include "vigil/logic/spec.h"
#include "vigil/solver/proof/machine.h"

namespace vigil::solver::proof {

struct ClaimMachines {
  Machine holds;
  Machine triggered;
};

/// Nothing unless the claim is untimed, has no set or list, and each of its conditions reads only
/// its own row; nor if it takes too many states. Adds to the spec's graph.
std::optional<ClaimMachines> machines_of(logic::Spec& spec, logic::ClaimId root,
                                         const Budget& budget);

}  // namespace vigil::solver::proof

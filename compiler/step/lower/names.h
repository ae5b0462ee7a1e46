// Names the parts of a unit's state in terms of its automata.
#pragma once

#include <string>

#include "vigil/step/annex.h"
#include "vigil/step/lower/predicates.h"

namespace vigil::step {

/// Of the parts that the unit has so far. For a group's look-up, `network` is an empty one.
Names names_of(std::string title, const logic::Spec& spec, const automata::Network& network,
               const Origins& origins, const Unit& unit);

}  // namespace vigil::step

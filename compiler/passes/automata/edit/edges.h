// Small steps on edges and locations that the passes on automata share.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/automata/guards.h"
#include "vigil/automata/module.h"

namespace vigil::passes {

/// By edge, exactly when it is taken from its location: it is enabled, and none before it is.
std::vector<automata::Guard> conditions_of(const automata::Automaton& automaton,
                                           automata::Guards& guards);

/// Whether it leaves all as it was. Outside Phase::Take such an edge would be taken for ever, so it
/// is never enabled, and a pass that makes one drops it.
inline bool stays(const automata::Edge& edge) {
  return edge.from == edge.to && edge.actions.empty();
}
void drop_endless_edges(automata::Automaton& automaton);

/// Keeps the locations that are their own stand-in, as the first must be, and their edges. An edge
/// to any other goes to its stand-in.
void keep_locations(automata::Automaton& automaton, const std::vector<std::size_t>& stand_ins);

/// A short term that has the given truth at each location.
automata::Term by_location(const std::vector<automata::Guard>& truths,
                           const automata::Guards& guards);

/// A measure of code: about one for each operation.
std::size_t weight_of(const automata::Edge& edge);

}  // namespace vigil::passes

// Small steps on terms and actions that the passes on automata share.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "vigil/automata/module.h"
#include "vigil/logic/traits.h"

namespace vigil::passes {

using Replace = std::function<std::optional<automata::Term>(const automata::Term&)>;

/// As automata::rewritten, but a term with nothing to replace keeps its form.
void substitute(automata::Term& term, const Replace& replace);
void substitute(automata::Actions& actions, const Replace& replace);

/// Settles the tests of an automaton's location.
Replace being_at(automata::LocationId location);

/// The register that the action assigns to, if any.
std::optional<std::size_t> register_of(const automata::Action& action);
/// The queue that the action changes in any way, if any.
std::optional<std::size_t> queue_of(const automata::Action& action);

/// Whether the term tells something of the queue.
bool reads_queue(const automata::Term& term, automata::QueueId queue);

/// Whether to work a predicate out does more than give its truth.
inline bool has_effect(const logic::Traits& predicate) {
  return predicate.may_fail() || predicate.has_state;
}

/// Whether a pass may have a key forgotten sooner. It may not if clues would go with the key; nor
/// if the network, in its first state, might act with no row, as it does only for a key that is
/// known.
bool may_forget_sooner(const automata::Network& network);

}  // namespace vigil::passes

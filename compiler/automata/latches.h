// The stages of a network that can be worked out for 64 rows at once, ahead of the others.
//
// Note [Word code]. A wire becomes a mask, with a bit for each row. The masks of predicates come
// first; then those of the latches, by one addition each, and of each timed `since` (recall.h); and
// then the other stages run row by row, on the rows where motion.h finds that they can move.
#pragma once

#include <optional>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// Whether it has no keys or tables, each Replay has one automaton, and its predicates and readings
/// need nothing but the row and cannot fail. Only then can they be worked out in any order.
bool suits_words(const logic::Spec& spec, const Network& network);

/// Whether it is a Flag whose operands are all Flags.
bool is_connective(const Term& term);

/// Whether it is made, by connectives, of constants, locations and the wires that are `ahead`.
bool is_known_ahead(const Term& term, const std::vector<bool>& ahead);

/// An automaton of two locations that only takes rows, and does nothing else before the end. No
/// row swaps the two, so `enters` implies `stays`.
struct Latch {
  Term enters;  ///< Whether a row takes it from the first location to the second.
  Term stays;   ///< Whether a row leaves it in the second.
};

/// None unless all that it reads is known ahead.
std::optional<Latch> latch_of(const Automaton& automaton, const std::vector<bool>& ahead);

/// Whether it is a latch or a Recall, and all that it reads is known ahead.
bool fits_words(const logic::Graph& graph, const Network& network, const Automaton& automaton,
                const std::vector<bool>& ahead);

/// Whether the stage is worked out ahead, given the wires that are so far. If so, adds its own.
/// An automaton must have Code::Words, and fit it.
bool runs_ahead(const logic::Graph& graph, const Network& network, const Stage& stage,
                std::vector<bool>& ahead);

}  // namespace vigil::automata

// What an automaton does on a row, for each location and each truth of its guards' atoms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

struct Move {
  LocationId to{};
  std::uint32_t effect = 0;  ///< Among Moves::effects.
  std::uint32_t tests = 0;   ///< How many guards branches would try, one after another.
};

struct Moves {
  /// The Flags in the guards that are no connectives. All are read before the move.
  std::vector<Term> atoms;
  /// Whether a move takes the Peek edges as well as the Take edge. It does if they come to an end,
  /// and change no atom.
  bool peeks = false;
  /// The actions of a move's edges, end to end. No two are the same, and the first is empty.
  std::vector<Actions> effects;
  /// The effects before this one only assign to registers, and so few that they need no branch.
  std::size_t first_branching = 1;
  /// By `location + locations * truths`, where bit `i` of `truths` is that of atom `i`.
  std::vector<Move> moves;
};

/// None if a table would be too large, or if an atom reads a queue's entry, which may not be there.
std::optional<Moves> moves_of(const Automaton& automaton);

/// What the term comes to while its automaton is at that location.
Term located(const Term& term, LocationId here);

}  // namespace vigil::automata

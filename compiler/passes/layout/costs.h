// What each Code would cost an automaton, in cycles a row.
#pragma once

#include <map>
#include <optional>

#include "vigil/passes/pass.h"

namespace vigil::passes {

/// How an automaton's rows behave. The defaults are a guess, for when no trace is at hand.
struct Rates {
  /// The share of rows on which each wire holds. Atoms are taken to be independent.
  std::map<automata::WireId, double> wires = {};
  double other_atoms = 0.5;  ///< The same for any other atom.
  /// The share of rows on which the location changes. If absent, what the atoms' rates imply.
  std::optional<double> moves = std::nullopt;
  /// How far the rows are like tosses of a coin: 1 if a branch predictor can learn nothing from
  /// their order, and 0 if they come in long runs or in a short cycle.
  double surprise = 1.0 / 16;
  /// Whether the rows of many keys are mixed, so that the location too is hard to foresee.
  bool has_keys = false;
};

/// Of the Peek and Take phases, without the predicates, and without the actions' own work. It is
/// infinite for a Code that the automaton does not suit.
double cycles_a_row(const automata::Automaton& automaton, automata::Code code, const Rates& rates);

}  // namespace vigil::passes

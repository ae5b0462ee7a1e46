// Proves that two networks judge every trace alike.
//
// Note [The product]. Both networks read each event side by side, from each pair of states that can
// be reached, with every truth of the predicates; and each pair is finished in all three ways.
// Locations and flags are exact. Rows, times and counts are sums over unknowns, which `generalise`
// keeps few, and a comparison that they do not settle is tried both ways. So the search covers
// every trace, and some that cannot be: if it ends with no difference there is none, but one that
// it finds is only a suspicion.
#pragma once

#include <string>
#include <vector>

#include "vigil/validate/cone.h"
#include "vigil/validate/guesses.h"

namespace vigil::validate {

struct Proof {
  enum class Kind : std::uint8_t { Proved, Suspect, Undecided };
  Kind kind;
  std::vector<Letter> word = {};  ///< For Suspect: rows after which the two may differ.
  std::string obstacle = {};      ///< For Undecided, in a few words.
};

/// The graph has the predicates and intervals of both. Neither has keys or an inquiry. The budget
/// is of events, each read by both.
Proof prove_alike(const logic::Graph& graph, const Cone& input, const Cone& output,
                  automata::Detail detail, int budget = 20'000);

}  // namespace vigil::validate

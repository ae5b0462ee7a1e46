// A claim on a symbolic trace with a closed end. See Note [Judging a claim] and Note [Blame].
#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/temporal/encoder.h"
#include "vigil/solver/temporal/matches.h"

namespace vigil::solver {

/// Each entry lists the ways in which the thing can come about.
struct ClaimNotes {
  std::vector<std::vector<Term>> blamed;  ///< By row, as the next.
  std::vector<std::vector<Term>> marked;
  std::map<std::pair<logic::ClaimId, std::size_t>, std::vector<Term>> matched;  ///< By event.
};

/// The terms are as many as the rows to the power of the variables that are nested.
Term encode_claim(logic::ClaimId root, SymbolicTrace& trace, Encoder& whole, Matcher& matcher);

ClaimNotes note_claim(logic::ClaimId root, SymbolicTrace& trace, Encoder& whole, Matcher& matcher);

}  // namespace vigil::solver

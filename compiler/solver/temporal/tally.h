// Counting in unary, which a solver does far more quickly than adding.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "vigil/solver/smt/terms.h"

namespace vigil::solver {

/// At position n, whether at least n have been counted.
using Tally = std::vector<Term>;

/// One that can tell up to `most`. It is at 0 where `begun` holds, and elsewhere at nothing.
inline Tally tally_from(Term begun, std::size_t most) {
  Tally tally(most + 1, begun.terms().boolean(false));
  tally[0] = begun;
  return tally;
}

inline void count_if(Term counted, Tally& tally) {
  for (std::size_t n = tally.size() - 1; n > 0; --n) {
    tally[n] = tally[n] || (counted && tally[n - 1]);
  }
}

inline Tally tally_of(Terms& terms, std::span<const Term> truths, std::size_t most) {
  Tally tally = tally_from(terms.boolean(true), most);
  for (const Term truth : truths) count_if(truth, tally);
  return tally;
}

}  // namespace vigil::solver

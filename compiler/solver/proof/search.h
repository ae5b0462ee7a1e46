// Searches the product of some acceptors, breadth first, for a word that suits them all.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "vigil/solver/proof/machine.h"
#include "vigil/solver/proof/proof.h"

namespace vigil::solver::proof {

struct Factor {
  const Machine* machine;
  bool accepts;  ///< What it must say of the word.
};

/// On any row, the truths of these atoms are one of these.
struct Possibilities {
  std::vector<logic::NodeId> atoms;
  std::vector<std::vector<bool>> truths;
};

/// The word has a letter or more. Its work is limited, since it holds the lock on all BDDs.
Proof search_product(std::span<const Factor> factors, std::span<const Possibilities* const> letters,
                     const Budget& budget);

}  // namespace vigil::solver::proof

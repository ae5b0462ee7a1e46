// Finds the conditions in a faulty sentence that were written without their braces.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "vigil/syntax/pieces.h"
#include "vigil/syntax/sentence_automaton.h"

namespace vigil::syntax {

struct Bracing {
  std::size_t end;   ///< The first piece after it.
  std::string text;  ///< With the braces.
  int doubt;         ///< Grows with each word in it that looks like the sentence's own.
};

/// The conditions that could start at the piece `first`, the shortest first.
std::vector<Bracing> bracings(std::span<const Piece> pieces, std::size_t first,
                              const Grammar& grammar);

}  // namespace vigil::syntax

// Finds the cheapest edits that turn pieces into a sentence, by Dijkstra's algorithm on the product
// of the pieces and the grammar's automaton.
//
// A wrong suggestion is worse than none. So conditions and bounds keep their order, and a word that
// carries meaning may be respelt or moved, but is never dropped or made up.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "vigil/syntax/pieces.h"
#include "vigil/syntax/sentence_automaton.h"

namespace vigil::syntax {

struct Repair {
  int cost = 0;
  std::string text;  ///< With no capital and no full stop.
};

/// Nothing if no sentence is near.
std::optional<Repair> repair(std::span<const Piece> pieces, const Grammar& grammar);

}  // namespace vigil::syntax

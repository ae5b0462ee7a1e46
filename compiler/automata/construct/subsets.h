// The subset construction, on residuals.
//
// Obligations with the same residual share one fate, so they are one group; see Note [Residuals]. A
// location is the list of the residuals that are open, in the order of their oldest obligations. So
// a group only ever moves to an earlier place in the list.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "vigil/automata/construct/progression.h"

namespace vigil::automata {

/// Places in a location's list. The one past its end stands for the row's own obligation.
using Places = std::vector<std::size_t>;

struct Regrouping {
  Guard rows;
  Places failed;
  Places passed;                ///< Or no longer worth following.
  std::vector<Places> sources;  ///< For each place at `to`, the groups that make it up.
  std::size_t to = 0;
};

struct Subset {
  std::vector<Guard> residuals;
  std::vector<Regrouping> moves = {};  ///< One for each row, but for the rows that change nothing.
};

struct SubsetOptions {
  std::size_t most;    ///< Locations.
  bool obliges_once;   ///< As in Manner.
  bool first_will_do;  ///< Whether to drop an obligation that cannot fail before an older one.
};

/// The first has no residual. Throws OverBudget, also if the moves are many times `most`.
std::vector<Subset> subsets_of(const Alphabet& alphabet, std::span<const Clause> clauses,
                               const SubsetOptions& options);

}  // namespace vigil::automata

// The acceptor of a fact, in a form that needs no BDD and so can be kept without their lock.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "vigil/automata/guards.h"
#include "vigil/logic/graph.h"
#include "vigil/solver/budget.h"

namespace vigil::solver::proof {

struct Machine {
  struct Move {
    std::size_t to;
    std::vector<automata::Cube> rows;  ///< Its variables are places in `atoms`.
  };
  struct State {
    bool accepts;
    std::vector<Move> moves;
  };

  std::vector<logic::NodeId> atoms;
  std::vector<State> states;  ///< The first is the start.
};

/// Accepts the traces on every row of which the formula holds. It has been through a Skeleton.
/// Nothing if that takes too many states.
std::optional<Machine> machine_of(const logic::Graph& graph, logic::NodeId formula,
                                  const Budget& budget);

}  // namespace vigil::solver::proof

// The places in a property where a mistake could be made.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/example/suite/draft.h"
#include "vigil/example/suite/goals.h"

namespace vigil::example {

struct Site {
  logic::NodeId node;
  std::vector<UsePath> uses;  ///< The first few.
};

/// The nodes of a draft's formulas, from left to right.
std::vector<Site> sites_of(const logic::Graph& graph, Draft& draft);

/// Whether it is a formula over values, with no connective on top.
bool is_atom(const logic::Node& node);

// In conditions.cpp
std::vector<Goal> condition_goals(logic::Spec& spec, std::size_t property);
// In bounds.cpp
std::vector<Goal> time_goals(logic::Spec& spec, std::size_t property);

}  // namespace vigil::example

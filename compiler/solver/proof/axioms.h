// What is true on every row of every trace, about atoms that look beyond their row.
#pragma once

#include <cstdint>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/proof/facts.h"
#include "vigil/solver/proof/skeleton.h"

namespace vigil::solver::proof {

/// Each takes in those before it, and makes the product larger.
enum class Reach : std::uint8_t {
  Single,  ///< What happens within a bound, happens.
  Pairs,   ///< What happens within 5, happens within 10.
  Chains,  ///< A step within 5 and another within 5 are done within 10.
};

struct Axioms {
  std::vector<Fact> facts;
  bool is_exact = true;  ///< Whether they define every guessed atom.
};

/// The facts have been through the skeleton, and so have the axioms. Only those are given that
/// could count against the facts.
Axioms axioms_for(logic::Spec& spec, Skeleton& skeleton, const std::vector<Fact>& facts,
                  Reach reach);

}  // namespace vigil::solver::proof

// Measures on a sample trace what the cost model would otherwise guess.
//
// A copy of the module reports a numbered probe in place of each violation: one for each edge that
// is taken, each wire that holds and each row. So the real engine does the measuring.
#pragma once

#include <map>

#include "vigil/passes/layout/costs.h"

namespace vigil::passes {

class Profile {
 public:
  /// Runs Context::sample, if there is one. The module's automata must then stay where they are.
  Profile(const automata::Module& module, const Context& context);

  /// The default guess for an automaton that no row of a sample has reached.
  [[nodiscard]] Rates rates_of(const automata::Network& network,
                               const automata::Automaton& automaton) const;

  /// The share of rows that would end a still; 0 with no sample. See Note [Stills].
  [[nodiscard]] double busy_share(const automata::Network& network) const;

 private:
  std::map<const automata::Network*, double> busy_;
  std::map<const automata::Automaton*, Rates> measured_;
};

}  // namespace vigil::passes

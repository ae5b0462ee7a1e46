#include "vigil/passes/layout/tables.h"

#include "vigil/automata/walk.h"
#include "vigil/passes/layout/profile.h"

namespace vigil::passes {

void tables(automata::Module& module, Context& context) {
  using automata::Code;
  const Profile profile(module, context);
  for (automata::Network* network : networks_of(module)) {
    for (automata::Automaton* automaton : automata_of(*network)) {
      if (automaton->code != Code::Branches) continue;
      const Rates rates = profile.rates_of(*network, *automaton);
      if (cycles_a_row(*automaton, Code::Table, rates) <
          cycles_a_row(*automaton, Code::Branches, rates)) {
        automaton->code = Code::Table;
        context.count("tables made");
      }
    }
  }
}

}  // namespace vigil::passes

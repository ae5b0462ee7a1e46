#include "vigil/passes/automata/skip_keys.h"

#include <vector>

#include "vigil/automata/stirs.h"

namespace vigil::passes {

void skip_with_keys(automata::Module& module, Context& context) {
  const std::vector<logic::Traits> traits = logic::traits_of(module.spec);
  const auto table_of = [](const automata::Network& network) {
    return network.per_key->table_of.value_or(network.property);
  };
  std::vector<bool> needs_each_row(module.networks.size());  // By table.
  for (const automata::Network& network : module.networks) {
    if (!network.per_key || needs_each_row[table_of(network)]) continue;
    needs_each_row[table_of(network)] = !automata::stirs_of(module.spec, traits, network);
  }
  for (automata::Network& network : module.networks) {
    if (!network.per_key || network.skips || needs_each_row[table_of(network)]) continue;
    network.skips = true;
    context.count("networks with keys that skip");
  }
}

}  // namespace vigil::passes

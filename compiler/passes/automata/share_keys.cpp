#include "vigil/passes/automata/share_keys.h"

#include <map>
#include <utility>

namespace vigil::passes {

void share_keys(automata::Module& module, Context& context) {
  using Key = std::pair<std::vector<logic::NodeId>, std::optional<logic::NodeId>>;
  std::map<Key, std::size_t> owners;
  for (automata::Network& network : module.networks) {
    if (!network.per_key) continue;
    automata::PerKey& per = *network.per_key;
    const auto [owner, is_new] = owners.try_emplace({per.parts, per.joins}, network.property);
    if (is_new || per.table_of == owner->second) continue;
    per.table_of = owner->second;
    context.count("look-ups shared");
  }
}

}  // namespace vigil::passes

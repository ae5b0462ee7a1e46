#include "vigil/text/by_hand.h"

#include <utility>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/walk.h"
#include "vigil/logic/formulas.h"
#include "vigil/text/read.h"

namespace vigil::text {
namespace {

bool blames_late(const automata::Network& network) {
  for (const automata::Automaton* automaton : automata_of(network)) {
    for (const automata::Edge& edge : automaton->edges) {
      for (const automata::Action& action : edge.actions) {
        const auto* violate = std::get_if<automata::Violate>(&action);
        if (violate != nullptr && violate->cause != Cause::Row) return true;
      }
    }
  }
  return false;
}

}  // namespace

logic::Property property_for(const Monitor& monitor, const Token& name, std::string text,
                             logic::Graph& graph) {
  logic::Formulas make(graph);
  logic::Property property{.name = name.text, .text = text, .span = name.span};
  // Of this formula a report asks only which other rows may decide an obligation.
  const logic::NodeId any = make.constant(true);
  property.demand = {blames_late(monitor.network) ? make.eventually(any) : make.once(any),
                     std::move(text)};
  property.per = monitor.per;
  if (property.per && property.per->until) property.per->until->node = any;
  return property;
}

void count_rows_by_default(automata::Module& module) {
  using namespace automata;
  for (Network& network : module.networks) {
    if (network.triggers || !is_by_hand(module.spec.properties[network.property])) continue;
    Builder builder(network, module.spec.graph);
    const Term rows = builder.add_register("rows", Sort::Count, Role::Shared);
    builder.add(on_each_row("count_rows", flag(true), {Assign{rows, rows + count(1)}}));
    network.triggers = static_cast<RegisterId>(rows.value);
  }
}

}  // namespace vigil::text

#include "vigil/text/by_hand.h"

#include <utility>

#include "vigil/automata/construct/builder.h"
#include "vigil/logic/formulas.h"
#include "vigil/text/read.h"

namespace vigil::text {

logic::Property property_for(const Monitor& monitor, const Token& name, std::string text,
                             logic::Graph& graph) {
  logic::Formulas make(graph);
  logic::Property property{.name = name.text, .text = text, .span = name.span};
  // A report then takes it that any later row may decide an obligation.
  property.demand = {make.eventually(make.constant(true)), std::move(text)};
  property.per = monitor.per;
  if (property.per && property.per->until) property.per->until->node = make.constant(true);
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

#include "vigil/passes/formulas/determinise.h"

#include <cstdint>

#include "vigil/automata/construct/demands.h"

namespace vigil::passes {
namespace {

/// Only the construction can tell whether it fits, so it is tried on a network that is thrown away.
std::size_t locations_for(const automata::Obligations& obligations, std::size_t position,
                          bool truth, std::size_t budget) {
  const automata::Obligation& obligation = *obligations.duties[position].obligation;
  const logic::NodeId formula = truth ? obligation.met : obligation.triggered;
  if (!obligations.spec.graph.looks_ahead(formula)) return 0;
  automata::Network network;
  automata::Builder builder(network, obligations.spec.graph);
  automata::Signals signals(builder);
  const automata::Blame nobody{
      truth ? detail_of(obligations.spec.properties[position], obligations.options)
            : automata::Detail::Count,
      [](const automata::Ticket&, Cause) { return automata::Actions(); }};
  automata::Manner manner = manner_of(obligations, position, truth);
  manner.deterministic_within = budget;
  return demand(builder, signals, formula, truth, nobody, manner);
}

}  // namespace

void determinise(automata::Obligations& obligations, Context& context) {
  for (std::size_t i = 0; i < obligations.duties.size(); ++i) {
    automata::Duty& duty = obligations.duties[i];
    if (!duty.obligation || duty.deterministic_within != 0) continue;
    std::size_t locations = locations_for(obligations, i, true, context.budget);
    if (obligations.options.count_triggers || obligations.spec.properties[i].probability) {
      locations += locations_for(obligations, i, false, context.budget);
    }
    if (locations == 0) continue;
    duty.deterministic_within = context.budget;
    context.count("obligations determinised");
    context.count("locations built", static_cast<std::int64_t>(locations));
  }
}

}  // namespace vigil::passes

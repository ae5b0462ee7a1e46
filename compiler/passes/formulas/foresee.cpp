#include "vigil/passes/formulas/foresee.h"

#include "vigil/step/words/outlook.h"

namespace vigil::passes {

void foresee(automata::Obligations& obligations, Context& context) {
  if (context.target != Target::Batches) return;
  const logic::Spec& spec = obligations.spec;
  for (std::size_t i = 0; i < obligations.duties.size(); ++i) {
    automata::Duty& duty = obligations.duties[i];
    // One deterministic automaton is about as fast, and stays so where rows fail.
    if (duty.foresees || !duty.obligation || duty.stream || duty.deterministic_within != 0 ||
        duty.obligation->confirmation || spec.properties[i].per ||
        !spec.graph.looks_ahead(duty.obligation->met)) {
      continue;
    }
    duty.foresees = step::is_foreseeable(spec, duty.obligation->met) &&
                    step::is_foreseeable(spec, duty.obligation->triggered);
    if (duty.foresees) context.count("obligations foreseen");
  }
}

}  // namespace vigil::passes

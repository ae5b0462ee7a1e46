#include "vigil/info/info.h"

#include <utility>

#include "vigil/automata/construct.h"
#include "vigil/automata/print.h"
#include "vigil/info/formula.h"
#include "vigil/info/memory.h"
#include "vigil/info/paraphrase.h"
#include "vigil/info/retention.h"
#include "vigil/info/traps.h"
#include "vigil/step/lower.h"

namespace vigil::info {

std::vector<Description> describe(const logic::Spec& spec, const Options& options) {
  const automata::Module plain =
      automata::construct(spec, {.detail = options.detail, .count_triggers = false});
  // What a report needs can keep a key alive, so memory is that of the monitor that has it.
  const automata::Module module =
      automata::construct(spec, {.detail = options.detail, .explains = true});
  const step::Program program = step::lower(module);
  logic::Spec scratch = spec;

  std::vector<Description> descriptions;
  for (const automata::Network& network : module.networks) {
    const logic::Property& property = spec.properties[network.property];
    if (options.only && property.name != *options.only) continue;
    const automata::Network& listed = plain.networks[network.property];
    const Retention retention = retention_of(module.spec, network);
    descriptions.push_back({.name = property.name,
                            .text = property.text,
                            .meaning = paraphrase(spec, property),
                            .formula = formula_of(scratch, network.property),
                            .automata_summary = summary_of(listed),
                            .automata = options.lists_automata ? to_string(plain.spec, listed) : "",
                            .memory = memory_of(module.spec, network, program, retention),
                            .warnings = traps_of(spec, property, retention)});
  }
  return descriptions;
}

}  // namespace vigil::info

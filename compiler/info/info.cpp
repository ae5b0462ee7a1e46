#include "vigil/info/info.h"

#include <utility>

#include "vigil/automata/construct.h"
#include "vigil/automata/print.h"
#include "vigil/info/claims.h"
#include "vigil/info/formula.h"
#include "vigil/info/memory.h"
#include "vigil/info/paraphrase.h"
#include "vigil/info/retention.h"
#include "vigil/info/strategy.h"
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
    Description& description = descriptions.emplace_back(Description{
        .name = property.name,
        .text = property.text,
        .automata_summary = summary_of(listed),
        .automata = options.lists_automata ? to_string(plain.spec, listed) : "",
        .memory = network.inquiry ? memory_of(module.spec, *network.inquiry)
                                  : memory_of(module.spec, network, program, retention)});
    if (property.claim) {
      description.meaning = paraphrase(spec, *property.claim);
      description.plan = plan_of(module.spec, network);
      if (network.inquiry) description.warnings = traps_of(module.spec, *network.inquiry);
    } else {
      description.meaning = paraphrase(spec, property);
      description.formula = formula_of(scratch, network.property);
      description.warnings = traps_of(spec, property, retention);
    }
  }
  return descriptions;
}

}  // namespace vigil::info

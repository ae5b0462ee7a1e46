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
#include "vigil/passes/catalogue.h"
#include "vigil/passes/driver.h"
#include "vigil/step/lower.h"

namespace vigil::info {
namespace {

/// The monitors that `check` builds. The analysis of memory knows automata by the shapes that the
/// construction gives them, so it reads them before the passes on automata, and with none shared.
class Monitors {
 public:
  Monitors(const logic::Spec& spec, const automata::Options& wanted) {
    const passes::Pipeline pipeline{passes::at_level(2)};
    automata::Obligations obligations = automata::obligations_of(spec, wanted);
    passes::run(pipeline, obligations);
    optimised_ = automata::construct(obligations);
    passes::run(pipeline, optimised_);
    obligations.shared.clear();
    constructed_ = automata::construct(std::move(obligations));
    program_ = step::lower(constructed_);
  }

  [[nodiscard]] Memory memory(std::size_t property, const Retention& retention) const {
    Memory memory = memory_of(constructed_.spec, constructed_.networks[property], program_,
                              retention, optimised_.networks[property]);
    add_sharers(optimised_, property, memory);
    return memory;
  }

 private:
  automata::Module constructed_;
  step::Program program_;
  automata::Module optimised_;
};

}  // namespace

std::vector<Description> describe(const logic::Spec& spec, const Options& options) {
  const automata::Module plain =
      automata::construct(spec, {.detail = options.detail, .count_triggers = false});
  // What a report needs can keep a key alive, so memory is that of the monitor that has it.
  const automata::Options wanted{.detail = options.detail, .explains = true};
  const automata::Module module = automata::construct(spec, wanted);
  const Monitors monitors(spec, wanted);
  logic::Spec scratch = spec;

  std::vector<Description> descriptions;
  for (const automata::Network& network : module.networks) {
    const logic::Property& property = spec.properties[network.property];
    if (options.only && property.name != *options.only) continue;
    const automata::Network& listed = plain.networks[network.property];
    const Retention retention = retention_of(module.spec, network);
    Description& description = descriptions.emplace_back(
        Description{.name = property.name,
                    .text = property.text,
                    .automata_summary = summary_of(listed),
                    .automata = options.lists_automata ? to_string(plain.spec, listed) : "",
                    .memory = network.inquiry ? memory_of(module.spec, *network.inquiry)
                                              : monitors.memory(network.property, retention)});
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

#include "vigil/pipeline/pipeline.h"

#include <utility>

#include "vigil/automata/construct.h"
#include "vigil/jit/jit.h"
#include "vigil/pipeline/plan.h"
#include "vigil/pipeline/reference_engine.h"
#include "vigil/step/lower.h"

namespace vigil::pipeline {

Checker compile(logic::Spec spec, const Options& options) {
  if (options.engine == EngineKind::Reference) {
    run::Plan plan = plan_of(spec);
    return {std::move(plan), reference_engine(std::move(spec))};
  }
  const automata::Module module =
      automata::construct(std::move(spec), {.detail = options.detail,
                                            .explains = options.explains,
                                            .explains_all = options.explains_all});
  step::Program program = step::lower(module);
  for (step::Unit& unit : program.units) {
    // For a key, time passes on the rows of the others.
    if (!options.advances && !unit.rest) unit.advance.body.clear();
  }
  // Tuning costs some milliseconds for a property, and saves some nanoseconds for a row.
  constexpr std::uintmax_t kRepaysTuning = 4'000'000;
  const bool tune =
      options.optimisation > 0 && options.input_bytes.value_or(kRepaysTuning) >= kRepaysTuning;
  return {plan_of(module.spec), jit::compile(std::move(program), tune)};
}

}  // namespace vigil::pipeline

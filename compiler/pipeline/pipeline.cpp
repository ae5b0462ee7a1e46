#include "vigil/pipeline/pipeline.h"

#include <algorithm>
#include <utility>

#include "vigil/jit/jit.h"
#include "vigil/passes/catalogue.h"
#include "vigil/pipeline/jit_program.h"
#include "vigil/pipeline/plan.h"
#include "vigil/pipeline/reference_engine.h"
#include "vigil/pipeline/warm_up.h"
#include "vigil/pipeline/where.h"
#include "vigil/step/lower.h"

namespace vigil::pipeline {
namespace {

passes::Pipeline passes_of(const Options& options) {
  if (options.passes) return *options.passes;
  const auto target = options.advances ? passes::Target::Rows : passes::Target::Batches;
  return {passes::at_level(options.optimisation), {.target = target}};
}

jit::Tuning tuning_for(const automata::Module& module, const Options& options) {
  // Tuning costs some milliseconds for a property, and saves some nanoseconds for a row.
  constexpr std::uintmax_t kRepaysTuning = 4'000'000;
  constexpr std::size_t kMostTunedAtOnce = 16;
  if (options.optimisation == 0 || options.input_bytes.value_or(kRepaysTuning) < kRepaysTuning) {
    return jit::Tuning::Never;
  }
  // A pipe may have only a few rows.
  const bool may_not_repay = !options.input_bytes || module.networks.size() > kMostTunedAtOnce;
  return may_not_repay && options.may_tune_later ? jit::Tuning::Later : jit::Tuning::AtOnce;
}

run::Engine jit_engine(const automata::Module& module, const Options& options) {
  std::optional<jit::Cache> cache;
  if (options.cache) cache = {options.cache->folder, options.cache->subject};
  return jit::compile(jit_program(module, options.advances), tuning_for(module, options),
                      std::move(cache));
}

}  // namespace

step::Program jit_program(const automata::Module& module, bool advances) {
  step::Program program = step::lower(module);
  for (step::Unit& unit : program.units) {
    // For a key, time passes on the rows of the others.
    if (!advances && !unit.rest) unit.advance.body.clear();
  }
  if (!advances) return program;
  // Rows then come one at a time, for which sieves do not pay.
  for (step::Group& group : program.groups) group.lookup.words.reset();
  const auto has_words = [](const step::Unit& unit) { return unit.words.has_value(); };
  if (std::ranges::none_of(program.units, has_words) &&
      !(program.common && has_words(*program.common))) {
    program.sieves.clear();
  }
  return program;
}

Checker compile(logic::Spec spec, const Options& options) {
  Checker checker;
  if (spec.where) checker.where = compile_where(spec, options);

  automata::Detail detail = options.detail;
  std::optional<Leniency> leniency;
  if (options.warm_up && options.warm_up->amount.billionths > 0) {
    leniency = add_warm_up(spec, *options.warm_up);
    checker.warm_up = std::make_shared<run::WarmUp>(leniency->warm_up);
    // Excused failures are counted, and those of a claim are told from the others by their rows.
    detail =
        std::max(detail, spec.claims.empty() ? automata::Detail::Count : automata::Detail::Each);
  }
  const auto describe = [&](const logic::Spec& compiled) {
    return leniency ? leniency->plan_of(compiled) : plan_of(compiled);
  };

  if (options.engine == EngineKind::Reference) {
    checker.plan = describe(spec);
    checker.engine = reference_engine(std::move(spec));
    return checker;
  }
  const automata::Module module = passes::optimise(
      std::move(spec),
      {.detail = detail, .explains = options.explains, .explains_all = options.explains_all},
      passes_of(options));
  checker.plan = describe(module.spec);
  checker.engine = jit_engine(module, options);
  return checker;
}

Checker compile(automata::Module module, const Options& options) {
  passes::run(passes_of(options), module);
  Checker checker{plan_of(module.spec), jit_engine(module, options)};
  if (module.spec.where) checker.where = compile_where(module.spec, options);
  return checker;
}

}  // namespace vigil::pipeline

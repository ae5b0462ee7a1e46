#include "vigil/pipeline/pipeline.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "vigil/automata/print.h"
#include "vigil/jit/jit.h"
#include "vigil/passes/catalogue.h"
#include "vigil/pipeline/jit_program.h"
#include "vigil/pipeline/plan.h"
#include "vigil/pipeline/read_back.h"
#include "vigil/pipeline/reference_engine.h"
#include "vigil/pipeline/warm_up.h"
#include "vigil/pipeline/where.h"
#include "vigil/step/annex.h"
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

/// Leaves out the code that would not be called, or would not pay.
void trim(step::Program& program, bool advances, bool is_live) {
  for (step::Unit& unit : program.units) {
    // For a key, time passes on the rows of the others.
    if (!advances && !is_live && !unit.rest) unit.advance.body.clear();
  }
  if (!advances) return;
  // Rows then come one at a time, for which sieves do not pay.
  for (step::Group& group : program.groups) group.lookup.words.reset();
  const auto has_words = [](const step::Unit& unit) { return unit.words.has_value(); };
  if (std::ranges::none_of(program.units, has_words) &&
      !(program.common && has_words(*program.common))) {
    program.sieves.clear();
  }
}

run::Engine jit_engine(const automata::Module& module, const Options& options) {
  std::optional<jit::Cache> cache;
  if (options.cache) cache = {options.cache->folder, options.cache->subject};
  std::vector<step::Annex> annexes;
  step::Program program = step::lower(module, annexes);
  trim(program, options.advances, options.is_live);
  return jit::compile(std::move(program), std::move(annexes), tuning_for(module, options),
                      std::move(cache));
}

Checker checker_of(const automata::Module& module, const Options& options) {
  Checker checker{plan_of(module.spec), jit_engine(module, options)};
  if (module.spec.where) checker.where = compile_where(module.spec, options);
  return checker;
}

/// It runs what its text says, so that a check which is resumed from that text cannot differ.
Checker checker_with_text(const automata::Module& module, const Options& options) {
  std::string text = to_string(module, *options.preamble);
  const automata::Module twin = read_back(text, module.spec);
  Checker checker = checker_of(twin, options);
  keep_places(checker.plan, twin.spec, module.spec);
  checker.automata = std::move(text);
  return checker;
}

}  // namespace

step::Program jit_program(const automata::Module& module, bool advances) {
  step::Program program = step::lower(module);
  trim(program, advances, false);
  return program;
}

Checker compile(logic::Spec spec, const Options& options) {
  const bool warms_up = options.warm_up && options.warm_up->amount.billionths > 0;
  const bool has_text = options.preamble && !warms_up && options.engine == EngineKind::Jit;
  Checker checker;
  if (spec.where && !has_text) checker.where = compile_where(spec, options);

  automata::Detail detail = options.detail;
  std::optional<Leniency> leniency;
  if (warms_up) {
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
  if (has_text) return checker_with_text(module, options);
  checker.plan = describe(module.spec);
  checker.engine = jit_engine(module, options);
  return checker;
}

Checker compile(automata::Module module, const Options& options) {
  passes::run(passes_of(options), module);
  return options.preamble ? checker_with_text(module, options) : checker_of(module, options);
}

}  // namespace vigil::pipeline

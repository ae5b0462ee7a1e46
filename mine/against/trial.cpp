#include "vigil/against/trial.h"

#include <utility>

#include "vigil/pipeline/pipeline.h"
#include "vigil/run/check_trace.h"

namespace vigil::against {

const run::TraceResult* Trial::violator_of(std::size_t property) const {
  for (const run::TraceResult& result : results) {
    if (result.properties[property].verdict == Verdict::Violated) return &result;
  }
  return nullptr;
}

Trial try_on(logic::Spec spec, const Traces& traces) {
  if (spec.properties.empty()) return {};
  spec.where.reset();
  const trace::ReadOptions& reading = traces.reading;
  // Mining takes far longer than even untuned code does.
  pipeline::Options options{.input_bytes = 0};
  if (reading.sort || reading.reorder) {
    spec.clock.needed = true;
    options.detail = automata::Detail::Each;
  }
  const pipeline::Checker checker = pipeline::compile(std::move(spec), options);
  Trial trial{checker.plan, {}};
  for (const Input& input : traces.inputs) {
    const auto open = [&] { return input.open(trial.plan.schema, reading); };
    trial.results.push_back(run::check_trace(trial.plan, checker.engine, input.name, open,
                                             End::Closed, {.show = 1, .flush = traces.meanwhile}));
    if (const auto& error = trial.results.back().error) throw trace::Error(*error);
  }
  return trial;
}

}  // namespace vigil::against

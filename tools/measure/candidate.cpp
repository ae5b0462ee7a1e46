#include "vigil/measure/candidate.h"

#include <utility>

#include "vigil/measure/stopwatch.h"

namespace vigil::measure {

Candidate compile(Input input, const Pipeline& pipeline, const Conditions& conditions) {
  const passes::Target target = conditions.context.target;
  pipeline::Options options;
  options.detail = conditions.detail;
  options.advances = target == passes::Target::Rows;
  options.explains = conditions.explains;
  options.passes = passes::Pipeline{pipeline.passes, conditions.context};
  if (const auto* module = std::get_if<automata::Module>(&input)) options.detail = module->detail;

  const double start = cpu_seconds();
  pipeline::Checker checker =
      std::visit([&](auto& ir) { return pipeline::compile(std::move(ir), options); }, input);
  return {pipeline.name, std::move(checker), target, options.detail, cpu_seconds() - start};
}

}  // namespace vigil::measure

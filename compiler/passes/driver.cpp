#include "vigil/passes/driver.h"

#include <utility>

#include "vigil/automata/construct.h"
#include "vigil/automata/verify.h"
#include "vigil/diagnostics/diagnostic.h"

namespace vigil::passes {
namespace {

void verify_after(const Pass& pass, const automata::Module& module) {
  if (const std::optional<automata::Fault> fault = find_fault(module)) {
    throw InternalError("the pass '" + pass.name +
                        "' left ill-formed automata: " + to_string(module, *fault));
  }
}

template <class Function, class Ir>
void run_level(const Pipeline& pipeline, Ir& ir) {
  using Clock = std::chrono::steady_clock;
  for (const Pass& pass : pipeline.passes) {
    const auto* function = std::get_if<Function>(&pass.run);
    if (function == nullptr) continue;
    for (const auto& observer : pipeline.observers) observer->before(pass, ir);
    Context context = pipeline.context;
    const Clock::time_point start = Clock::now();
    (*function)(ir, context);
    const Record record{Clock::now() - start, std::move(context.counts)};
    if constexpr (std::is_same_v<Ir, automata::Module>) verify_after(pass, ir);
    for (const auto& observer : pipeline.observers) observer->after(pass, ir, record);
  }
}

}  // namespace

void run(const Pipeline& pipeline, automata::Obligations& obligations) {
  run_level<OnFormulas>(pipeline, obligations);
}

void run(const Pipeline& pipeline, automata::Module& module) {
  run_level<OnAutomata>(pipeline, module);
}

automata::Module optimise(logic::Spec spec, const automata::Options& options,
                          const Pipeline& pipeline) {
  automata::Obligations obligations = automata::obligations_of(std::move(spec), options);
  run(pipeline, obligations);
  automata::Module module = automata::construct(std::move(obligations));
  run(pipeline, module);
  return module;
}

}  // namespace vigil::passes

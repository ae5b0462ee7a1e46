#include "vigil/pipeline/read_back.h"

#include <algorithm>
#include <map>
#include <utility>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/print.h"
#include "vigil/pipeline/plan.h"
#include "vigil/text/read.h"

namespace vigil::pipeline {
namespace {

bool are_alike(const logic::Function& a, const logic::Function& b) {
  return a.name == b.name && a.python == b.python && a.parameters.size() == b.parameters.size();
}

/// Conditions by hand may come back in another order.
const logic::Function& namesake_of(const logic::Function& function, const logic::Spec& original) {
  for (const logic::Function& each : original.functions) {
    if (!each.name.empty() && each.name == function.name) return each;
  }
  throw InternalError("the automata's text reads back with other functions");
}

std::string text_of_interval(const logic::Spec& spec, std::size_t id) {
  return logic::to_string(spec, static_cast<logic::IntervalId>(id));
}

}  // namespace

automata::Module read_back(const std::string& text, const logic::Spec& original) {
  // Any Python in it has been allowed already.
  text::Result read = text::read_automata({original.source.name, text}, {.allow_python = true});
  if (!read.module) {
    throw InternalError("the automata's text does not read back: " +
                        render(read.diagnostics.back(), read.source));
  }
  logic::Spec& spec = read.module->spec;
  const bool is_in_order = std::ranges::equal(spec.functions, original.functions, are_alike);
  for (std::size_t i = 0; i < spec.functions.size(); ++i) {
    logic::Function& function = spec.functions[i];
    function.code = (is_in_order ? original.functions[i] : namesake_of(function, original)).code;
  }
  spec.clock.needed = spec.clock.needed || original.clock.needed;
  return std::move(*read.module);
}

void keep_places(run::Plan& plan, const logic::Spec& twin, const logic::Spec& original) {
  const std::vector<run::Interval> written = plan_of(original).intervals;
  std::map<std::string, std::string> places;
  for (std::size_t i = 0; i < written.size(); ++i) {
    places.emplace(text_of_interval(original, i), written[i].place);
  }
  for (std::size_t i = 0; i < plan.intervals.size(); ++i) {
    const auto found = places.find(text_of_interval(twin, i));
    plan.intervals[i].place = found != places.end() ? found->second : original.source.name;
  }
}

}  // namespace vigil::pipeline

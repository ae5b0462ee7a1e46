#include "vigil/info/paraphrase.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "vigil/info/conditions.h"
#include "vigil/info/patterns.h"
#include "vigil/info/structure.h"
#include "vigil/report/shares.h"

namespace vigil::info {
namespace {

using logic::Property;
using Pattern = logic::Wording::Pattern;

void tell_keys(const logic::Spec& spec, const logic::Keying& per, Sentences& out) {
  std::vector<std::string> names;
  names.reserve(per.parts.size());
  for (const logic::Condition& part : per.parts) names.push_back(quoted(part));
  out.push_back(fmt::format(
      "Rows with the same {} make one key's trace, which is checked by itself; a row that lacks {} "
      "is left out. Time passes for all keys on any row.",
      listed(names), listed(names, "or")));

  std::vector<std::string> ends;
  if (per.until) ends.push_back("just after a row that has " + quoted(*per.until));
  if (per.idle) {
    ends.push_back(fmt::format("{} after its latest row, if it has no other within that time",
                               length_of(spec, *spec.graph[*per.idle].upper)));
  }
  out.push_back(ends.empty()
                    ? "A key's trace ends only when the whole trace does."
                    : fmt::format("A key's trace ends early {}. Its next row starts a new one.",
                                  fmt::join(ends, "; or ")));
}

std::string stretches_of(const logic::Scope& scope, const std::string& trace) {
  const std::string q = scope.opens ? quoted(*scope.opens) : "";
  const std::string r = scope.closes ? quoted(*scope.closes) : "";
  if (scope.kind == logic::Scope::Kind::Before) {
    return fmt::format(
        "One stretch is checked: from the start of {0} up to, but not including, the first row "
        "with {1}. If {1} never comes, nothing is checked.",
        trace, r);
  }
  if (scope.kind == logic::Scope::Kind::After && !scope.every_opening) {
    return fmt::format(
        "One stretch is checked: the first row with {1}, and the rest of {0}. If {1} never comes, "
        "nothing is checked.",
        trace, q);
  }
  if (scope.kind == logic::Scope::Kind::After) {
    return fmt::format("Every row with {} opens a stretch: that row, and the rest of {}.", q,
                       trace);
  }
  return fmt::format(
      "Every row with {0} and without {1} opens a stretch: from that row up to, but not including, "
      "the next row with {1}. If {1} does not come, the stretch {2}.",
      q, r,
      scope.kind == logic::Scope::Kind::Between ? "is not checked" : "runs to the end of " + trace);
}

/// Whether a condition in braces reads other rows than its own.
bool reads_other_rows(const logic::Graph& graph, const Property& property) {
  std::vector<logic::NodeId> roots{property.demand.node};
  if (property.trigger) roots.push_back(property.trigger->node);
  std::vector<logic::NodeId> conditions;
  for (const logic::NodeId id : parts_of(graph, roots)) {
    if (graph[id].op == logic::Op::Whole) conditions.push_back(id);
  }
  return std::ranges::any_of(parts_of(graph, conditions), [&](logic::NodeId id) {
    return graph.is_temporal(id) || is_window(graph[id].op) || graph[id].op == logic::Op::Prev;
  });
}

void tell_scope(const logic::Spec& spec, const Property& property, const std::string& trace,
                Sentences& out) {
  const logic::Scope& scope = property.scope;
  std::string text = stretches_of(scope, trace);
  if (scope.opens && (scope.closes || scope.every_opening)) {
    text += " Each stretch is judged by itself, and a row that fails in several counts once.";
  }
  if (scope.kind == logic::Scope::Kind::Before && property.at == Property::At::FirstRow) {
    text +=
        fmt::format(" If the very first row has {}, the stretch is empty, which is a violation.",
                    quoted(*scope.closes));
  }
  if (reads_other_rows(spec.graph, property)) {
    text += " A condition in braces can still see rows outside the stretch.";
  }
  out.push_back(std::move(text));
}

}  // namespace

Sentences paraphrase(const logic::Spec& spec, const Property& property) {
  Sentences out;
  const std::string trace = property.per ? "the key's trace" : "the trace";
  const bool has_scope = property.scope.kind != logic::Scope::Kind::Globally;
  if (property.per) tell_keys(spec, *property.per, out);
  if (has_scope) tell_scope(spec, property, trace, out);
  if (property.wording.pattern == Pattern::Formula) {
    tell_structure(spec, property, trace, out);
  } else {
    tell_pattern(spec, property, has_scope ? "the stretch" : trace, out);
  }
  if (property.probability) {
    out.push_back(fmt::format(
        "The property holds if {} of the obligations{} are met, or if there are none. Those that "
        "fail are still counted as violations.",
        report::bound_words(*property.probability), property.per ? ", over all keys," : ""));
  }
  return out;
}

}  // namespace vigil::info

#include "vigil/example/lanes.h"

#include <utility>

#include "vigil/logic/formulas.h"
#include "vigil/logic/variables.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/report/entry.h"
#include "vigil/report/verdicts.h"
#include "vigil/run/check_trace.h"
#include "vigil/view/predicates.h"

namespace vigil::example {
namespace {

pipeline::Checker checker_of_some(const logic::Spec& spec, const std::vector<std::size_t>& places,
                                  pipeline::EngineKind engine) {
  logic::Spec part = spec;
  part.properties.clear();
  for (const std::size_t place : places) part.properties.push_back(spec.properties[place]);
  part.layout = {};  // A specimen is JSON Lines, whatever the specification declares.
  return pipeline::compile(
      std::move(part),
      {.engine = engine, .detail = automata::Detail::Each, .optimisation = 0, .input_bytes = 0});
}

run::TraceResult result_on(const pipeline::Checker& checker, const solver::Specimen& specimen,
                           const run::Options& options = {}) {
  const std::string name = "example";
  const auto open = [&] {
    return trace::open_text(name, specimen.json_lines, checker.plan.schema, {});
  };
  return run::check_trace(checker.plan, checker.engine, name, open, End::Closed, options);
}

std::vector<logic::Variable> row_variables_of(const logic::Spec& spec,
                                              const logic::Property& property) {
  std::vector<logic::Variable> variables;
  if (!property.claim) return variables;
  for (const logic::ClaimId claim : logic::claims_under(spec, *property.claim)) {
    for (const logic::Event& event : spec[claim].events) {
      for (const logic::VariableId member : event.members) variables.push_back(spec[member]);
    }
  }
  return variables;
}

}  // namespace

std::vector<LaneProbe> lane_probes_of(logic::Spec& spec,
                                      const std::vector<std::size_t>& properties) {
  logic::Formulas f(spec.graph);
  std::vector<LaneProbe> probes;
  for (const std::size_t owner : properties) {
    const logic::Property property = spec.properties[owner];
    const auto add = [&](Lane::Kind kind, std::string label, logic::Scope scope, logic::NodeId on) {
      probes.push_back({kind, std::move(label), spec.properties.size(), owner});
      spec.properties.push_back({.name = property.name,
                                 .scope = std::move(scope),
                                 .demand = {f.negation(on), ""},
                                 .per = property.per});
    };
    for (const logic::Variable& variable : row_variables_of(spec, property)) {
      add(Lane::Kind::Condition, variable.event, {}, variable.is_of_type);
    }
    for (const view::Predicate& predicate : view::predicates_of(spec, property)) {
      add(Lane::Kind::Condition, predicate.text, {},
          predicate.among ? f.both(*predicate.among, predicate.node) : predicate.node);
    }
    const std::string whose = properties.size() > 1 ? " of " + property.name : "";
    if (property.scope.kind != logic::Scope::Kind::Globally) {
      add(Lane::Kind::Scope, "scope" + whose, property.scope, f.constant(true));
    }
    probes.push_back({Lane::Kind::Violation, "violation" + whose, owner, owner});
  }
  return probes;
}

std::vector<Lane> lanes_of(const logic::Spec& spec, const std::vector<LaneProbe>& probes,
                           const solver::Specimen& specimen) {
  std::vector<Lane> lanes;
  std::vector<std::size_t> places;
  for (const LaneProbe& probe : probes) {
    lanes.push_back({probe.kind, probe.label, std::vector(specimen.rows.size(), false)});
    places.push_back(probe.probe);
  }
  const auto mark = [&](const run::TraceResult&, std::size_t lane, const run::Finding& finding) {
    for (std::int64_t i = 0; i < finding.count; ++i) lanes[lane].on.at(finding.at.row + i) = true;
  };
  result_on(checker_of_some(spec, places, pipeline::EngineKind::Reference), specimen,
            {.each = mark});
  return lanes;
}

std::vector<Failure> failures_of(const logic::Spec& spec, const std::vector<std::size_t>& violated,
                                 const solver::Specimen& specimen) {
  if (violated.empty()) return {};
  const pipeline::Checker checker = checker_of_some(spec, violated, pipeline::EngineKind::Jit);
  const run::TraceResult trace = result_on(checker, specimen);
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < violated.size(); ++i) {
    Failure& failure = failures.emplace_back();
    failure.property = spec.properties[violated[i]].name;
    failure.verdict = report::verdict_words(checker.plan, trace, i);
    const std::optional<run::Finding>& first = trace.properties[i].first;
    if (!first) continue;
    failure.row = first->at.row;
    failure.is_for_want_of_rows = trace.properties[i].at_end == trace.properties[i].violations;
    failure.explanation = report::entry_for(checker.plan, trace, i, *first).lines;
    // Its advice is about the flags of `check`.
    std::erase_if(failure.explanation,
                  [](const std::string& line) { return line.starts_with("help: "); });
  }
  return failures;
}

}  // namespace vigil::example

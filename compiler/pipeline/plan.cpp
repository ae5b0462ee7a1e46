#include "vigil/pipeline/plan.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace vigil::pipeline {
namespace {

using logic::NodeId;
using logic::Op;

void add_once(std::vector<std::size_t>& fields, std::size_t field) {
  if (std::ranges::find(fields, field) == fields.end()) fields.push_back(field);
}

/// In the order in which they are written.
void find_fields(const logic::Graph& graph, NodeId id, std::set<NodeId>& seen,
                 std::vector<std::size_t>& fields) {
  if (!seen.insert(id).second) return;
  if (const auto* field = std::get_if<logic::FieldId>(&graph[id].detail)) {
    add_once(fields, logic::index(*field));
  }
  for (const NodeId operand : graph[id].operands) find_fields(graph, operand, seen, fields);
}

run::Property describe(const logic::Graph& graph, const logic::Property& source) {
  run::Property property{source.name, source.text};
  const auto phrase = [&](const std::optional<logic::Condition>& condition) {
    std::optional<run::Phrase> result;
    if (!condition) return result;
    result = {condition->text};
    std::set<NodeId> seen;
    find_fields(graph, condition->node, seen, result->fields);
    for (const std::size_t field : result->fields) add_once(property.fields, field);
    return result;
  };
  property.opens = phrase(source.scope.opens);
  property.closes = phrase(source.scope.closes);
  property.trigger = phrase(source.trigger);
  property.demand = *phrase(source.demand);
  property.needs_close = source.scope.kind == logic::Scope::Kind::Before ||
                         source.scope.kind == logic::Scope::Kind::Between;
  property.has_window = source.window != logic::kUntimed;
  property.at_first_row = source.at == logic::Property::At::FirstRow;

  if (!source.sought) return property;
  using Shape = run::Property::Shape;
  property.subject = *phrase(source.sought);
  const logic::Node* demand = &graph[source.demand.node];
  const bool negated = demand->op == Op::Not;
  if (negated) demand = &graph[demand->operands[0]];
  if (const auto* timing = std::get_if<logic::Timing>(&demand->detail)) {
    property.interval = logic::index(timing->interval);
  }
  if (demand->op == Op::Until) property.shape = negated ? Shape::Maintains : Shape::Awaits;
  if (demand->op == Op::Since && !negated) property.shape = Shape::Recalls;
  if (demand->op == Op::Whole && negated) property.shape = Shape::Forbids;
  return property;
}

run::Interval describe(const Source& source, const logic::Interval& interval) {
  const Position start = position_of(source, interval.span.begin);
  run::Interval result{{interval.lower.length, interval.lower.open}};
  if (interval.upper) result.upper = {interval.upper->length, interval.upper->open};
  result.place =
      source.name + ":" + std::to_string(start.line) + ":" + std::to_string(start.column);
  return result;
}

}  // namespace

run::Plan plan_of(const logic::Spec& spec) {
  run::Plan plan;
  plan.schema.clock = spec.clock;
  for (const logic::Field& field : spec.fields) {
    plan.schema.fields.push_back(field.request);
    plan.holds.push_back(field.hold);
  }
  for (const logic::Interval& interval : spec.graph.intervals()) {
    plan.intervals.push_back(describe(spec.source, interval));
  }
  for (const logic::Property& property : spec.properties) {
    plan.properties.push_back(describe(spec.graph, property));
  }
  return plan;
}

}  // namespace vigil::pipeline

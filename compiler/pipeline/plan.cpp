#include "vigil/pipeline/plan.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "vigil/logic/print.h"

namespace vigil::pipeline {
namespace {

using logic::NodeId;
using logic::Op;

void add_once(std::vector<std::size_t>& fields, std::size_t field) {
  if (std::ranges::find(fields, field) == fields.end()) fields.push_back(field);
}

/// The row on which a part of a condition is judged, beside the condition's own.
enum class Row : std::uint8_t { Own, Later, Other };

/// Finds the fields that a condition reads, in the order in which they are written.
struct FieldSearch {
  const logic::Graph& graph;
  run::Phrase& phrase;
  std::vector<std::size_t>& all;
  std::set<std::pair<NodeId, Row>> seen = {};

  void visit(NodeId id, Row row) {
    if (!seen.emplace(id, row).second) return;
    const logic::Node& node = graph[id];
    if (const auto* field = std::get_if<logic::FieldId>(&node.detail)) {
      add_once(all, logic::index(*field));
      if (row == Row::Own) add_once(phrase.fields, logic::index(*field));
      if (row == Row::Later) add_once(phrase.later_fields, logic::index(*field));
    }
    if (node.op == Op::Prev && row == Row::Own) phrase.uses_prev = true;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      visit(node.operands[i], reads_in_place(node, i) ? row : Row::Other);
      if (node.op == Op::Until && row != Row::Other) visit(node.operands[i], Row::Later);
    }
  }

  [[nodiscard]] bool reads_in_place(const logic::Node& node, std::size_t operand) const {
    const auto* timing = std::get_if<logic::Timing>(&node.detail);
    if (timing == nullptr) return node.op != Op::Prev;
    return !timing->strict && (operand == 0 || graph[timing->interval].starts_now());
  }
};

/// Lets are written out at each use, which could double the text with each of them.
std::string short_text(const logic::Spec& spec, NodeId id) {
  constexpr std::size_t kMostNodes = 64;
  std::vector<NodeId> nodes{id};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes.size() > kMostNodes) return "{...}";
    const std::vector<NodeId>& operands = spec.graph[nodes[i]].operands;
    nodes.insert(nodes.end(), operands.begin(), operands.end());
  }
  return logic::to_string(spec, id);
}

run::Property describe(const logic::Spec& spec, const logic::Property& source) {
  const logic::Graph& graph = spec.graph;
  run::Property property{source.name, source.text};
  const auto phrase = [&](const std::optional<logic::Condition>& condition) {
    std::optional<run::Phrase> result;
    if (!condition) return result;
    result = {.text = condition->text, .looks_ahead = graph.looks_ahead(condition->node)};
    FieldSearch{graph, *result, property.fields}.visit(condition->node, Row::Own);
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

  if (property.shape != Shape::Awaits && property.shape != Shape::Recalls) return property;
  NodeId barrier = demand->operands[0];
  if (graph[barrier].detail == decltype(logic::Node::detail)(logic::Literal(true))) return property;
  property.barrier_lasts = graph[barrier].op != Op::Not;
  if (!property.barrier_lasts) barrier = graph[barrier].operands[0];
  if (graph[barrier].op == Op::Whole) barrier = graph[barrier].operands[0];
  property.barrier = phrase(logic::Condition{barrier, short_text(spec, barrier)});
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
    plan.properties.push_back(describe(spec, property));
  }
  return plan;
}

}  // namespace vigil::pipeline

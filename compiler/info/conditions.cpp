#include "vigil/info/conditions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace vigil::info {
namespace {

using logic::Graph;
using logic::NodeId;
using logic::Op;

/// `value op limit`
struct Threshold {
  NodeId value;
  Op op;
  double limit;

  [[nodiscard]] bool admits(double x) const {
    switch (op) {
      case Op::Equal: return x == limit;
      case Op::NotEqual: return x != limit;
      case Op::Less: return x < limit;
      case Op::LessEqual: return x <= limit;
      case Op::Greater: return x > limit;
      default: return x >= limit;
    }
  }
};

const logic::Literal* literal_of(const logic::Spec& spec, NodeId id) {
  const logic::Node& node = spec.graph[id];
  const auto* constant = std::get_if<logic::ConstantId>(&node.detail);
  if (constant == nullptr) return std::get_if<logic::Literal>(&node.detail);
  return std::get_if<logic::Literal>(&spec.constants[index(*constant)].value);
}

std::optional<Threshold> threshold_of(const logic::Spec& spec, NodeId id) {
  const logic::Node& node = spec.graph[bare(spec.graph, id)];
  if (node.op < Op::Equal || node.op > Op::GreaterEqual) return std::nullopt;
  const logic::Literal* limit = literal_of(spec, node.operands[1]);
  if (const auto* real = std::get_if<double>(limit)) return {{node.operands[0], node.op, *real}};
  const auto* whole = std::get_if<std::int64_t>(limit);
  if (whole == nullptr) return std::nullopt;
  return {{node.operands[0], node.op, static_cast<double>(*whole)}};
}

bool is_negation_of(const Graph& graph, NodeId a, NodeId b) {
  return graph[a].op == Op::Not && graph[a].operands[0] == b;
}

/// Whether one of them asks of the row before the opposite of what others ask of this row.
bool tests_a_change(const Graph& graph, const std::vector<NodeId>& conjuncts) {
  return std::ranges::any_of(conjuncts, [&](NodeId term) {
    const bool negated = graph[term].op == Op::Not;
    const std::optional<NodeId> before =
        previous_of(graph, negated ? graph[term].operands[0] : term);
    if (!before) return false;
    if (negated && is_constant(graph, *before, true)) return true;
    const auto holds_now = [&](NodeId id) {
      return std::ranges::all_of(terms_of(graph, id, Op::And), [&](NodeId part) {
        return std::ranges::find(conjuncts, part) != conjuncts.end();
      });
    };
    if (negated) return holds_now(*before);
    return (graph[*before].op == Op::Not && holds_now(graph[*before].operands[0])) ||
           std::ranges::any_of(conjuncts,
                               [&](NodeId now) { return is_negation_of(graph, now, *before); });
  });
}

}  // namespace

NodeId bare(const Graph& graph, NodeId id) {
  return graph[id].op == Op::Whole ? graph[id].operands[0] : id;
}

std::set<NodeId> parts_of(const Graph& graph, std::vector<NodeId> roots) {
  std::set<NodeId> parts;
  while (!roots.empty()) {
    const NodeId id = roots.back();
    roots.pop_back();
    if (!parts.insert(id).second) continue;
    roots.insert(roots.end(), graph[id].operands.begin(), graph[id].operands.end());
  }
  return parts;
}

std::vector<NodeId> terms_of(const Graph& graph, NodeId id, Op op) {
  std::vector<NodeId> terms;
  std::set<NodeId> seen;
  for (std::vector<NodeId> pending{bare(graph, id)}; !pending.empty();) {
    const NodeId next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    if (graph[next].op == op) {
      pending.insert(pending.end(), graph[next].operands.rbegin(), graph[next].operands.rend());
    } else {
      terms.push_back(next);
    }
  }
  return terms;
}

bool is_constant(const Graph& graph, NodeId id, bool truth) {
  const auto* literal = std::get_if<logic::Literal>(&graph[id].detail);
  return literal != nullptr && *literal == logic::Literal(truth);
}

std::optional<NodeId> previous_of(const Graph& graph, NodeId id) {
  const logic::Node& node = graph[id];
  const bool is_previous = node.op == Op::Since && is_constant(graph, node.operands[0], false) &&
                           std::get<logic::Timing>(node.detail) == logic::Timing{.strict = true};
  return is_previous ? std::optional(node.operands[1]) : std::nullopt;
}

bool is_event_test(const logic::Spec& spec, NodeId id) {
  const logic::Node& node = spec.graph[id];
  if (node.op != Op::Equal || spec.graph[node.operands[0]].op != Op::Field) return false;
  if (!std::holds_alternative<logic::Literal>(spec.graph[node.operands[1]].detail) ||
      spec.graph[node.operands[1]].kind != logic::Kind::Text) {
    return false;
  }
  // A specification does not name its event field, but such a test is written with no field.
  const std::string_view text = spec.source[spec.graph.span(id)];
  const std::string_view start = text.substr(std::min(text.find_first_not_of("({ "), text.size()));
  return std::ranges::any_of(std::array{"\"", "'", "“", "‘"},
                             [&](const char* quote) { return start.starts_with(quote); });
}

bool is_edge(const Graph& graph, NodeId id) {
  return tests_a_change(graph, terms_of(graph, id, Op::And));
}

bool is_occurrence(const logic::Spec& spec, NodeId id) {
  const Graph& graph = spec.graph;
  const auto happens = [&](NodeId test) {
    const logic::Node& node = graph[test];
    if (is_event_test(spec, test) || node.op == Op::Matches || node.op == Op::Contains ||
        node.op == Op::StartsWith || node.op == Op::EndsWith) {
      return true;
    }
    if (node.op < Op::Equal || node.op > Op::In) return false;
    const auto* field = std::get_if<logic::FieldId>(&graph[node.operands[0]].detail);
    const bool names_event = field != nullptr && spec.fields[index(*field)].request.name == "event";
    // `x != prev(x)` tests for a change.
    const bool has_prev =
        std::ranges::any_of(node.operands, [&](NodeId side) { return graph[side].op == Op::Prev; });
    return (names_event && (node.op == Op::Equal || node.op == Op::In)) ||
           (has_prev && node.op == Op::NotEqual);
  };
  return std::ranges::all_of(terms_of(graph, id, Op::Or), [&](NodeId option) {
    return is_edge(graph, option) || std::ranges::any_of(terms_of(graph, option, Op::And), happens);
  });
}

bool implies(const Graph& graph, NodeId a, NodeId b) {
  std::vector<NodeId> known = terms_of(graph, a, Op::And);
  known.push_back(bare(graph, a));
  const auto is_known = [&](NodeId id) { return std::ranges::find(known, id) != known.end(); };
  return std::ranges::all_of(terms_of(graph, b, Op::And), [&](NodeId need) {
    return is_known(need) || std::ranges::any_of(terms_of(graph, need, Op::Or), is_known);
  });
}

bool overlap(const logic::Spec& spec, NodeId a, NodeId b) {
  const std::optional<Threshold> first = threshold_of(spec, a);
  const std::optional<Threshold> second = threshold_of(spec, b);
  if (!first || !second || first->value != second->value) return false;
  const auto [low, high] = std::minmax(first->limit, second->limit);
  // Between whole limits only a whole number is tried, as the value may be a count.
  const bool are_whole = low == std::floor(low) && high == std::floor(high);
  const double middle = are_whole ? low + 1 : (low + high) / 2;
  return std::ranges::any_of(std::array{low - 1, low, middle, high, high + 1},
                             [&](double x) { return first->admits(x) && second->admits(x); });
}

}  // namespace vigil::info

#include "vigil/solver/proof/skeleton.h"

#include <algorithm>
#include <utility>

namespace vigil::solver::proof {
namespace {

using logic::NodeId;
using logic::Op;

constexpr std::int64_t kMostCounted = 100;
/// The states of a bound that is written out may double with each row.
constexpr int kMostWrittenOut = 6;

bool waits_for_rows(const logic::Graph& graph, NodeId id) {
  if (!graph.looks_ahead(id) || is_atom(graph, id)) return false;
  return graph[id].op == Op::Until || std::ranges::any_of(graph[id].operands, [&](NodeId operand) {
           return waits_for_rows(graph, operand);
         });
}

}  // namespace

bool is_guessed(const logic::Graph& graph, NodeId node) {
  const Op op = graph[node].op;
  if (op == Op::Whole || op == Op::TimeLeft) return true;
  if (op != Op::Until && op != Op::Since && op != Op::Excess) return false;
  if (std::get<logic::Timing>(graph[node].detail).interval != logic::kUntimed) return true;
  if (op != Op::Excess) return false;
  const auto& most = std::get<logic::Literal>(graph[graph[node].operands[4]].detail);
  return std::get<std::int64_t>(most) > kMostCounted;
}

bool is_atom(const logic::Graph& graph, NodeId node) {
  switch (graph[node].op) {
    case Op::Literal:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Iff: return false;
    case Op::Until:
    case Op::Since:
    case Op::Excess: return is_guessed(graph, node);
    default: return true;
  }
}

NodeId Skeleton::operator()(NodeId formula) {
  if (const auto known = done_.find(formula); known != done_.end()) return known->second;
  const NodeId result = rewrite(formula);
  done_.emplace(formula, result);
  done_.emplace(result, result);
  return result;
}

NodeId Skeleton::rewrite(NodeId formula) {
  logic::Node node = graph_[formula];
  const bool is_past = node.op == Op::Since || node.op == Op::Excess;
  if (!is_past && node.op != Op::Until && node.op != Op::TimeLeft && is_atom(graph_, formula)) {
    return formula;
  }
  for (NodeId& operand : node.operands) operand = (*this)(operand);
  const std::vector<NodeId>& parts = node.operands;
  if (node.op == Op::Literal) return formula;
  if (node.op == Op::Not) return f_.negation(parts[0]);
  if (node.op == Op::And) return f_.both(parts[0], parts[1]);
  if (node.op == Op::Or) return f_.either(parts[0], parts[1]);
  if (node.op == Op::Iff) return f_.iff(parts[0], parts[1]);

  auto& timing = std::get<logic::Timing>(node.detail);
  const logic::Interval ages = graph_[timing.interval];
  if (!ages.upper && !ages.lower.open && ages.lower.length.amount.billionths == 0) {
    if (node.op == Op::TimeLeft) return f_.constant(true);
    timing.interval = logic::kUntimed;
  }
  for (NodeId& operand : node.operands) {
    if (is_past && waits_for_rows(graph_, operand)) operand = f_.temporal().whole(operand);
  }
  if (counts_rows_ && node.op != Op::Excess && timing.interval != logic::kUntimed) {
    if (const std::optional<NodeId> plain = written_out(node)) return *plain;
  }
  return graph_.add(std::move(node));
}

std::optional<NodeId> Skeleton::written_out(const logic::Node& node) {
  const auto [interval, strict] = std::get<logic::Timing>(node.detail);
  const logic::Interval ages = graph_[interval];
  const logic::Bound& last = ages.upper.value_or(ages.lower);
  constexpr trace::Int128 kOne = trace::Decimal::kOne;
  if (ages.lower.length.unit || last.length.unit ||
      std::max(last.length.amount, ages.lower.length.amount).billionths > kMostWrittenOut * kOne) {
    return std::nullopt;
  }
  const auto admits = [&](int age) {
    const trace::Int128 early = ages.lower.length.amount.billionths - age * kOne;
    const trace::Int128 late = age * kOne - last.length.amount.billionths;
    return early < (ages.lower.open ? 0 : 1) && (!ages.upper || late < (last.open ? 0 : 1));
  };

  const bool is_past = node.op == Op::Since;
  const bool is_time_left = node.op == Op::TimeLeft;
  const NodeId a = is_time_left ? f_.constant(true) : node.operands[0];
  const NodeId b = is_time_left ? f_.constant(true) : node.operands[1];
  logic::Formulas& make = f_.temporal();
  const auto step = [&](NodeId then) {
    if (then == f_.constant(false)) return then;
    return is_past ? make.previous(then) : make.next(then);
  };
  // From the farthest age inwards: what must hold on the row of that age.
  int age = static_cast<int>(last.length.amount.billionths / kOne) + 1;
  NodeId rest = f_.constant(false);
  if (!ages.upper) rest = is_past ? make.since(a, b) : make.until(a, b);
  while (--age >= (strict ? 1 : 0)) {
    rest = f_.either(admits(age) ? b : f_.constant(false), f_.both(a, step(rest)));
  }
  return strict ? step(rest) : rest;
}

}  // namespace vigil::solver::proof

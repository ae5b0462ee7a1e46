#include "vigil/passes/formulas/fold.h"

#include <cmath>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "vigil/automata/construct/goals.h"
#include "vigil/monitor/arithmetic.h"
#include "vigil/monitor/compare.h"
#include "vigil/monitor/number_in.h"
#include "vigil/monitor/sequences.h"
#include "vigil/passes/formulas/rewriting.h"
#include "vigil/step/builtin.h"

namespace vigil::passes {
namespace {

using logic::NodeId;
using logic::Op;

template <auto kFunction>
Value call(const std::vector<Value>& operands) {
  if constexpr (std::is_invocable_v<decltype(kFunction), Value>) {
    return kFunction(operands[0]);
  } else {
    return kFunction(operands[0], operands[1]);
  }
}

/// By the functions that a monitor would call. Missing for any other operator.
Value evaluate(Op op, const std::vector<Value>& operands) {
  switch (op) {
#define VIGIL_EVALUATE(name, function) \
  case Op::name: return call<&vigil::function>(operands);
    VIGIL_OPERATORS(VIGIL_EVALUATE)
#undef VIGIL_EVALUATE
    default: return {};
  }
}

/// Nothing for what no text spells, nor for 0.0, which the graph does not tell from -0.0.
std::optional<logic::Literal> literal_of(Value value, logic::Kind kind) {
  if (kind == logic::Kind::Formula && value.is_bool()) return value.tag == Tag::True;
  if (kind != logic::Kind::Number) return std::nullopt;
  if (value.tag == Tag::Int && value.integer != INT64_MIN) return value.integer;
  if (value.tag == Tag::Float && std::isnormal(value.real)) return value.real;
  return std::nullopt;
}

class Folding : public Rewriter {
 public:
  using Rewriter::Rewriter;

 private:
  NodeId rewrite(NodeId written) override {
    const NodeId id = with_new_operands(written);
    const logic::Node node = graph_[id];
    switch (node.op) {
      case Op::Not: return f_.negation(node.operands[0]);
      case Op::And:
      case Op::Or: return junction(node).value_or(id);
      case Op::Iff: return equivalence(node).value_or(id);
      case Op::Until:
      case Op::Since: return temporal(node).value_or(id);
      default: return arithmetic(node, graph_.span(id)).value_or(id);
    }
  }

  std::optional<NodeId> arithmetic(const logic::Node& node, Span span) {
    std::vector<Value> numbers;
    for (const NodeId operand : node.operands) {
      const auto* literal = std::get_if<logic::Literal>(&graph_[operand].detail);
      if (literal == nullptr || graph_[operand].kind != logic::Kind::Number) return std::nullopt;
      numbers.push_back(std::visit([](const auto& number) { return Value(number); }, *literal));
    }
    std::optional<logic::Literal> result = literal_of(evaluate(node.op, numbers), node.kind);
    if (!result) return std::nullopt;
    return graph_.add({Op::Literal, node.kind, {}, std::move(*result)}, span);
  }

  /// Whether `id` can take the place of a junction. One that joins answers would become part of
  /// the junction above, which changes the order in which they wait for each other.
  [[nodiscard]] bool can_move_up(NodeId id) const {
    const Op op = graph_[automata::goal_of(graph_, id, true).formula].op;
    return !graph_.looks_ahead(id) || (op != Op::And && op != Op::Or);
  }

  bool are_opposite(NodeId a, NodeId b) {
    return graph_[a].op == Op::Not && graph_[a].operands[0] == b && !graph_.looks_ahead(b) &&
           !may_fail(b);
  }

  std::optional<NodeId> junction(const logic::Node& node) {
    const bool settling = node.op == Op::Or;
    const NodeId left = node.operands[0];
    const NodeId right = node.operands[1];
    for (const auto& [a, b] : {std::pair{left, right}, std::pair{right, left}}) {
      if ((is(a, settling) && !may_fail(b)) || are_opposite(a, b)) return f_.constant(settling);
      if ((is(a, !settling) || a == b) && can_move_up(b)) return b;
    }
    return std::nullopt;
  }

  std::optional<NodeId> equivalence(const logic::Node& node) {
    const NodeId left = node.operands[0];
    const NodeId right = node.operands[1];
    if (left == right && !may_fail(left)) return f_.constant(true);
    for (const auto& [a, b] : {std::pair{left, right}, std::pair{right, left}}) {
      if (are_opposite(a, b)) return f_.constant(false);
      if (is(a, true)) return b;
      if (is(a, false)) return f_.negation(b);
    }
    return std::nullopt;
  }

  std::optional<NodeId> temporal(const logic::Node& node) {
    const NodeId a = node.operands[0];
    const NodeId b = node.operands[1];
    if (graph_.looks_ahead(a) || graph_.looks_ahead(b)) return std::nullopt;
    if (node.op == Op::Since && is(b, false) && !may_fail(a)) return b;
    const bool own_row_decides = a == b || is(a, false) || (is(b, true) && !may_fail(a));
    if (own_row_decides && includes_own_row(std::get<logic::Timing>(node.detail))) return b;
    return std::nullopt;
  }
};

}  // namespace

void fold(automata::Obligations& obligations, Context& context) {
  Folding folding(obligations.spec.graph);
  for (std::size_t i = 0; i < obligations.duties.size(); ++i) {
    if (rewrite_duty(obligations, i, std::ref(folding))) context.count("obligations folded");
  }
}

}  // namespace vigil::passes

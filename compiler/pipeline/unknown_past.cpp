#include "vigil/pipeline/unknown_past.h"

#include <algorithm>
#include <utility>

namespace vigil::pipeline {
namespace {

using logic::Node;
using logic::NodeId;
using logic::Op;

/// More rows can only raise a count or a maximum, and only lower a minimum.
struct Trend {
  NodeId window;
  NodeId other;
  bool helps;  ///< Whether they move the comparison towards true.
};

std::optional<Trend> trend_of(const logic::Graph& graph, const Node& test) {
  const bool is_less = test.op == Op::Less || test.op == Op::LessEqual;
  if (!is_less && test.op != Op::Greater && test.op != Op::GreaterEqual) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const Op op = graph[test.operands[side]].op;
    if (op != Op::Count && op != Op::Greatest && op != Op::Least) continue;
    const bool is_larger = is_less == (side == 1);
    return Trend{test.operands[side], test.operands[1 - side], is_larger != (op == Op::Least)};
  }
  return std::nullopt;
}

/// Whether earlier events could give the claim the truth `wanted`, on a segment that starts with
/// the trace, whichever of its parts keeps it from that. If `is_vague`, the row that is blamed does
/// not show how early the match was that failed.
bool may_become(const logic::Spec& spec, logic::ClaimId id, bool wanted, bool is_vague) {
  using Form = logic::Claim::Kind;
  const logic::Claim& claim = spec[id];
  const bool hides_rows = is_vague || claim.kind == Form::Not || claim.kind == Form::Or ||
                          claim.kind == Form::Equiv || claim.kind == Form::Exists;
  const auto part = [&](std::size_t i, bool truth) {
    return may_become(spec, claim.parts[i], truth, hides_rows);
  };
  const auto join = [](bool needs_both, bool a, bool b) { return needs_both ? a && b : a || b; };
  switch (claim.kind) {
    case Form::Absence: return !wanted;
    case Form::Occurrence: return wanted;
    case Form::Not: return part(0, !wanted);
    case Form::And: return join(wanted, part(0, wanted), part(1, wanted));
    case Form::Or: return join(!wanted, part(0, wanted), part(1, wanted));
    case Form::Implies: return join(!wanted, part(0, !wanted), part(1, wanted));
    case Form::Equiv: return (part(0, true) && part(1, true)) || (part(0, false) && part(1, false));
    case Form::ForAll:
    case Form::Exists: return part(0, wanted);
    // An earlier match is one more instance, which may fail.
    case Form::Before:
    case Form::Given: return !wanted || (!is_vague && part(0, wanted));
    case Form::After:
      return !wanted || (claim.which == logic::Claim::Which::First && part(0, true));
    case Form::Between:
    case Form::Since: return !wanted;
  }
  return false;
}

}  // namespace

UnknownPast::UnknownPast(logic::Spec& spec, NodeId always_there, Reaches reaches)
    : spec_(spec), make_(spec.graph), always_there_(always_there), reaches_(std::move(reaches)) {}

NodeId UnknownPast::bound(NodeId formula, bool hopes, bool is_open) {
  const std::tuple key(formula, hopes, is_open);
  if (const auto known = bounds_.find(key); known != bounds_.end()) return known->second;
  const NodeId result = bound_anew(formula, hopes, is_open);
  return bounds_[key] = result;
}

NodeId UnknownPast::bound_anew(NodeId formula, bool hopes, bool is_open) {
  Node node = spec_.graph[formula];
  const auto operand = [&](std::size_t i, bool up) { return bound(node.operands[i], up, is_open); };
  switch (node.op) {
    case Op::Not: return make_.negation(operand(0, !hopes));
    case Op::Whole: return make_.whole(bound(node.operands[0], hopes, true));
    case Op::Iff: {
      if (operand(0, true) == operand(0, false) && operand(1, true) == operand(1, false)) {
        return formula;
      }
      const NodeId both = make_.both(operand(0, hopes), operand(1, hopes));
      const NodeId either = make_.either(operand(0, !hopes), operand(1, !hopes));
      return make_.either(both, make_.negation(either));
    }
    case Op::And:
    case Op::Or:
    case Op::Until:
    case Op::Since: {
      for (NodeId& part : node.operands) part = bound(part, hopes, is_open);
      const NodeId known = spec_.graph.add(node);
      return node.op == Op::Since && is_open ? bound_since(node, known, hopes) : known;
    }
    case Op::TimeLeft: return formula;
    case Op::Excess: return is_open ? make_.constant(hopes) : formula;
    default: return bound_test(formula, hopes);
  }
}

/// `a since b` also holds if b held before the trace, and a has ever since.
NodeId UnknownPast::bound_since(const Node& node, NodeId known, bool hopes) {
  if (!hopes) return known;
  const auto [interval, strict] = std::get<logic::Timing>(node.detail);
  const NodeId unbroken = make_.historically(node.operands[0], {from_now(interval), strict});
  return make_.either(known, make_.both(reaches_back(interval), unbroken));
}

NodeId UnknownPast::bound_test(NodeId test, bool hopes) {
  Doubt doubt = doubt_about(test, 0);
  if (!doubt) return test;
  if (const std::optional<NodeId> beyond = count_beyond(test)) {
    doubt = make_.both(*doubt, make_.negation(*beyond));
  }
  const std::optional<Trend> trend = trend_of(spec_.graph, spec_.graph[test]);
  if (trend && trend->helps != hopes && !doubt_about(trend->other, 0) &&
      !doubt_about(spec_.graph[trend->window].operands[0], 0)) {
    if (!hopes || spec_.graph[trend->window].op == Op::Count) return test;
    return make_.either(test, make_.both(*doubt, is_missing(trend->window, 0)));
  }
  return hopes ? make_.either(test, *doubt) : make_.both(test, make_.negation(*doubt));
}

/// For `count == n` or `count != n`: where the count has passed n, and so never equals it.
std::optional<NodeId> UnknownPast::count_beyond(NodeId test) {
  const Node node = spec_.graph[test];
  if (node.op != Op::Equal && node.op != Op::NotEqual) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const NodeId count = node.operands[side];
    const NodeId other = node.operands[1 - side];
    if (spec_.graph[count].op == Op::Count && spec_.graph[other].kind == logic::Kind::Number &&
        !doubt_about(other, 0) && !doubt_about(spec_.graph[count].operands[0], 0)) {
      return spec_.graph.add({Op::Greater, logic::Kind::Formula, {count, other}});
    }
  }
  return std::nullopt;
}

UnknownPast::Doubt UnknownPast::doubt_about(NodeId value, int rows_back) {
  const std::pair key(value, rows_back);
  if (const auto known = doubts_.find(key); known != doubts_.end()) return known->second;
  const Node node = spec_.graph[value];
  Doubt doubt;
  const auto add = [&](NodeId where) { doubt = doubt ? make_.either(*doubt, where) : where; };
  const int back = rows_back + (node.op == Op::Prev ? 1 : 0);
  for (const NodeId operand : node.operands) {
    if (const Doubt inner = doubt_about(operand, back)) add(*inner);
  }
  if (const auto* field = std::get_if<logic::FieldId>(&node.detail)) {
    if (spec_.fields[logic::index(*field)].hold) add(is_missing(value, back));
  } else if (node.op == Op::Prev) {
    add(is_missing(always_there_, back));
  } else if (node.op == Op::Since || node.op == Op::Excess) {
    doubt = make_.constant(true);
  } else if (logic::is_window(node.op)) {
    // What is unknown on an earlier row is taken to stay so throughout the warm-up.
    doubt = doubt || back > 0 ? make_.constant(true)
                              : reaches_back(std::get<logic::Timing>(node.detail).interval);
  }
  return doubts_[key] = doubt;
}

NodeId UnknownPast::is_missing(NodeId value, int rows_back) {
  for (; rows_back > 0; --rows_back) {
    value = spec_.graph.add({Op::Prev, spec_.graph[value].kind, {value}});
  }
  return make_.negation(spec_.graph.add({Op::Has, logic::Kind::Formula, {value}}));
}

NodeId UnknownPast::reaches_back(logic::IntervalId interval) {
  if (!spec_.graph[interval].upper) return make_.constant(true);
  return spec_.graph.add({Op::Truth, logic::Kind::Formula, {reaches_(from_now(interval))}});
}

logic::IntervalId UnknownPast::from_now(logic::IntervalId interval) {
  logic::Interval wider = spec_.graph[interval];
  wider.lower = {};
  return spec_.graph.add(wider);
}

bool wants_a_past(const logic::Spec& spec, logic::ClaimId claim) {
  return may_become(spec, claim, true, false);
}

}  // namespace vigil::pipeline

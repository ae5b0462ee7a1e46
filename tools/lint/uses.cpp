#include "vigil/lint/uses.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include "vigil/logic/variables.h"

namespace vigil::lint {
namespace {

std::vector<logic::NodeId> roots_of(const logic::Spec& spec, const logic::Property& property) {
  std::vector<logic::NodeId> roots{property.demand.node};
  for (const auto& part : {property.trigger, property.scope.opens, property.scope.closes}) {
    if (part) roots.push_back(part->node);
  }
  if (property.per) {
    for (const logic::Condition& part : property.per->parts) roots.push_back(part.node);
    if (property.per->until) roots.push_back(property.per->until->node);
  }
  if (!property.claim) return roots;
  for (const logic::ClaimId id : logic::claims_under(spec, *property.claim)) {
    using Kind = logic::Claim::Kind;
    const logic::Claim& claim = spec[id];
    if (claim.kind == Kind::ForAll || claim.kind == Kind::Exists) roots.push_back(claim.list);
    for (const logic::Event& event : claim.events) {
      roots.push_back(event.where);
      for (const logic::VariableId member : event.members) roots.push_back(spec[member].is_of_type);
    }
  }
  return roots;
}

std::optional<double> constant_value(const logic::Spec& spec, logic::NodeId id, int depth = 8) {
  const logic::Node& node = spec.graph[id];
  const auto* literal = std::get_if<logic::Literal>(&node.detail);
  if (const auto* constant = std::get_if<logic::ConstantId>(&node.detail)) {
    literal = std::get_if<logic::Literal>(&spec.constants[index(*constant)].value);
  }
  if (const auto* integer = std::get_if<std::int64_t>(literal))
    return static_cast<double>(*integer);
  if (const auto* real = std::get_if<double>(literal)) return *real;
  if (node.op < logic::Op::Negate || node.op > logic::Op::Divide || depth == 0) return std::nullopt;
  const std::optional<double> a = constant_value(spec, node.operands.front(), depth - 1);
  const std::optional<double> b = constant_value(spec, node.operands.back(), depth - 1);
  if (!a || !b) return std::nullopt;
  switch (node.op) {
    case logic::Op::Negate: return -*a;
    case logic::Op::Add: return *a + *b;
    case logic::Op::Subtract: return *a - *b;
    case logic::Op::Multiply: return *a * *b;
    default: return *b == 0 ? 0 : *a / *b;
  }
}

/// A sentence can recur only by saying so. A formula can wherever it leaves out its own row; but
/// with a delay, only if it also lets the last rows off.
bool sets_pace(const logic::Spec& spec, const logic::Property& property, logic::Timing timing,
               bool minds_the_end) {
  using Pattern = logic::Wording::Pattern;
  const logic::Interval& ages = spec.graph[timing.interval];
  const Pattern pattern = property.wording.pattern;
  if (!ages.upper || (pattern != Pattern::Formula && pattern != Pattern::Repeatedly)) return false;
  return timing.strict || ages.lower.open ||
         (minds_the_end && ages.lower.length.amount.billionths > 0);
}

}  // namespace

Uses uses_of(const logic::Spec& spec, const logic::Property& property) {
  using logic::Op;
  Uses uses{.intervals = {property.window}};
  std::set<logic::NodeId> seen;
  std::set<Op> ops;
  std::vector<logic::Timing> searches;
  for (std::vector<logic::NodeId> pending = roots_of(spec, property); !pending.empty();) {
    const logic::NodeId id = pending.back();
    const logic::Node& node = spec.graph[id];
    pending.pop_back();
    if (!seen.insert(id).second) continue;
    ops.insert(node.op);
    if (const std::optional<double> number = constant_value(spec, id)) {
      if (std::isfinite(*number)) uses.numbers.insert(*number);
      continue;
    }
    pending.insert(pending.end(), node.operands.begin(), node.operands.end());
    if (const auto* field = std::get_if<logic::FieldId>(&node.detail)) uses.fields.insert(*field);
    if (const auto* timing = std::get_if<logic::Timing>(&node.detail)) {
      uses.intervals.insert(timing->interval);
      if (node.op == Op::Until || node.op == Op::Since) searches.push_back(*timing);
    }
    if (const auto* function = std::get_if<logic::FunctionId>(&node.detail)) {
      uses.lacks_code = uses.lacks_code || !spec.functions[index(*function)].code;
    }
  }
  if (property.claim) {
    for (const logic::ClaimId id : logic::claims_under(spec, *property.claim)) {
      uses.intervals.insert(spec[id].within);
    }
  }
  for (const logic::Timing timing : searches) {
    if (sets_pace(spec, property, timing, ops.contains(Op::TimeLeft)))
      uses.paces.insert(timing.interval);
  }

  const auto has_any = [&](std::initializer_list<Op> some) {
    return std::ranges::any_of(some, [&](Op op) { return ops.contains(op); });
  };
  uses.tests_presence = ops.contains(Op::Has);
  uses.has_unknowns = has_any({Op::Call, Op::Matches, Op::Extract});
  uses.accumulates = has_any({Op::Sum, Op::Average}) ||
                     (has_any({Op::Prev, Op::Count, Op::Least, Op::Greatest}) &&
                      has_any({Op::Add, Op::Subtract, Op::Multiply, Op::Divide}));
  if (ops.contains(Op::Count)) uses.numbers.insert(1);
  return uses;
}

}  // namespace vigil::lint

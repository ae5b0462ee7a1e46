#include "vigil/step/lower/predicates.h"

#include <algorithm>
#include <utility>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using logic::Op;

Builtin builtin_for(Op op) {
  switch (op) {
#define VIGIL_SAME_NAME(name, function) \
  case Op::name: return Builtin::name;
    VIGIL_BUILTINS(VIGIL_SAME_NAME)
#undef VIGIL_SAME_NAME
    default: throw InternalError("a temporal operator in a predicate");
  }
}

Expr call(Builtin builtin, Type type, std::vector<Expr> arguments) {
  return {Expr::Op::Call, type, static_cast<std::int64_t>(builtin), 0, std::move(arguments)};
}

Type storage_for(logic::Kind kind) {
  using logic::Kind;
  return kind == Kind::Text || kind == Kind::List || kind == Kind::Any ? Type::Kept : Type::Value;
}

std::size_t terms_in(const Expr& expr) {
  std::size_t total = 1;
  for (const Expr& operand : expr.operands) total += terms_in(operand);
  return total;
}

}  // namespace

Expr Predicates::lower(logic::NodeId formula) {
  if (const auto known = lowered_.find(formula); known != lowered_.end()) return known->second;
  // Nodes share their parts and expressions do not, so one that grows gets a name.
  constexpr std::size_t kLargestInline = 12;
  Expr result = build(formula);
  if (terms_in(result) > kLargestInline) {
    result = let(unit_.step, unit_.step.body, "part", std::move(result));
  }
  return lowered_.emplace(formula, std::move(result)).first->second;
}

Expr Predicates::value(logic::NodeId id) {
  Expr result = lower(id);
  return result.type == Type::Bool ? apply(Expr::Op::Box, Type::Value, std::move(result)) : result;
}

Expr Predicates::build(logic::NodeId id) {
  const logic::Node& node = spec_.graph[id];
  const auto connective = [&](Expr::Op op) {
    Expr result{op, Type::Bool};
    for (const logic::NodeId operand : node.operands) result.operands.push_back(lower(operand));
    return result;
  };
  switch (node.op) {
    case Op::Literal: {
      const auto& written = std::get<logic::Literal>(node.detail);
      const bool* truth = std::get_if<bool>(&written);
      return truth != nullptr ? boolean(*truth) : literal(written);
    }
    case Op::Constant: {
      const auto& constant =
          spec_.constants[logic::index(std::get<logic::ConstantId>(node.detail))];
      return literal(std::get<logic::Literal>(constant.value));
    }
    case Op::Field: return field(std::get<logic::FieldId>(node.detail));
    case Op::Prev: return previous(id);
    case Op::List: return list(node);
    case Op::Not: return connective(Expr::Op::Not);
    case Op::And: return connective(Expr::Op::And);
    case Op::Or: return connective(Expr::Op::Or);
    case Op::Iff: return connective(Expr::Op::Equal);
    case Op::In: {
      constexpr std::size_t kMostCompared = 16;
      const logic::Node& choices = spec_.graph[node.operands[1]];
      if (choices.op != Op::List || choices.operands.size() > kMostCompared) break;
      return is_one_of(value(node.operands[0]), choices);
    }
    default: break;
  }
  std::vector<Expr> arguments;
  arguments.reserve(node.operands.size());
  for (const logic::NodeId operand : node.operands) arguments.push_back(value(operand));
  const Type type = node.kind == logic::Kind::Formula ? Type::Bool : Type::Value;
  return call(builtin_for(node.op), type, std::move(arguments));
}

Expr Predicates::literal(const logic::Literal& value) {
  program_.literals.push_back(value);
  return leaf(Expr::Op::Literal, Type::Value, program_.literals.size() - 1);
}

Expr Predicates::field(logic::FieldId id) {
  Expr read = leaf(Expr::Op::Field, Type::Value, logic::index(id));
  const logic::Field& declared = spec_.fields[logic::index(id)];
  if (!declared.hold) return read;
  using trace::FieldType;
  const FieldType type = declared.request.type;
  const bool points = type == FieldType::Text || type == FieldType::List || type == FieldType::Any;
  Expr held =
      add_variable(unit_, {"held_" + declared.request.name, points ? Type::Kept : Type::Value});
  unit_.step.body.push_back(when(call(Builtin::Has, Type::Bool, {read}), {{Assign{held, read}}}));
  return held;
}

Expr Predicates::previous(logic::NodeId id) {
  const logic::NodeId operand = spec_.graph[id].operands[0];
  Expr current = value(operand);
  Expr last = add_variable(unit_, {"previous", storage_for(spec_.graph[operand].kind)});
  updates_.emplace(id, Assign{last, std::move(current)});
  return last;
}

Expr Predicates::list(const logic::Node& node) {
  std::vector<Expr> items;
  items.reserve(node.operands.size());
  for (const logic::NodeId operand : node.operands) items.push_back(value(operand));
  Expr local = add_local(unit_.step, "list", Type::Value);
  unit_.step.body.push_back({LetList{static_cast<std::size_t>(local.id), std::move(items)}});
  return local;
}

Expr Predicates::is_one_of(const Expr& item, const logic::Node& choices) {
  const Expr sought = item.operands.empty() ? item : let(unit_.step, unit_.step.body, "item", item);
  Expr any = boolean(false);
  for (const logic::NodeId choice : choices.operands) {
    Expr same = call(Builtin::Equal, Type::Bool, {sought, value(choice)});
    any = any == boolean(false) ? std::move(same)
                                : apply(Expr::Op::Or, Type::Bool, std::move(any), std::move(same));
  }
  return any;
}

void Predicates::remember_row() {
  // Outermost first, so that `prev(prev(x))` takes what `prev(x)` was on this row.
  std::for_each(updates_.rbegin(), updates_.rend(),
                [&](auto& update) { unit_.step.body.push_back({std::move(update.second)}); });
}

}  // namespace vigil::step

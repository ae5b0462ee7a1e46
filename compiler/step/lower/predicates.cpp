#include "vigil/step/lower/predicates.h"

#include <algorithm>
#include <utility>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using logic::Kind;
using logic::NodeId;
using logic::Op;
using trace::FieldType;

Type type_of(const trace::FieldRequest& field) {
  if (field.type == FieldType::Bool) return Type::Bool;
  if (field.type == FieldType::Int) return Type::Int;
  return field.choices.empty() ? Type::Value : Type::Choice;
}

/// Makes a literal that names one of the other side's choices into that Choice.
void match_choice(const Operand& other, Operand& text, const Program& program) {
  if (other.value.type != Type::Choice || text.value.op != Expr::Op::Literal) return;
  const auto* name = std::get_if<std::string>(&program.literals[text.value.id]);
  const std::vector<std::string>& choices = program.fields[other.field].choices;
  const auto found = name != nullptr ? std::ranges::find(choices, *name) : choices.end();
  if (found == choices.end()) return;
  text = {.value = integer(Type::Choice, found - choices.begin()), .field = other.field};
  text.value.column = static_cast<std::uint32_t>(other.field);
}

std::string pattern_of(const logic::Graph& graph, const logic::Node& node) {
  return std::get<std::string>(std::get<logic::Literal>(graph[node.operands[1]].detail));
}

std::size_t terms_in(const Expr& expr) {
  std::size_t total = 1;
  for (const Expr& operand : expr.operands) total += terms_in(operand);
  return total;
}

}  // namespace

Builtin builtin_for(Op op, bool on_text) {
  if (on_text && op == Op::Equal) return Builtin::SameText;
  if (on_text && op == Op::NotEqual) return Builtin::OtherText;
  if (on_text && op == Op::Less) return Builtin::TextBefore;
  if (on_text && op == Op::LessEqual) return Builtin::TextNotAfter;
  if (on_text && op == Op::Contains) return Builtin::HasSubstring;
  switch (op) {
#define VIGIL_SAME_NAME(name, function) \
  case Op::name: return Builtin::name;
    VIGIL_OPERATORS(VIGIL_SAME_NAME)
#undef VIGIL_SAME_NAME
    default: throw InternalError("a temporal operator in a predicate");
  }
}

Predicates Predicates::nested(Function& function, Block& block, Known known, Expr row) const {
  Predicates result(spec_, program_, unit_, function, block);
  result.lowered_ = std::move(known);
  result.row_ = std::move(row);
  return result;
}

Expr Predicates::truth(NodeId formula) {
  Expr value = lower(formula).value;
  return value.op == Expr::Op::Local ? value : named(text_of(formula), std::move(value));
}

void Predicates::feed(NodeId formula, Expr truth) {
  lowered_.emplace(formula, Operand{std::move(truth)});
}

Expr Predicates::named(const std::string& name, Expr value) {
  return let(function_, block_, name, std::move(value));
}

std::string Predicates::text_of(NodeId id) const {
  constexpr std::size_t kLongest = 60;
  return std::string(spec_.source[spec_.graph.span(id)].substr(0, kLongest));
}

Operand Predicates::lower(NodeId id) {
  if (const auto known = lowered_.find(id); known != lowered_.end()) return known->second;
  if (shared_ != nullptr && shared_->contains(id)) return shared_->at(id);
  // Nodes share their parts and expressions do not, so one that grows gets a name.
  constexpr std::size_t kLargestInline = 8;
  std::size_t variable = unit_.variables.size();
  std::size_t queue = unit_.queues.size();
  Operand result = build(id);
  // Its operands have claimed theirs already.
  for (; variable < unit_.variables.size(); ++variable) origins_.variables.emplace(variable, id);
  for (; queue < unit_.queues.size(); ++queue) origins_.queues.emplace(queue, id);
  if (terms_in(result.present) > kLargestInline) {
    result.present = named("has " + text_of(id), std::move(result.present));
  }
  if (terms_in(result.value) > kLargestInline) {
    result.value = named(text_of(id), std::move(result.value));
  }
  return lowered_.emplace(id, std::move(result)).first->second;
}

Operand Predicates::build(NodeId id) {
  const logic::Node& node = spec_.graph[id];
  const auto connective = [&](Expr::Op op) {
    Expr result{op, Type::Bool};
    for (const NodeId operand : node.operands) result.operands.push_back(lower(operand).value);
    return Operand{std::move(result)};
  };
  switch (node.op) {
    case Op::Literal: return literal(std::get<logic::Literal>(node.detail));
    case Op::Constant: {
      const auto constant = std::get<logic::ConstantId>(node.detail);
      return literal(std::get<logic::Literal>(spec_.constants[logic::index(constant)].value));
    }
    case Op::Field: {
      const auto field_id = std::get<logic::FieldId>(node.detail);
      Operand read = field(field_id);
      const logic::Field& declared = spec_.fields[logic::index(field_id)];
      if (!declared.hold) return read;
      Block copy;
      Operand held = remember("held " + declared.request.name, read, node.kind, copy);
      block_.push_back(when(presence(read), std::move(copy)));
      return held;
    }
    case Op::Prev: {
      const NodeId operand = node.operands[0];
      const Operand current = lower(operand);
      return remember("last " + text_of(operand), current, spec_.graph[operand].kind, updates_[id]);
    }
    case Op::List: return list(node);
    case Op::Count:
    case Op::Sum:
    case Op::Least:
    case Op::Greatest:
    case Op::Average: return windows_.add(node, lower(node.operands[0]), text_of(id));
    case Op::Lower: return use(id, {Tool::Kind::Lower});
    case Op::Matches: return use(id, {Tool::Kind::Matches, pattern_of(spec_.graph, node)});
    case Op::Extract: return use(id, {Tool::Kind::Extract, pattern_of(spec_.graph, node)});
    case Op::Call:
      return use(id, {.kind = Tool::Kind::Call,
                      .function = logic::index(std::get<logic::FunctionId>(node.detail))});
    case Op::Spelled: {
      const Operand text = lower(node.operands[0]);
      return {pick(presence(text), boxed(text), boxed(lower(node.operands[1])))};
    }
    case Op::Pick: {
      const Expr condition = lower(node.operands[0]).value;
      const Expr chosen = boxed(lower(node.operands[1]));
      return {pick(condition, chosen,
                   node.operands.size() > 2 ? boxed(lower(node.operands[2]))
                                            : leaf(Expr::Op::Missing, Type::Value))};
    }
    case Op::Not: return connective(Expr::Op::Not);
    case Op::And: return connective(Expr::Op::And);
    case Op::Or: return connective(Expr::Op::Or);
    case Op::Iff: return connective(Expr::Op::Equal);
    case Op::In: {
      constexpr std::size_t kMostCompared = 64;
      const logic::Node& choices = spec_.graph[node.operands[1]];
      if (choices.op != Op::List || choices.operands.size() > kMostCompared) break;
      Expr any = boolean(false);
      for (const NodeId choice : choices.operands) {
        any =
            either(std::move(any), operate(Op::Equal, node.kind, {node.operands[0], choice}).value);
      }
      return {std::move(any)};
    }
    default: break;
  }
  return operate(node.op, node.kind, node.operands);
}

Operand Predicates::operate(Op op, Kind result, const std::vector<NodeId>& ids) {
  std::vector<Operand> operands;
  operands.reserve(ids.size());
  for (const NodeId id : ids) operands.push_back(lower(id));
  if (op == Op::Equal || op == Op::NotEqual) {
    match_choice(operands[0], operands[1], program_);
    match_choice(operands[1], operands[0], program_);
  }
  if (std::optional<Operand> scalar = on_scalars(op, operands)) return std::move(*scalar);

  std::vector<Expr> arguments;
  arguments.reserve(ids.size());
  for (const Operand& operand : operands) arguments.push_back(boxed(operand));
  const bool on_text =
      std::ranges::all_of(ids, [&](NodeId id) { return spec_.graph[id].kind == Kind::Text; });
  if (on_text && (op == Op::Greater || op == Op::GreaterEqual)) {
    std::swap(arguments[0], arguments[1]);
    op = op == Op::Greater ? Op::Less : Op::LessEqual;
  }
  Expr value = call(builtin_for(op, on_text), result == Kind::Formula ? Type::Bool : Type::Value,
                    std::move(arguments));
  if (op != Op::Len) return {std::move(value)};
  const Operand length{named("length", std::move(value))};
  return {apply(Expr::Op::Unbox, Type::Int, length.value), presence(length), 0, UINT32_MAX};
}

Operand Predicates::literal(const logic::Literal& value) {
  if (const bool* truth = std::get_if<bool>(&value)) return {boolean(*truth)};
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    return {integer(Type::Int, *whole), boolean(true), *whole, *whole};
  }
  program_.literals.push_back(value);
  return {leaf(Expr::Op::Literal, Type::Value, program_.literals.size() - 1)};
}

Operand Predicates::field(logic::FieldId id) {
  const std::size_t position = logic::index(id);
  const trace::FieldRequest& request = program_.fields[position];
  const Type type = type_of(request);
  Expr value = leaf(Expr::Op::Field, type, position);
  if (type == Type::Value) return {std::move(value)};
  if (type == Type::Int) value = named(request.name, std::move(value));
  return {std::move(value), leaf(Expr::Op::Present, Type::Bool, position), request.least,
          request.most, type == Type::Choice ? position : 0};
}

Operand Predicates::remember(const std::string& name, const Operand& source, Kind kind,
                             Block& copy) {
  remembers_ = true;
  Operand kept = source;
  kept.least = std::min<std::int64_t>(source.least, 0);
  kept.most = std::max<std::int64_t>(source.most, 0);
  Type type = source.value.type;
  const bool points = kind == Kind::Text || kind == Kind::List || kind == Kind::Any;
  if (type == Type::Value && points) type = Type::Kept;
  kept.value = add_variable(unit_, {name, type, 0, {}, kept.least, kept.most, source.field});
  copy.push_back({Assign{kept.value, source.value}});
  if (source.value.type != Type::Value) {
    kept.present = add_variable(unit_, {"has " + name, Type::Bool});
    copy.push_back({Assign{kept.present, source.present}});
  }
  return kept;
}

Operand Predicates::list(const logic::Node& node) {
  std::vector<Expr> items;
  items.reserve(node.operands.size());
  for (const NodeId operand : node.operands) items.push_back(boxed(lower(operand)));
  Expr local = add_local(function_, "list", Type::Value);
  block_.push_back({LetList{static_cast<std::size_t>(local.id), std::move(items)}});
  return {std::move(local)};
}

Operand Predicates::use(NodeId id, Tool tool) {
  const std::vector<NodeId>& ids = spec_.graph[id].operands;
  Use statement{.row = row_};
  if (tool.kind == Tool::Kind::Call) {
    statement.guard = lower(ids[0]).value;
    for (std::size_t i = 1; i < ids.size(); ++i) statement.operands.push_back(boxed(lower(ids[i])));
  } else {
    statement.operands.push_back(boxed(lower(ids[0])));
  }
  Expr local = add_local(function_, text_of(id),
                         tool.kind == Tool::Kind::Matches ? Type::Bool : Type::Value);
  statement.local = static_cast<std::size_t>(local.id);
  statement.tool = unit_.tools.size();
  block_.push_back({std::move(statement)});
  unit_.tools.push_back(std::move(tool));
  return {std::move(local)};
}

void Predicates::remember_row() {
  // Outermost first, so that `prev(prev(x))` takes what `prev(x)` was on this row.
  std::for_each(updates_.rbegin(), updates_.rend(), [&](const auto& update) {
    block_.insert(block_.end(), update.second.begin(), update.second.end());
  });
}

}  // namespace vigil::step

// Fits values to the places where they stand, and lowers comparisons.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::check {
namespace {

using logic::Kind;
using logic::NodeId;
using logic::Op;
using Form = syntax::Expr::Kind;

bool is_time_left(const syntax::Expr& expr) {
  return expr.kind == Form::Call && expr.text == "time_left";
}

bool is_extracted(const logic::Graph& graph, logic::NodeId id) {
  const logic::Node& node = graph[id];
  return node.op == Op::Extract || (node.op == Op::Prev && is_extracted(graph, node.operands[0]));
}

Op mirrored(Op op) {
  switch (op) {
    case Op::Less: return Op::Greater;
    case Op::LessEqual: return Op::GreaterEqual;
    case Op::Greater: return Op::Less;
    case Op::GreaterEqual: return Op::LessEqual;
    default: return op;
  }
}

}  // namespace

NodeId Lowering::add(Op op, Kind kind, std::vector<NodeId> operands, Span span) {
  return spec_.graph.add({op, kind, std::move(operands), {}}, span);
}

NodeId Lowering::literal(const logic::Literal& value, Span span) {
  const Kind kind = std::holds_alternative<bool>(value)          ? Kind::Formula
                    : std::holds_alternative<std::string>(value) ? Kind::Text
                                                                 : Kind::Number;
  return spec_.graph.add({Op::Literal, kind, {}, value}, span);
}

std::optional<std::size_t> Lowering::field_behind(NodeId node) const {
  while (spec_.graph[node].op == Op::Prev) node = spec_.graph[node].operands[0];
  if (spec_.graph[node].op == Op::Of) return mentions_.at(node);
  const auto* id = std::get_if<logic::FieldId>(&spec_.graph[node].detail);
  return id == nullptr ? std::nullopt : std::optional(fields_[index(*id)]);
}

Lowering::Operand Lowering::value(const Expr& expr) {
  const NodeId node = lower(expr);
  if (spec_.graph.is_temporal(node)) {
    fail(expr.span, "a temporal formula cannot be used as a value",
         "to say that two formulas agree, write 'a <-> b'");
  }
  return {node, expr.span};
}

NodeId Lowering::value(const Expr& expr, Need need) {
  const Operand operand = need == Need::Number ? as_number(value(expr)) : value(expr);
  require(operand, need);
  return operand.node;
}

Lowering::Operand Lowering::as_number(Operand operand) {
  if (!is_extracted(spec_.graph, operand.node)) return operand;
  return {add(Op::Number, Kind::Number, {operand.node}, operand.span), operand.span};
}

void Lowering::warn_of_text_order(Operand a, Operand b, Span comparison) {
  const auto is_fixed = [&](Operand side) {
    const Op op = spec_.graph[side.node].op;
    return op == Op::Literal || op == Op::Constant;
  };
  if (!is_extracted(spec_.graph, a.node) && !is_extracted(spec_.graph, b.node)) return;
  if (is_fixed(a) || is_fixed(b)) return;
  warn(comparison, R"(this compares texts, so "9" is above "10")",
       "to compare numbers, write 'number(extract(...))'");
}

/// `--set max=45,0` is a slip for a number, and must not be ordered as text.
void Lowering::refuse_guessed_text(Operand operand, Need need) const {
  const auto* id = std::get_if<logic::ConstantId>(&spec_.graph[operand.node].detail);
  if (id == nullptr || !symbols().constants[index(*id)].is_guess) return;
  const std::string& name = symbols().names_of_constants()[index(*id)];
  const std::string text = trace::excerpt(std::get<std::string>(*fixed_value(operand.node)));
  if (need == Need::List) {
    fail(operand.span, fmt::format("expected a list, but --set gives '{}' the text {}", name, text),
         fmt::format("--set cannot give a list; declare 'let {} = [1, 2];'", name));
  }
  if (need != Need::Order && need != Need::Number) return;
  fail(operand.span, fmt::format("--set gives '{}' the value {}, which is no number", name, text),
       need == Need::Order
           ? fmt::format("to order it as text, put it in quotes: --set \"{}='...'\"", name)
           : "");
}

void Lowering::require(Operand operand, Need need) {
  refuse_guessed_text(operand, need);
  if (const std::optional<Place> place = place_of(operand)) {
    environment_.kinds.require(*place, need, operand.span);
  } else if (!meets(kind_of(operand.node), need)) {
    fail(operand.span, fmt::format("expected {}, but this is {}", describe(need),
                                   describe(kind_of(operand.node))));
  }
}

NodeId Lowering::as_formula(Operand operand) {
  const logic::Node node = spec_.graph[operand.node];
  if (node.kind == Kind::Formula) return operand.node;
  if (node.kind != Kind::Text || field_behind(operand.node)) {
    require(operand, Need::Truth);
    return add(Op::Truth, Kind::Formula, {operand.node}, operand.span);
  }
  if (node.op == Op::Prev) {
    return formulas(operand.span).previous(as_formula({node.operands[0], operand.span}));
  }
  if (node.op == Op::Lower || node.op == Op::Extract || node.op == Op::Call || in_claim_) {
    fail(operand.span, "expected a condition, but this is text",
         "compare it with a string, or use 'matches' to test for a match");
  }
  return is_event(operand);
}

NodeId Lowering::is_event(Operand type) {
  Symbols& symbols = environment_.symbols;
  const std::size_t index =
      symbols.field(environment_.event.value_or(syntax::Word{"event", type.span}));
  if (!environment_.event) symbols.fields[index].request.fallback = "id";
  const Operand event{field(index, {}), type.span};
  equate(event, type, type.span);
  return add(Op::Equal, Kind::Formula, {event.node, type.node}, type.span);
}

void Lowering::equate(Operand a, Operand b, Span comparison) {
  check_choice(a, b);
  check_choice(b, a);
  if (const std::optional<Place> place = place_of(a)) return liken(*place, a.span, b, comparison);
  if (const std::optional<Place> place = place_of(b)) return liken(*place, b.span, a, comparison);
  const Kind known = kind_of(b.node);
  if (known == Kind::Any) return;
  const logic::Node left = spec_.graph[a.node];
  const logic::Node right = spec_.graph[b.node];
  if (left.op == Op::List && right.op == Op::List) {
    for (std::size_t i = 0; i < std::min(left.operands.size(), right.operands.size()); ++i) {
      equate({left.operands[i], a.span}, {right.operands[i], b.span}, comparison);
    }
  }
  if (!meets(kind_of(a.node), need_like(known))) {
    fail(comparison,
         fmt::format("cannot compare {} with {}", describe(kind_of(a.node)), describe(known)));
  }
}

/// A comparison of an enum with text that it can never hold is a slip.
void Lowering::check_choice(Operand subject, Operand other) {
  const std::optional<std::size_t> index = field_behind(subject.node);
  if (!index) return;
  const std::vector<logic::Field>& fields = environment_.symbols.fields;
  const std::vector<std::string>& choices = fields[*index].request.choices;
  if (choices.empty()) return;

  const std::optional<std::size_t> named = field_behind(other.node);
  if (named && !in_claim_ && !fields[*named].declared &&
      std::ranges::count(choices, fields[*named].request.name) > 0) {
    fail(other.span, fmt::format("'{}' would be read as a field", fields[*named].request.name),
         fmt::format("write \"{}\" for the value", fields[*named].request.name));
  }
  const auto* written = std::get_if<logic::Literal>(&spec_.graph[other.node].detail);
  const auto* text = written == nullptr ? nullptr : std::get_if<std::string>(written);
  if (text != nullptr && std::ranges::count(choices, *text) == 0) {
    const std::optional<std::string> nearest = trace::nearest_name(*text, choices);
    fail(other.span, fmt::format("'{}' is never \"{}\"", fields[*index].request.name, *text),
         nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "",
         {{fields[*index].span, "its values are listed here"}});
  }
}

/// In `state == open`, a trace with no field `open` shows that quotes were left out.
void Lowering::suspect_unquoted(const Expr& written, Operand operand, Operand other) {
  const std::optional<std::size_t> index = field_behind(operand.node);
  if (pass_ == Pass::Draft || in_claim_ || written.kind != Form::Name || !index ||
      index == field_behind(other.node) || !meets(kind_of(operand.node), Need::Text)) {
    return;
  }
  environment_.symbols.fields[*index].request.advice_if_absent =
      fmt::format("; if text is meant, put it in quotes: \"{}\"", written.text);
}

const logic::Literal* Lowering::fixed_value(NodeId node) const {
  const logic::Node& leaf = spec_.graph[node];
  if (const auto* id = std::get_if<logic::ConstantId>(&leaf.detail)) {
    return std::get_if<logic::Literal>(&environment_.symbols.constants[index(*id)].value);
  }
  return std::get_if<logic::Literal>(&leaf.detail);
}

std::optional<double> Lowering::fixed_number(NodeId node) const {
  if (spec_.graph[node].op == Op::Negate) {
    const std::optional<double> number = fixed_number(spec_.graph[node].operands[0]);
    return number ? std::optional(-*number) : std::nullopt;
  }
  const logic::Literal* written = fixed_value(node);
  if (const auto* real = std::get_if<double>(written)) return *real;
  if (const auto* whole = std::get_if<std::int64_t>(written)) return static_cast<double>(*whole);
  return std::nullopt;
}

/// Beside an f32 field, a number is rounded as the same digits in the trace would be.
NodeId Lowering::at_precision_of(NodeId subject, Operand other) {
  const auto picks_a_value = [](Op op) {
    return op == Op::Prev || op == Op::Least || op == Op::Greatest;
  };
  while (picks_a_value(spec_.graph[subject].op)) subject = spec_.graph[subject].operands[0];
  const std::optional<std::size_t> index = field_behind(subject);
  if (!index || !environment_.symbols.fields[*index].request.single_precision) return other.node;
  const std::optional<double> number = fixed_number(other.node);
  if (!number || std::abs(*number) > std::numeric_limits<float>::max()) return other.node;
  const auto rounded = static_cast<double>(static_cast<float>(*number));
  return rounded == *number ? other.node : literal(rounded, other.span);
}

NodeId Lowering::comparison(const Expr& expr, Op op) {
  const Expr& left = ungrouped(expr.operands[0]);
  const Expr& right = ungrouped(expr.operands[1]);
  if (is_time_left(left)) return time_left(left, op, right, expr.span);
  if (is_time_left(right)) return time_left(right, mirrored(op), left, expr.span);

  Operand a = value(expr.operands[0]);
  Operand b = value(expr.operands[1]);
  // A field's kind is known only in the final pass, and must not decide what the draft demands.
  if (kind_of(b.node) == Kind::Number && !place_of(b)) a = as_number(a);
  if (kind_of(a.node) == Kind::Number && !place_of(a)) b = as_number(b);
  const bool orders = op != Op::Equal && op != Op::NotEqual;
  if (orders) {
    refuse_guessed_text(a, Need::Order);
    refuse_guessed_text(b, Need::Order);
  }
  equate(a, b, expr.span);
  if (orders) {
    warn_of_text_order(a, b, expr.span);
    require(a, Need::Order);
    require(b, Need::Order);
  } else {
    suspect_unquoted(right, b, a);
  }
  if (kind_of(b.node) == Kind::Number && kind_of(a.node) != Kind::Any &&
      meets(kind_of(a.node), Need::Bool)) {
    std::swap(a, b);
  }
  if (kind_of(a.node) == Kind::Number && kind_of(b.node) != Kind::Any &&
      meets(kind_of(b.node), Need::Bool)) {
    // `p == true`, where p is also used as a number: compare its truth, unless it is missing.
    logic::Formulas make = formulas(expr.span);
    const NodeId present = add(Op::Has, Kind::Formula, {a.node}, {});
    const NodeId truth = as_formula(a);
    const NodeId same = make.iff(truth, as_formula(b));
    return make.both(present, op == Op::Equal ? same : make.negation(same));
  }
  return add(op, Kind::Formula, {at_precision_of(b.node, a), at_precision_of(a.node, b)},
             expr.span);
}

NodeId Lowering::membership(const Expr& expr) {
  Operand item = value(expr.operands[0]);
  const Expr& written = unfolded(expr.operands[1]);
  if (written.kind == Form::List && !written.operands.empty() &&
      written.operands[0].kind == Form::Number) {
    item = as_number(item);
  }
  NodeId list = value(expr.operands[1], Need::List);
  if (written.kind == Form::List) {
    std::vector<NodeId> choices = spec_.graph[list].operands;
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const Operand choice{choices[i], written.operands[i].span};
      // Each choice is a use of the item, and is blamed for a clash.
      equate({item.node, choice.span}, choice, choice.span);
      if (kind_of(choice.node) == Kind::Formula) require(item, Need::Bool);
      suspect_unquoted(written.operands[i], choice, item);
      choices[i] = at_precision_of(item.node, choice);
    }
    list = add(Op::List, Kind::List, std::move(choices), written.span);
  } else if (const std::optional<Place> place = place_of({list, expr.operands[1].span})) {
    liken(environment_.kinds.part(*place, trace::ItemRequest::kEach, expr.span), expr.span, item,
          expr.span);
  } else if (const std::optional<Place> own = place_of(item); own && is_python(list)) {
    environment_.kinds.expose(*own);
  }
  return add(Op::In, Kind::Formula, {item.node, list}, expr.span);
}

}  // namespace vigil::check

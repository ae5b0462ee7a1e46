#include "vigil/solver/values/operators.h"

#include <algorithm>
#include <cmath>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/solver/values/comparison.h"

namespace vigil::solver {
namespace {

constexpr const char* kSearchedText = "tests on text that a regular expression searches";

Term is_negative(Term a) { return less(a, a.terms().integer(0)); }
Term is_zero(Term a) { return equal(a, a.terms().integer(0)); }
Term magnitude_of(Term a) { return ite(is_negative(a), -a, a); }

bool is_wide_integer(const logic::Field& field) {
  return field.request.type == trace::FieldType::Int &&
         (field.request.least < INT32_MIN || field.request.most > UINT32_MAX);
}

}  // namespace

Operators::Operators(ValueContext& context)
    : context_(context),
      terms_(context.terms),
      unknowns_(context),
      may_overflow_(std::ranges::any_of(context.spec.fields, is_wide_integer)) {}

Symbolic Operators::apply(const logic::Node& node, std::span<const Symbolic> operands) {
  using logic::Op;
  if (const logic::Literal* literal = literal_in(context_.spec, node)) {
    return symbolic_of(terms_, std::visit([](const auto& one) { return Value(one); }, *literal));
  }
  if (node.op == Op::List) return Symbolic::of_items(terms_, {operands.begin(), operands.end()});
  if (operands.empty()) throw InternalError("the solver was asked to apply a leaf");
  const Symbolic& a = operands.front();
  const Symbolic& b = operands[operands.size() > 1 ? 1 : 0];

  switch (node.op) {
    case Op::Index: return item_of(context_, a, b);
    case Op::Member: return member_of(a, b.text->text);
    case Op::Negate:
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Remainder:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::Sqrt:
    case Op::Floor:
    case Op::Ceil: return arithmetic(node.op, a, b).only_if(a.is_number && b.is_number);
    case Op::Pow: return power(node, operands);
    case Op::Len: return length(a, place_of_subject(node));
    case Op::Dist: return distance(a, &b);
    case Op::Norm: return distance(a, nullptr);
    case Op::Lower:
    case Op::Matches:
    case Op::Extract:
    case Op::Number:
    case Op::Call: return unknowns_.apply(node, operands);
    case Op::Spelled: return choose_value(context_, a.is_missing(), b, a);
    case Op::Pick:
      if (operands.size() < 3) return b.only_if(a.is_true());
      return choose_value(context_, a.is_true(), b, operands[2]);
    case Op::Whole: return a;
    default: return Symbolic::of_truth(test(node, a, b));
  }
}

const Place& Operators::place_of_subject(const logic::Node& node) const {
  const logic::Graph& graph = context_.spec.graph;
  const bool is_known = !node.operands.empty() && index(node.operands[0]) < graph.size();
  return context_.places.of(is_known ? graph[node.operands[0]] : node);
}

Term Operators::test(const logic::Node& node, const Symbolic& a, const Symbolic& b) {
  using logic::Op;
  const auto on_texts = [&](Term (*relation)(Term, Term)) {
    const Term are_texts = a.is_text && b.is_text;
    if (are_texts.is_false()) return are_texts;
    if (b.text.sort() != Sort::String) {
      context_.unknowns.insert(kSearchedText);
      return are_texts && terms_.variable(Sort::Bool);
    }
    const auto ask = [&](Term text) { return relation(text, b.text); };
    return are_texts && about_text(a.text, place_of_subject(node), ask);
  };
  switch (node.op) {
    case Op::Truth: return a.is_true();
    case Op::Has: return a.is_present();
    case Op::Equal: return are_alike(context_, a, b, Likeness::Equal);
    case Op::NotEqual: return are_unequal(context_, a, b);
    case Op::Less: return are_ordered(context_, a, b, false);
    case Op::LessEqual: return are_ordered(context_, a, b, true);
    case Op::Greater: return are_ordered(context_, b, a, false);
    case Op::GreaterEqual: return are_ordered(context_, b, a, true);
    case Op::In: return is_among(context_, a, b);
    case Op::Contains: return on_texts(contains) || is_among(context_, b, a);
    case Op::StartsWith: return on_texts(starts_with);
    case Op::EndsWith: return on_texts(ends_with);
    case Op::Not: return !a.is_true();
    case Op::And: return a.is_true() && b.is_true();
    case Op::Or: return a.is_true() || b.is_true();
    case Op::Iff: return equal(a.is_true(), b.is_true());
    default: throw InternalError("the solver was asked to apply an operator that reads rows");
  }
}

/// Notes that the monitor might round the result.
Term Operators::exactly(Term result) {
  if (result.sort() == Sort::Real || (may_overflow_ && !result.is_constant())) {
    context_.assumptions.insert("arithmetic is exact, with no rounding or overflow");
  }
  return result;
}

Symbolic Operators::arithmetic(logic::Op op, const Symbolic& a, const Symbolic& b) {
  using logic::Op;
  const Term x = a.number;
  const Term y = b.number;
  const auto number = Symbolic::of_number;
  switch (op) {
    case Op::Negate: return number(-x);
    case Op::Add: return number(exactly(x + y));
    case Op::Subtract: return number(exactly(x - y));
    case Op::Multiply: return number(exactly(x * y));
    case Op::Divide: return number(exactly(x / y)).only_if(!is_zero(y));
    case Op::Remainder: {
      const Term size = magnitude_of(x);
      const Term rest = size - magnitude_of(y) * floor_of(size / magnitude_of(y));
      return number(exactly(ite(is_negative(x), -rest, rest))).only_if(!is_zero(y));
    }
    case Op::Abs: return number(magnitude_of(x));
    case Op::Min: return number(ite(at_most(x, y), x, y));
    case Op::Max: return number(ite(at_most(x, y), y, x));
    case Op::Sqrt: return number(root_of(x)).only_if(!is_negative(x));
    case Op::Floor: return number(floor_of(x));
    default: return number(-floor_of(-x));
  }
}

Term Operators::root_of(Term square, std::span<const Term> sides) {
  if (square.is_constant()) {
    const auto near = static_cast<double>(square->number.approximately());
    return terms_.number(rounded(std::sqrt(std::max(near, 0.0))));
  }
  const auto [entry, is_new] = roots_.try_emplace(square.id());
  if (!is_new) return entry->second;
  const Term root = entry->second = exactly(terms_.variable(Sort::Real));
  terms_.constrain(root, !is_negative(root));
  if (sides.empty()) {
    terms_.constrain(root, is_negative(square) || equal(root * root, square));
    return root;
  }
  // Z3 can lose its way among squares. A distance along one axis needs none.
  Term total = terms_.integer(0);
  for (const Term side : sides) total = total + magnitude_of(side);
  terms_.constrain(root, at_most(root, total));
  std::vector<Term> axes;
  for (const Term side : sides) {
    terms_.constrain(root, at_most(magnitude_of(side), root));
    axes.push_back(equal(magnitude_of(side), total));
  }
  // With a choice of axes for each pair of points, even that is hard.
  std::vector<Term> along_first{equal(root, magnitude_of(sides.front()))};
  for (const Term side : sides.subspan(1)) along_first.push_back(is_zero(side));
  terms_.ease(root, terms_.all(along_first), equal(root * root, square));
  context_.wishes.push_back({Wish::Rank::Kind, root, {terms_.all(along_first), terms_.any(axes)}});
  return root;
}

Symbolic Operators::power(const logic::Node& node, std::span<const Symbolic> operands) {
  constexpr Int128 kHighest = 16;
  const Symbolic& base = operands[0];
  const Term exponent = operands[1].number;
  const Term are_numbers = base.is_number && operands[1].is_number;
  if (exponent.is_constant() && exponent->number == Rational{1, 2}) {
    return arithmetic(logic::Op::Sqrt, base, base).only_if(are_numbers);
  }
  const Int128 times = exponent->number.numerator;
  if (!exponent.is_constant() || !exponent->number.is_whole() || times > kHighest ||
      times < -kHighest) {
    return unknowns_.apply(node, operands);
  }
  Term result = terms_.integer(1);
  for (Int128 i = 0; i < std::max(times, -times); ++i) result = exactly(result * base.number);
  if (times >= 0) return Symbolic::of_number(result).only_if(are_numbers);
  return Symbolic::of_number(exactly(terms_.integer(1) / result))
      .only_if(are_numbers && !is_zero(base.number));
}

Symbolic Operators::distance(const Symbolic& p, const Symbolic* q) {
  // Both ways round share one root.
  if (q != nullptr && q->length.id() < p.length.id()) return distance(*q, &p);
  const Symbolic origin = Symbolic::of_number(terms_.integer(0));
  std::vector<Term> needs{q == nullptr ? p.is_list
                                       : p.is_list && q->is_list && equal(p.length, q->length)};
  std::vector<Term> sides;
  Term square = origin.number;
  for (std::size_t i = 0; i < p.items.size() && (q == nullptr || i < q->items.size()); ++i) {
    const Symbolic& other = q == nullptr ? origin : q->items[i];
    needs.push_back(implies(p.has_item(i), p.items[i].is_number && other.is_number));
    sides.push_back(ite(p.has_item(i), p.items[i].number - other.number, origin.number));
    square = square + sides.back() * sides.back();
  }
  return Symbolic::of_number(root_of(square, sides)).only_if(terms_.all(needs));
}

/// See Note [Samples].
Term Operators::about_code(Term code, const Place& place, const std::function<Term(Term)>& ask) {
  context_.unknowns.insert(kSearchedText);
  const Term answer = terms_.variable(ask(terms_.text("")).sort());
  std::vector<Term> cases;
  for (const std::string& one : texts_to_try(place)) {
    cases.push_back(equal(code, context_.codes.code_of(terms_, one)));
    terms_.constrain(answer, implies(cases.back(), equal(answer, ask(terms_.text(one)))));
  }
  context_.wishes.push_back({Wish::Rank::Real, answer, {terms_.any(cases)}});
  return answer;
}

/// Z3 builds a string by the character, and all but hangs on a long one. So where long ones matter,
/// it is first offered texts whose answers are known.
Term Operators::about_text(Term text, const Place& place, const std::function<Term(Term)>& ask) {
  constexpr double kLongText = 24;
  if (text.sort() != Sort::String) return about_code(text, place, ask);
  const Term exact = ask(text);
  if (exact.is_constant() || place.lengths.empty() || *place.lengths.rbegin() <= kLongText) {
    return exact;
  }
  const auto [entry, is_new] = stand_ins_.try_emplace(exact.id());
  if (!is_new) return entry->second;
  const Term answer = entry->second = terms_.variable(exact.sort());
  std::vector<Term> cases;
  for (const std::string& one : texts_to_try(place)) {
    cases.push_back(equal(text, terms_.text(one)) && equal(answer, ask(terms_.text(one))));
  }
  terms_.ease(answer, terms_.any(cases), equal(answer, exact));
  context_.wishes.push_back({Wish::Rank::Kind, answer, {terms_.any(cases)}});
  return answer;
}

Symbolic Operators::length(const Symbolic& a, const Place& place) {
  Term size = a.length;
  if (!a.is_text.is_false()) {
    const Term characters = about_text(a.text, place, length_of);
    size = a.is_list.is_false() ? characters : ite(a.is_list, a.length, characters);
  }
  return Symbolic::of_number(size).only_if(a.is_list || a.is_text);
}

}  // namespace vigil::solver

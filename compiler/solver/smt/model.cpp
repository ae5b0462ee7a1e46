#include "vigil/solver/smt/model.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace vigil::solver {

Rational rounded(long double number) {
  constexpr long double kLargest = 1e36L;
  const auto near = static_cast<double>(std::clamp(number, -kLargest, kLargest));
  return Rational::spelling(near).value_or(Rational{});
}

Term Model::constant(Term term) const {
  Terms& terms = term.terms();
  if (term.sort() == Sort::Bool) return terms.boolean(holds(term));
  return term.sort() == Sort::String ? terms.text(text(term)) : terms.number(number(term));
}

const Model::Scalar& Model::value(Term term) const {
  // A term may be as deep as the trace is long, many times over.
  std::vector<Term> waiting{term};
  while (!waiting.empty()) {
    const Term next = waiting.back();
    const std::size_t before = waiting.size();
    if (!worked_out_.contains(next.id())) {
      for (const Term operand : next->operands) {
        if (!worked_out_.contains(operand.id())) waiting.push_back(operand);
      }
      if (waiting.size() > before) continue;
      worked_out_[next.id()] = work_out(next);
    }
    waiting.pop_back();
  }
  return worked_out_.at(term.id());
}

Model::Scalar Model::work_out(Term term) const {
  using Op = TermNode::Op;
  const auto operand = [&](std::size_t i) -> const Scalar& {
    return worked_out_.at(term->operands[i].id());
  };
  const auto truth = [](bool holds) { return Scalar{{holds ? 1 : 0}}; };
  const auto is_set = [&](Term part) { return worked_out_.at(part.id()).number.numerator != 0; };
  const auto near = [&](std::size_t i) { return operand(i).number.approximately(); };
  const auto exact_else = [](std::optional<Rational> exact, long double otherwise) {
    return Scalar{exact ? *exact : rounded(otherwise)};
  };
  const auto text_at = [&](std::size_t i) { return term.terms().text(operand(i).text); };

  switch (term->op) {
    case Op::Constant: return {term->number, term->text};
    case Op::Variable: return has_value(term) ? given_.at(term.id()) : Scalar{};
    case Op::Not: return truth(!is_set(term->operands[0]));
    case Op::And: return truth(std::ranges::all_of(term->operands, is_set));
    case Op::Or: return truth(std::ranges::any_of(term->operands, is_set));
    case Op::Ite: return operand(is_set(term->operands[0]) ? 1 : 2);
    case Op::Equal:
      return truth(operand(0).number == operand(1).number && operand(0).text == operand(1).text);
    case Op::AtMost: {
      if (term->operands[0].sort() == Sort::String) {
        return truth(operand(0).text <= operand(1).text);
      }
      const auto gap = difference(operand(0).number, operand(1).number);
      return truth(gap ? gap->numerator <= 0 : near(0) <= near(1));
    }
    case Op::Add: return exact_else(sum(operand(0).number, operand(1).number), near(0) + near(1));
    case Op::Multiply:
      return exact_else(product(operand(0).number, operand(1).number), near(0) * near(1));
    case Op::Divide:
      if (operand(1).number.numerator == 0) return {};
      return exact_else(quotient(operand(0).number, operand(1).number), near(0) / near(1));
    case Op::Floor: return {{operand(0).number.floor()}};
    case Op::ToReal: return operand(0);
    case Op::Length: return {length_of(text_at(0))->number};
    case Op::Contains: return {contains(text_at(0), text_at(1))->number};
    case Op::StartsWith: return {starts_with(text_at(0), text_at(1))->number};
    case Op::EndsWith: return {ends_with(text_at(0), text_at(1))->number};
    case Op::IsPlain: return {is_plain(text_at(0))->number};
  }
  return {};
}

}  // namespace vigil::solver

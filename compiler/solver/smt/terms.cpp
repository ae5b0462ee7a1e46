#include "vigil/solver/smt/terms.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <utility>

namespace vigil::solver {
namespace {

using TermOp = TermNode::Op;

Term compound(TermOp op, Sort sort, std::vector<Term> operands) {
  Terms& terms = operands.front().terms();
  return terms.intern({op, sort, std::move(operands)});
}

Term real_constant(Terms& terms, Rational number) {
  return terms.intern({TermOp::Constant, Sort::Real, {}, number});
}

Term as_real(Term a) {
  if (a.sort() != Sort::Int) return a;
  return a.is_constant() ? real_constant(a.terms(), a->number)
                         : compound(TermOp::ToReal, Sort::Real, {a});
}

void give_one_sort(Term& a, Term& b) {
  if (a.sort() == b.sort()) return;
  a = as_real(a);
  b = as_real(b);
}

bool are_constants(Term a, Term b) { return a.is_constant() && b.is_constant(); }
bool is_the_number(Term a, Int128 number) {
  return a.is_constant() && a->number == Rational{number};
}
bool precedes_by_id(Term a, Term b) { return a.id() < b.id(); }

Term text_test(TermOp op, Term text, Term part, bool if_constants) {
  if (text == part) return text.terms().boolean(true);
  return are_constants(text, part) ? text.terms().boolean(if_constants)
                                   : compound(op, Sort::Bool, {text, part});
}

}  // namespace

std::size_t Terms::Sameness::operator()(const TermNode* node) const {
  constexpr std::size_t kOdd = 0x9E3779B97F4A7C15;
  std::size_t hash = static_cast<std::size_t>(node->op) + std::hash<std::string>{}(node->text);
  hash = hash * kOdd + static_cast<std::size_t>(node->number.numerator);
  hash = hash * kOdd + static_cast<std::size_t>(node->number.denominator);
  for (const Term operand : node->operands) hash = hash * kOdd + operand.id();
  return hash;
}

bool Terms::Sameness::operator()(const TermNode* a, const TermNode* b) const {
  return a->op == b->op && a->sort == b->sort && a->operands == b->operands &&
         a->number == b->number && a->text == b->text;
}

Terms::Terms(Budget budget)
    : budget_(std::move(budget)),
      false_(intern({TermOp::Constant, Sort::Bool, {}, {0}})),
      true_(intern({TermOp::Constant, Sort::Bool, {}, {1}})) {}

Term Terms::intern(TermNode node) {
  constexpr std::uint32_t kBetweenLooks = 4096;
  if (++requests_ % kBetweenLooks == 0) budget_.heed();
  if (const auto found = known_.find(&node); found != known_.end()) return Term(*found);
  node.owner = this;
  node.id = static_cast<std::uint32_t>(nodes_.size());
  return Term(*known_.insert(&nodes_.emplace_back(std::move(node))).first);
}

Term Terms::integer(Int128 number) { return intern({TermOp::Constant, Sort::Int, {}, {number}}); }

Term Terms::number(Rational number) {
  return number.is_whole() ? integer(number.numerator) : real_constant(*this, number);
}

Term Terms::text(std::string_view text) {
  return intern({TermOp::Constant, Sort::String, {}, {}, std::string(text)});
}

Term Terms::variable(Sort sort) { return intern({TermOp::Variable, sort, {}, {nodes_.size()}}); }

void Terms::constrain(Term variable, Term axiom) {
  if (!axiom.is_true()) nodes_[variable.id()].axioms.push_back(axiom);
}

void Terms::ease(Term variable, Term shortcut, Term hard_axiom) {
  nodes_[variable.id()].shortcut = shortcut;
  nodes_[variable.id()].hard_axiom = hard_axiom;
}

Term Terms::junction(TermOp op, std::span<const Term> parts) {
  const Term decisive = boolean(op == TermOp::Or);
  std::vector<Term> kept;
  for (const Term part : parts) {
    if (part == decisive) return decisive;
    if (!part.is_constant()) kept.push_back(part);
  }
  std::ranges::sort(kept, precedes_by_id);
  kept.erase(std::ranges::unique(kept).begin(), kept.end());
  for (const Term part : kept) {
    if (part->op == TermOp::Not &&
        std::ranges::binary_search(kept, part->operands[0], precedes_by_id)) {
      return decisive;
    }
  }
  if (kept.size() < 2) return kept.empty() ? !decisive : kept.front();
  return compound(op, Sort::Bool, std::move(kept));
}

Term Terms::all(std::span<const Term> parts) { return junction(TermOp::And, parts); }
Term Terms::any(std::span<const Term> parts) { return junction(TermOp::Or, parts); }

Term Terms::sum(std::span<const Term> parts) {
  Term total = integer(0);
  for (const Term part : parts) total = total + part;
  return total;
}

Term Terms::count(std::span<const Term> truths) {
  Term total = integer(0);
  for (const Term truth : truths) total = total + ite(truth, integer(1), integer(0));
  return total;
}

Term operator!(Term a) {
  if (a.is_constant()) return a.terms().boolean(a.is_false());
  return a->op == TermOp::Not ? a->operands[0] : compound(TermOp::Not, Sort::Bool, {a});
}

Term operator&&(Term a, Term b) { return a.terms().all(std::array{a, b}); }
Term operator||(Term a, Term b) { return a.terms().any(std::array{a, b}); }
Term implies(Term a, Term b) { return !a || b; }

Term ite(Term condition, Term a, Term b) {
  if (condition.is_constant() || a == b) return condition.is_true() ? a : b;
  if (a.sort() == Sort::Bool) {
    if (a.is_constant()) return a.is_true() ? condition || b : !condition && b;
    if (b.is_constant()) return b.is_true() ? !condition || a : condition && a;
  }
  give_one_sort(a, b);
  return compound(TermOp::Ite, a.sort(), {condition, a, b});
}

Term equal(Term a, Term b) {
  give_one_sort(a, b);
  if (a == b || are_constants(a, b)) return a.terms().boolean(a == b);
  if (b.id() < a.id()) std::swap(a, b);
  if (a.sort() == Sort::Bool && a.is_constant()) return a.is_true() ? b : !b;
  return compound(TermOp::Equal, Sort::Bool, {a, b});
}

Term at_most(Term a, Term b) {
  give_one_sort(a, b);
  if (a == b) return a.terms().boolean(true);
  if (are_constants(a, b)) {
    if (a.sort() == Sort::String) return a.terms().boolean(a->text <= b->text);
    if (const auto gap = difference(a->number, b->number)) {
      return a.terms().boolean(gap->numerator <= 0);
    }
  }
  return compound(TermOp::AtMost, Sort::Bool, {a, b});
}

Term less(Term a, Term b) {
  return !at_most(b, a);
}  // NOLINT(readability-suspicious-call-argument)

Term operator+(Term a, Term b) {
  if (is_the_number(a, 0)) return b;
  if (is_the_number(b, 0)) return a;
  if (are_constants(a, b)) {
    if (const auto total = sum(a->number, b->number)) return a.terms().number(*total);
  }
  give_one_sort(a, b);
  return compound(TermOp::Add, a.sort(), {a, b});
}

Term operator-(Term a) { return a.terms().integer(-1) * a; }
Term operator-(Term a, Term b) { return a == b ? a.terms().integer(0) : a + -b; }

Term operator*(Term a, Term b) {
  if (is_the_number(a, 1) || is_the_number(b, 0)) return b;
  if (is_the_number(b, 1) || is_the_number(a, 0)) return a;
  if (are_constants(a, b)) {
    if (const auto total = product(a->number, b->number)) return a.terms().number(*total);
  }
  give_one_sort(a, b);
  return compound(TermOp::Multiply, a.sort(), {a, b});
}

Term operator/(Term a, Term b) {
  if (b.is_constant()) {
    const auto inverse = quotient({1}, b->number);
    return a * a.terms().number(inverse.value_or(Rational{}));
  }
  return compound(TermOp::Divide, Sort::Real, {as_real(a), as_real(b)});
}

Term floor_of(Term a) {
  if (a.sort() == Sort::Int) return a;
  if (a->op == TermOp::ToReal) return a->operands[0];
  return a.is_constant() ? a.terms().integer(a->number.floor())
                         : compound(TermOp::Floor, Sort::Int, {a});
}

Term is_multiple(Term a, Rational step) {
  const Term steps = a / a.terms().number(step);
  return equal(floor_of(steps), steps);
}

Term length_of(Term text) {
  if (!text.is_constant()) return compound(TermOp::Length, Sort::Int, {text});
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
  return text.terms().integer(std::ranges::count_if(text->text, starts_character));
}

Term contains(Term text, Term part) {
  return text_test(TermOp::Contains, text, part, text->text.find(part->text) != std::string::npos);
}

Term starts_with(Term text, Term prefix) {
  return text_test(TermOp::StartsWith, text, prefix, text->text.starts_with(prefix->text));
}

Term ends_with(Term text, Term suffix) {
  return text_test(TermOp::EndsWith, text, suffix, text->text.ends_with(suffix->text));
}

Term is_plain(Term text) {
  if (!text.is_constant()) return compound(TermOp::IsPlain, Sort::Bool, {text});
  const auto is_letter = [](char c) { return 'a' <= c && c <= 'z'; };
  return text.terms().boolean(std::ranges::all_of(text->text, is_letter));
}

}  // namespace vigil::solver

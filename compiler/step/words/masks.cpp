#include "vigil/step/words/masks.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/walk.h"
#include "vigil/step/lower/predicates.h"

namespace vigil::step {
namespace {

using TermOp = automata::Term::Op;
using logic::NodeId;

Expr agree(Expr a, Expr b) {
  return mask_of(Expr::Op::Not, mask_of(Expr::Op::Xor, std::move(a), std::move(b)));
}

std::optional<logic::Literal> literal_of(const logic::Spec& spec, NodeId id) {
  const auto& detail = spec.graph[id].detail;
  if (const auto* literal = std::get_if<logic::Literal>(&detail)) return *literal;
  const auto* constant = std::get_if<logic::ConstantId>(&detail);
  if (constant == nullptr) return std::nullopt;
  return std::get<logic::Literal>(spec.constants[logic::index(*constant)].value);
}

/// The operator that gives the same with its operands swapped.
std::optional<logic::Op> mirrored(logic::Op op) {
  switch (op) {
    case logic::Op::Equal:
    case logic::Op::NotEqual: return op;
    case logic::Op::Less: return logic::Op::Greater;
    case logic::Op::LessEqual: return logic::Op::GreaterEqual;
    case logic::Op::Greater: return logic::Op::Less;
    case logic::Op::GreaterEqual: return logic::Op::LessEqual;
    default: return std::nullopt;
  }
}

std::optional<Sieve> sieve_of(const logic::Spec& spec, logic::Op op, NodeId left, NodeId right) {
  const auto* field = std::get_if<logic::FieldId>(&spec.graph[left].detail);
  std::optional<logic::Literal> literal = literal_of(spec, right);
  if (field == nullptr || !literal) return std::nullopt;
  const bool on_text =
      spec.graph[left].kind == logic::Kind::Text && spec.graph[right].kind == logic::Kind::Text;
  return Sieve{logic::index(*field), builtin_for(op, on_text), std::move(literal)};
}

/// As a mask, with Program::sieves not yet touched, so that a predicate that fails adds none.
struct Sifter {
  const logic::Spec& spec;
  std::vector<Sieve> sieves = {};
  std::size_t parts = 0;

  std::optional<Expr> use(std::optional<Sieve> sieve) {
    if (!sieve) return std::nullopt;
    sieves.push_back(std::move(*sieve));
    return leaf(Expr::Op::Sifted, Type::Mask, sieves.size() - 1);
  }

  std::optional<Expr> compare(logic::Op op, NodeId left, NodeId right) {
    if (auto sieve = sieve_of(spec, op, left, right)) return use(std::move(sieve));
    const std::optional<logic::Op> swapped = mirrored(op);
    return swapped ? use(sieve_of(spec, *swapped, right, left)) : std::nullopt;
  }

  std::optional<Expr> is_among(NodeId value, const logic::Node& list) {
    if (list.op != logic::Op::List) return std::nullopt;
    Expr any = no_rows();
    for (const NodeId item : list.operands) {
      std::optional<Expr> same = compare(logic::Op::Equal, value, item);
      if (!same) return std::nullopt;
      any = mask_of(Expr::Op::Or, std::move(any), std::move(*same));
    }
    return any;
  }

  std::optional<Expr> connect(const logic::Node& node) {
    std::optional<Expr> a = of(node.operands[0]);
    if (!a) return a;
    if (node.op == logic::Op::Not) return mask_of(Expr::Op::Not, std::move(*a));
    std::optional<Expr> b = of(node.operands[1]);
    if (!b) return b;
    if (node.op == logic::Op::Iff) return agree(std::move(*a), std::move(*b));
    return mask_of(node.op == logic::Op::And ? Expr::Op::And : Expr::Op::Or, std::move(*a),
                   std::move(*b));
  }

  std::optional<Expr> of(NodeId id) {
    // Nodes share their parts, and expressions do not.
    constexpr std::size_t kMostParts = 64;
    if (++parts > kMostParts || sieves.size() > kMostParts) return std::nullopt;
    const logic::Node& node = spec.graph[id];
    switch (node.op) {
      case logic::Op::Not:
      case logic::Op::And:
      case logic::Op::Or:
      case logic::Op::Iff: return connect(node);
      case logic::Op::Truth:
      case logic::Op::Has: {
        const auto* field = std::get_if<logic::FieldId>(&spec.graph[node.operands[0]].detail);
        if (field == nullptr) return std::nullopt;
        return use(Sieve{logic::index(*field), builtin_for(node.op, false)});
      }
      case logic::Op::In: return is_among(node.operands[0], spec.graph[node.operands[1]]);
      default: break;
    }
    if (!mirrored(node.op)) return std::nullopt;
    return compare(node.op, node.operands[0], node.operands[1]);
  }
};

void number_sieves(Expr& mask, const std::vector<Sieve>& sieves, Program& program) {
  if (mask.op == Expr::Op::Sifted) mask = sifted(sieves[mask.id], program);
  for (Expr& operand : mask.operands) number_sieves(operand, sieves, program);
}

}  // namespace

Expr sifted(Sieve sieve, Program& program) {
  const auto position =
      static_cast<std::size_t>(std::ranges::find(program.sieves, sieve) - program.sieves.begin());
  if (position == program.sieves.size()) program.sieves.push_back(std::move(sieve));
  return leaf(Expr::Op::Sifted, Type::Mask, position);
}

std::optional<Expr> sifted(const logic::Spec& spec, NodeId predicate, Program& program) {
  Sifter sifter{spec};
  std::optional<Expr> mask = sifter.of(predicate);
  if (mask) number_sieves(*mask, sifter.sieves, program);
  return mask;
}

Expr Masks::of(const automata::Term& term, const Machine& machine, const Expr* in_second) const {
  if (term.op == TermOp::Wire) return wires_[term.value];
  if (term.op == TermOp::At && in_second != nullptr) {
    return term.value == 1 ? *in_second : mask_of(Expr::Op::Not, *in_second);
  }
  if (!has_part(term, TermOp::Wire) && (in_second == nullptr || !has_part(term, TermOp::At))) {
    return mask_of(Expr::Op::Spread, edges_.lower(term, machine));
  }
  const auto part = [&](std::size_t i) { return of(term.operands[i], machine, in_second); };
  switch (term.op) {
    case TermOp::Not: return mask_of(Expr::Op::Not, part(0));
    case TermOp::And: return mask_of(Expr::Op::And, part(0), part(1));
    case TermOp::Or: return mask_of(Expr::Op::Or, part(0), part(1));
    case TermOp::Equal: return agree(part(0), part(1));
    default:
      return mask_of(Expr::Op::Or, mask_of(Expr::Op::And, part(0), part(1)),
                     mask_of(Expr::Op::And, mask_of(Expr::Op::Not, part(0)), part(2)));
  }
}

}  // namespace vigil::step

// Lowers predicates and terms to masks. See Note [Word code].
#pragma once

#include <optional>
#include <vector>

#include "vigil/step/lower/build.h"
#include "vigil/step/lower/edges.h"

namespace vigil::step {

inline Expr mask_of(Expr::Op op, Expr operand) { return apply(op, Type::Mask, std::move(operand)); }
inline Expr mask_of(Expr::Op op, Expr a, Expr b) {
  return apply(op, Type::Mask, std::move(a), std::move(b));
}
inline Expr no_rows() { return integer(Type::Mask, 0); }
inline Expr below(Expr position) { return mask_of(Expr::Op::Below, std::move(position)); }
inline Expr from(Expr position) { return mask_of(Expr::Op::Not, below(std::move(position))); }
inline Expr bit(Expr mask, Expr position) {
  return apply(Expr::Op::Bit, Type::Bool, std::move(mask), std::move(position));
}
inline Expr rows_in_word() { return leaf(Expr::Op::Rows, Type::Count); }
inline Statement move_to(Expr position) {
  return {Assign{leaf(Expr::Op::Position, Type::Count), std::move(position)}};
}

/// The rows that pass a sieve, which is added to the program's unless it is there.
Expr sifted(Sieve sieve, Program& program);

/// The mask of a predicate that is made of sieves by connectives; none for any other.
std::optional<Expr> sifted(const logic::Spec& spec, logic::NodeId predicate, Program& program);

/// The masks of a network's wires.
class Masks {
 public:
  Masks(const automata::Network& network, const Edges& edges)
      : edges_(edges), wires_(network.wires.size()) {}

  Expr& operator[](automata::WireId wire) { return wires_[automata::index(wire)]; }

  /// What reads no wire is read as a scalar, once for all rows. But for a latch, `in_second` has
  /// the rows on which it is in its second location.
  [[nodiscard]] Expr of(const automata::Term& term, const Machine& machine = {},
                        const Expr* in_second = nullptr) const;

 private:
  const Edges& edges_;
  std::vector<Expr> wires_;
};

}  // namespace vigil::step

// The meaning of each operator on symbolic values. reference/expressions.cpp has it for real ones.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "vigil/solver/values/context.h"
#include "vigil/solver/values/unknowns.h"

namespace vigil::solver {

class Operators {
 public:
  explicit Operators(ValueContext& context);

  /// As SymbolicTrace::apply.
  Symbolic apply(const logic::Node& node, std::span<const Symbolic> operands);

 private:
  Term test(const logic::Node& node, const Symbolic& a, const Symbolic& b);
  Symbolic arithmetic(logic::Op op, const Symbolic& a, const Symbolic& b);
  Symbolic power(const logic::Node& node, std::span<const Symbolic> operands);
  Symbolic distance(const Symbolic& p, const Symbolic* q);
  Symbolic length(const Symbolic& a, const Place& place);
  Term about_code(Term code, const Place& place, const std::function<Term(Term)>& ask);
  Term about_text(Term text, const Place& place, const std::function<Term(Term)>& ask);
  [[nodiscard]] const Place& place_of_subject(const logic::Node& node) const;
  /// `sides` are the numbers whose squares add up to it, if it is such a sum.
  Term root_of(Term square, std::span<const Term> sides = {});
  Term exactly(Term result);

  ValueContext& context_;
  Terms& terms_;
  Unknowns unknowns_;
  std::map<std::uint32_t, Term> roots_;
  std::map<std::uint32_t, Term> stand_ins_;
  bool may_overflow_ = false;
};

}  // namespace vigil::solver

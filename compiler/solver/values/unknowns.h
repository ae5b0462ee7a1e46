// Operators that Z3 is not taught: functions, regular expressions, `lower`, `number` and `pow`.
//
// Note [Samples]. Such an operator is uninterpreted: all that is known is that equal arguments give
// equal results. So "there is no trace" stays true, but a model is seldom a real trace. Therefore
// the real code is also run on some likely arguments. What it gives is stated as fact, and a tidy
// model keeps to those arguments where it can.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "vigil/solver/values/context.h"

namespace vigil::solver {

class Unknowns {
 public:
  explicit Unknowns(ValueContext& context) : context_(context) {}

  /// Requires a Call, Matches, Extract, Lower, Number or Pow, with all its operands.
  Symbolic apply(const logic::Node& node, std::span<const Symbolic> operands);

 private:
  struct Fact {
    std::vector<Symbolic> arguments;
    Symbolic result;
  };

  Symbolic uninterpreted(const logic::Node& node, const std::string& name,
                         std::span<const Symbolic> arguments);
  const std::vector<Fact>& samples_of(const logic::Node& node);
  void sample_function(const logic::Node& node, std::vector<Fact>& samples);

  ValueContext& context_;
  std::map<std::string, std::vector<Fact>> uses_;
  std::map<logic::Node, std::vector<Fact>> samples_;
};

/// As a constant. A text is copied.
Symbolic symbolic_of(Terms& terms, Value value);

}  // namespace vigil::solver

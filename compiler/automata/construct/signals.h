// Formulas that do not look ahead, whose truth on a row is known on that row.
#pragma once

#include <map>

#include "vigil/automata/construct/builder.h"

namespace vigil::automata {

class Signals {
 public:
  explicit Signals(Builder& builder) : builder_(builder) {}

  /// Adds the stages that the formula needs, the first time that it is asked for.
  Term operator()(logic::NodeId formula);

 private:
  Term build(logic::NodeId formula);

  Builder& builder_;
  std::map<logic::NodeId, Term> built_;
};

}  // namespace vigil::automata

// Formulas that do not look ahead, whose truth on a row is known on that row.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "vigil/automata/construct/builder.h"

namespace vigil::automata {

class Common;

class Signals {
 public:
  /// Imports what `common` has. For that, the network must already say whether it has keys.
  explicit Signals(Builder& builder, Common* common = nullptr)
      : builder_(builder), common_(common) {}

  /// Adds the stages that the formula needs, the first time that it is asked for.
  Term operator()(logic::NodeId formula);
  /// Adds the stages of the past formulas that the value's windows count.
  void feed(logic::NodeId value);

 private:
  Term build(logic::NodeId formula);
  /// Returns the output of the last.
  Term add(std::vector<Automaton> automata);

  Builder& builder_;
  Common* common_;
  std::map<logic::NodeId, Term> built_;
  std::set<logic::NodeId> fed_;
};

}  // namespace vigil::automata

// Lowers what is worked out from one row's fields, with the state that `prev` and `hold` need.
#pragma once

#include <map>

#include "vigil/logic/spec.h"
#include "vigil/step/program.h"

namespace vigil::step {

class Predicates {
 public:
  Predicates(const logic::Spec& spec, Program& program, Unit& unit)
      : spec_(spec), program_(program), unit_(unit) {}

  /// Appends what the formula needs to the unit's `step`, and returns its truth.
  Expr lower(logic::NodeId formula);

  /// Appends the statements that remember this row for the next. Call it last.
  void remember_row();

 private:
  Expr value(logic::NodeId id);
  Expr build(logic::NodeId id);
  Expr literal(const logic::Literal& value);
  Expr field(logic::FieldId id);
  Expr previous(logic::NodeId id);
  Expr list(const logic::Node& node);
  Expr is_one_of(const Expr& item, const logic::Node& choices);

  const logic::Spec& spec_;
  Program& program_;
  Unit& unit_;
  std::map<logic::NodeId, Expr> lowered_;
  std::map<logic::NodeId, Assign> updates_;
};

}  // namespace vigil::step

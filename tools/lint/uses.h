// What a requirement reads and calls.
#pragma once

#include <set>

#include "vigil/logic/spec.h"

namespace vigil::lint {

struct Uses {
  std::set<logic::FieldId> fields;
  std::set<logic::IntervalId> intervals;
  /// The bounds within which it asks for another row, and so may keep rows close together.
  std::set<logic::IntervalId> paces;
  std::set<double> numbers;  ///< Of the expressions that are constant.
  bool accumulates = false;  ///< It does arithmetic across rows, so a value may take many to reach.
  bool tests_presence = false;  ///< It has `has`, so a missing value is no oversight.
  bool has_unknowns = false;    ///< A function or a regular expression.
  bool lacks_code = false;      ///< A function that cannot be called.
};

Uses uses_of(const logic::Spec& spec, const logic::Property& property);

}  // namespace vigil::lint

// Comparisons of symbolic values, and choices between them.
#pragma once

#include "vigil/solver/values/context.h"

namespace vigil::solver {

enum class Likeness : std::uint8_t {
  Equal,  ///< `==`: true is 1, and a missing value equals nothing.
  Same,   ///< Likewise, but two missing values are the same.
  Exact,  ///< As Same, but true is not 1.
};

Term are_alike(ValueContext& context, const Symbolic& a, const Symbolic& b, Likeness likeness);
Term are_unequal(ValueContext& context, const Symbolic& a, const Symbolic& b);
/// `a < b`, or `a <= b`.
Term are_ordered(ValueContext& context, const Symbolic& a, const Symbolic& b, bool or_equal);
Term is_among(ValueContext& context, const Symbolic& item, const Symbolic& list);

Symbolic choose_value(ValueContext& context, Term condition, const Symbolic& a, const Symbolic& b);
Symbolic item_of(ValueContext& context, const Symbolic& list, const Symbolic& position);
Symbolic member_of(const Symbolic& record, const std::string& name);

}  // namespace vigil::solver

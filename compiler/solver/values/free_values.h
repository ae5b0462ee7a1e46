// Values that may be anything that their type allows.
#pragma once

#include <vector>

#include "vigil/solver/values/context.h"

namespace vigil::solver {

struct FreeValue {
  Symbolic value;
  std::vector<Term> variables;
  Term is_complete;  ///< Neither it nor any of its parts is missing.
};

/// With all its variables at their defaults, it is a plain value of the type. It adds wishes for a
/// value that is plain, and like the one `before` it, if any.
FreeValue free_cell(ValueContext& context, const trace::FieldRequest& request, const Place& place,
                    const Symbolic* before);

/// A value that is no part of the trace, so that nothing is wished of it.
FreeValue free_value(ValueContext& context, logic::Kind kind, const Place& place);

}  // namespace vigil::solver

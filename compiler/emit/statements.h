// Prints step IR's functions as C++.
#pragma once

#include <string>
#include <vector>

#include "vigil/emit/budget.h"
#include "vigil/emit/expressions.h"
#include "vigil/emit/text.h"

namespace vigil::emit {

/// The statements of a member function, a line each. `rooms` is empty if queues are on the heap.
/// Locals take names that are not in `taken`.
std::string print_body(Scope scope, const step::Function& function, const std::vector<Room>& rooms,
                       Names taken);

/// The body of a function that only returns this.
std::string print_return(const Scope& scope, const step::Expr& value);

/// The type of a local or a column.
std::string scalar_type(step::Type type);

/// Whether a full queue stops the property, so that its functions must check for that.
bool may_stop(const step::Unit& unit, const std::vector<Room>& rooms);

}  // namespace vigil::emit

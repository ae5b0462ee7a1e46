// The declarations of code from outside the specification.
#pragma once

#include <string>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/spec.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

/// A faulty declaration is added to `diagnostics`, and left out.
std::vector<logic::Function> read_externs(const syntax::File& file,
                                          std::vector<Diagnostic>& diagnostics);

/// Whether the language has a function of this name. It is defined with them, in calls.cpp.
bool is_builtin(const std::string& name);

/// The error for Python that the user has not allowed.
Diagnostic python_is_off(Span span);

}  // namespace vigil::check

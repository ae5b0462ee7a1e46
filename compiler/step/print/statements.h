// The text of step IR's functions.
#pragma once

#include <string>

#include "vigil/step/print/expressions.h"

namespace vigil::step::print {

/// `heading { ... }`, indented to stand within a unit. Sets the scope's locals.
std::string function_text(Scope& scope, const std::string& heading, const Function& function);

}  // namespace vigil::step::print

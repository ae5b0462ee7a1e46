// Writes a first specification for a trace.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "vigil/inspect/inspect.h"

namespace vigil::inspect {

/// It declares the layout, the clock and the first fields, and has a property that holds on the
/// rows that were read. It is safe to print, and empty if no field will serve.
std::string starter_spec(const Inspection& inspection, const Options& options);

/// How a specification names the field, if it can.
std::optional<std::string> field_spelling(const std::string& name);
/// Requires text that is safe to print.
std::string string_literal(std::string_view text);

}  // namespace vigil::inspect

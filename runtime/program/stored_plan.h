// A plan as versioned JSON. An emitted program carries it in this form, and so goes on building
// when the structs change.
#pragma once

#include <string>
#include <string_view>

#include "vigil/run/plan.h"

namespace vigil::program {

/// The text is ASCII.
std::string store(const run::Plan& plan);

/// Throws std::runtime_error for a later version.
run::Plan load_plan(std::string_view text);

}  // namespace vigil::program

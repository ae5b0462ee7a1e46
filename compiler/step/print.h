// Writes step IR as text. docs/opt.md gives the notation.
#pragma once

#include <string>

#include "vigil/logic/spec.h"
#include "vigil/step/program.h"

namespace vigil::step {

/// It is for reading, and does not parse back. The spec names the properties and the intervals.
std::string to_string(const logic::Spec& spec, const Program& program);

}  // namespace vigil::step

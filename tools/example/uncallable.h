// Properties that the monitor cannot confirm, since a function of theirs has no code.
#pragma once

#include <string>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::example {

bool is_uncallable(const logic::Spec& spec, const logic::Property& property);

/// Each such function gives a missing value, so that the other properties can be checked.
logic::Spec with_blank_code(logic::Spec spec);

/// Says of the properties with these names why no trace is confirmed for them, and what to do.
std::string uncallable_words(const std::vector<std::string>& names);

}  // namespace vigil::example

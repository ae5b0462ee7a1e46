// The paraphrase of a formula, operator by operator.
#pragma once

#include <string>

#include "vigil/info/words.h"

namespace vigil::info {

/// Nested operators are given numbers and a sentence each, as prose has no brackets.
void tell_structure(const logic::Spec& spec, const logic::Property& formula,
                    const std::string& trace, Sentences& out);

}  // namespace vigil::info

// The paraphrase of each pattern, in whatever scope.
#pragma once

#include <string>

#include "vigil/info/words.h"

namespace vigil::info {

/// `place` names what the pattern is judged on, such as `the stretch`.
void tell_pattern(const logic::Spec& spec, const logic::Property& sentence,
                  const std::string& place, Sentences& out);

}  // namespace vigil::info

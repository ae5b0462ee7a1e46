// Says what a property means, with no temporal logic.
#pragma once

#include "vigil/info/words.h"
#include "vigil/logic/spec.h"

namespace vigil::info {

/// Of its keys, its scope, its pattern or formula, and its probability, in that order.
Sentences paraphrase(const logic::Spec& spec, const logic::Property& property);

}  // namespace vigil::info

// The paraphrase of a claim.
#pragma once

#include "vigil/info/words.h"

namespace vigil::info {

/// The parts of a connective are given numbers and sentences of their own.
Sentences paraphrase(const logic::Spec& spec, logic::ClaimId root);

}  // namespace vigil::info

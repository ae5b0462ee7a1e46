// What each pattern of a sentence means.
#pragma once

#include "vigil/check/lowering.h"
#include "vigil/logic/spec.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

/// Gives `property`, which has its span, scope and probability, its obligation and wording.
void lower_pattern(const syntax::Sentence& sentence, Lowering& lowering, logic::Property& property);

}  // namespace vigil::check

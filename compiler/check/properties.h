// Turns a formula or a sentence into its obligation.
#pragma once

#include "vigil/check/lowering.h"
#include "vigil/logic/spec.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

logic::Property lower_property(const syntax::Property& written, Lowering& lowering);

}  // namespace vigil::check

// Turns a ParTraP property into claims.
#pragma once

#include "vigil/check/lowering.h"
#include "vigil/logic/claims.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

/// The property's body must be a syntax::Claim. A name of another property is replaced by claims
/// and variables of its own.
logic::ClaimId lower_claim(const syntax::Property& written, Lowering& lowering);

}  // namespace vigil::check

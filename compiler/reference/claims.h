// Claims, as Note [Judging a claim] and Note [Blame] define them.
#pragma once

#include "vigil/logic/spec.h"
#include "vigil/reference/evaluation.h"
#include "vigil/reference/judge.h"

namespace vigil::reference {

/// Requires a trace with a row.
Judgement judge_claim(const logic::Spec& spec, logic::ClaimId root, Evaluation& evaluation);

}  // namespace vigil::reference

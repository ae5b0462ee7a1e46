// A property's obligations on one trace, stretch by stretch.
#pragma once

#include "vigil/logic/spec.h"
#include "vigil/reference/evaluation.h"
#include "vigil/reference/judge.h"

namespace vigil::reference {

/// Takes no notice of `per`. Requires a trace with rows.
Judgement judge_obligations(const logic::Property& property, Evaluation& evaluation);

}  // namespace vigil::reference

#pragma once

#include "vigil/logic/spec.h"
#include "vigil/run/monitor.h"

namespace vigil::pipeline {

/// The reference evaluator as an engine. It keeps the whole trace, and decides all at the end.
run::Engine reference_engine(logic::Spec spec);

}  // namespace vigil::pipeline

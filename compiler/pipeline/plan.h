#pragma once

#include "vigil/logic/spec.h"
#include "vigil/run/plan.h"

namespace vigil::pipeline {

/// What readers and reports need of a specification, as plain data.
run::Plan plan_of(const logic::Spec& spec);

}  // namespace vigil::pipeline

// The part of a plan that describes claims.
#pragma once

#include "vigil/logic/spec.h"
#include "vigil/run/plan.h"

namespace vigil::pipeline {

/// Adds the specification's claims and variables, and the types of event that they name.
void describe_claims(const logic::Spec& spec, run::Plan& plan);

/// Requires a claim. The formula and the key that it may have become are the compiler's own, so of
/// these only the user's words for the key are taken.
run::Property describe_claimed(const logic::Spec& spec, const logic::Property& source);

}  // namespace vigil::pipeline

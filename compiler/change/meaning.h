// Writes a meaning out, in a form that depends on no id. See Note [Identity].
#pragma once

#include <string>

#include "vigil/logic/spec.h"

namespace vigil::change {

std::string meaning_of(const logic::Spec& spec, const logic::Property& property);
std::string meaning_of(const logic::Spec& spec, logic::NodeId node);

}  // namespace vigil::change

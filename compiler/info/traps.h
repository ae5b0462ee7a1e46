// Warns of what is valid, but often not what was meant.
#pragma once

#include <vector>

#include "vigil/info/info.h"
#include "vigil/info/retention.h"

namespace vigil::info {

std::vector<Warning> traps_of(const logic::Spec& spec, const logic::Property& property,
                              const Retention& retention);

}  // namespace vigil::info

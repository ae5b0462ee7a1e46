#pragma once

#include <string>

#include "vigil/syntax/slips.h"

namespace vigil::syntax {

/// For a sentence that goes wrong outside its braces: how to say what its words suggest that it
/// means. Empty if the site is no such place. A sentence that is near a valid one gets that
/// instead.
std::string help_with_intent(const Site& site);

}  // namespace vigil::syntax

// What is well formed, but most likely a slip of the hand that wrote it.
#pragma once

#include <vector>

#include "vigil/text/network.h"

namespace vigil::text {

/// Warns of a location that no edge leads to, and of an entry that is read with no test that the
/// queue has it. The network must be verified.
void warn_of_slips(const automata::Network& network, const Places& places,
                   std::vector<Diagnostic>& diagnostics);

}  // namespace vigil::text

// Keeps a rewriting only if the verifier will take what it leaves.
#pragma once

#include <functional>

#include "vigil/passes/pass.h"

namespace vigil::passes {

/// The verifier goes by a network's form to see that its loops end, and refuses some constants
/// outright. So a rewriting that is right can still be refused, and then the network is put back.
void attempt(const logic::Graph& graph, automata::Network& network, Context& context,
             const std::function<void(Context&)>& rewrite);

}  // namespace vigil::passes

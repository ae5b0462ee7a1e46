// From logic to automata.
#pragma once

#include "vigil/automata/module.h"
#include "vigil/automata/obligations.h"
#include "vigil/logic/spec.h"

namespace vigil::automata {

/// Builds one network for each property, whatever its shape.
Module construct(Obligations obligations);

/// The plain construction, with no pass before it.
Module construct(logic::Spec spec, const Options& options = {});

}  // namespace vigil::automata

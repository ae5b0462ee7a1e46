// From logic to automata.
#pragma once

#include "vigil/automata/module.h"
#include "vigil/logic/spec.h"

namespace vigil::automata {

struct Options {
  Detail detail = Detail::Count;
  bool count_triggers = true;
};

/// Builds one network for each property, whatever its shape.
Module construct(logic::Spec spec, const Options& options = {});

}  // namespace vigil::automata

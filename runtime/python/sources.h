// The texts of compiler.py and probe.py.
#pragma once

namespace vigil::python {

#include "sources.inc"

}  // namespace vigil::python

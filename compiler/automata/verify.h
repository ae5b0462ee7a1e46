#pragma once

#include "vigil/automata/module.h"

namespace vigil::automata {

/// Throws InternalError unless every id exists, every term has the sort that its place calls for,
/// and a row's wires are read only after they are driven, and only while there is a row.
void verify(const Module& module);

}  // namespace vigil::automata

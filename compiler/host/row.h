// A host's row, checked and typed.
#pragma once

#include "vigil/pipeline/row.h"

namespace vigil::host {

using Row = pipeline::TypedRow;

}  // namespace vigil::host

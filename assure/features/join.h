// Makes one syntax tree of several files.
#pragma once

#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/syntax/tree.h"

namespace vigil::features {

/// Adds `file`, whose text comes after all that `joined` has. What both declare alike is kept once.
/// If they declare something differently, it gives the errors and changes nothing.
std::vector<Diagnostic> join(syntax::File& joined, const syntax::File& file);

}  // namespace vigil::features

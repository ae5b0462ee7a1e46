// From ANTLR's parse tree to the plain syntax tree.
#pragma once

#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/syntax/token.h"
#include "vigil/syntax/tree.h"

namespace antlr4 {
class ParserRuleContext;
}

namespace vigil::syntax {

/// `root` is a `spec` or a `bare` that was parsed from `tokens`. A declaration that adds to
/// `errors` is left out.
File build_tree(antlr4::ParserRuleContext& root, const std::vector<Token>& tokens,
                std::vector<Diagnostic>& errors);

}  // namespace vigil::syntax

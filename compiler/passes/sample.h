// Rows on which a pass may try a module, to learn how the real ones behave.
#pragma once

#include <functional>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::passes {

struct Sample {
  /// Runs the module on the rows, with no end. By property, gives the `row` of each of its
  /// violations, in the order in which they were reported. Throws if the rows cannot be read.
  std::function<std::vector<std::vector<RowNumber>>(const automata::Module&)> violations_of;
};

}  // namespace vigil::passes

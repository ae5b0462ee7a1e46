// The grammars from which random specifications are drawn.
#pragma once

#include <string>

#include "support/random_grammar.h"
#include "support/random_numbers.h"
#include "support/random_spec.h"

namespace vigil::testing {

/// `$in` is an interval or nothing, `$ages` an interval, `$time` a sentence's Time or nothing,
/// `$bound` a length of time, and `$span` one that is not 0. They use `timing_constants`.
Grammar timing_grammar();
std::string timing_constants(Random& random);

// Each of the rest also has `$key`, which may follow `per`, and `$done`, which may complete a key.

/// `$plain` has no temporal operator, `$past` does not look ahead, and `$any` is any formula.
Grammar temporal_grammar();

/// Adds `$scope`, `$pattern` and `$ending`.
Grammar sentence_grammar(const SpecOptions& options);

/// `$body` is a condition, and `$number` a number. Each undeclared field is used as one kind only,
/// so that its cells can be read whatever is drawn.
Grammar value_grammar(const SpecOptions& options);
/// What those need declared, in which a `$literal` is still to be drawn.
std::string value_declarations(const SpecOptions& options);

}  // namespace vigil::testing

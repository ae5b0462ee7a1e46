// Random specifications whose properties have much in common. Both are for `random_signals`.
#pragma once

#include <cstdint>
#include <string>

#include "support/random_spec.h"

namespace vigil::testing {

/// Formulas and sentences made of the same few past formulas, windows and tests of text.
std::string random_overlaps(std::uint64_t seed, const SpecOptions& options = {});

/// Properties of one or two keys, most of which wait for events and ignore the other rows.
std::string random_dialogues(std::uint64_t seed, const SpecOptions& options = {});

}  // namespace vigil::testing

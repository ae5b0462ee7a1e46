// Seeded traces that are awkward in the ways that might trip a fast path.
#pragma once

#include <cstdint>
#include <string>

#include "vigil/trace/schema.h"

namespace vigil::trace::test {

struct RandomTrace {
  Schema schema;
  std::string text;
};

/// CSV, JSON Lines or a JSON array, by the seed. It is valid unless `damaged`.
/// Unusual spellings and orders of keys are `calm` times rarer.
RandomTrace random_trace(std::uint32_t seed, std::size_t rows, bool damaged, std::size_t calm = 1);

}  // namespace vigil::trace::test

#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace vigil::testing {

/// How many seeds a random test runs: VIGIL_SEEDS, if it is set.
inline std::uint64_t seeds(std::uint64_t usual) {
  const char* asked = std::getenv("VIGIL_SEEDS");
  return asked != nullptr ? std::stoull(asked) : usual;
}

}  // namespace vigil::testing

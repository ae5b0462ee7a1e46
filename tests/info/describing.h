#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include "pipeline/checking.h"
#include "vigil/info/info.h"

namespace vigil::testing {

/// Of the last property.
inline info::Description description_of(const std::string& text,
                                        const info::Options& options = {}) {
  return info::describe(spec_of(text), options).back();
}

inline std::uint64_t seeds(std::uint64_t usual) {
  const char* asked = std::getenv("VIGIL_SEEDS");
  return asked != nullptr ? std::stoull(asked) : usual;
}

}  // namespace vigil::testing

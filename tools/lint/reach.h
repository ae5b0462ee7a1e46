// How long a search must be, and what it cannot see.
#pragma once

#include <cstddef>

#include "vigil/lint/lint.h"

namespace vigil::lint {

/// If these requirements have no trace of so many rows, it is worth saying. It is a guess.
std::size_t rows_to_try(const logic::Spec& spec, const Requirements& requirements);

struct Caveats {
  std::vector<std::string> unknowns;
  std::vector<std::string> assumptions;
};

/// Of the encoding of these requirements.
Caveats caveats_of(const logic::Spec& spec, const Requirements& requirements);

}  // namespace vigil::lint

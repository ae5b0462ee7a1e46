#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "vigil/step/common.h"

namespace vigil::emit {

/// How an emitted monitor knows that a part of its common unit has failed. See common.h.
struct Marks {
  struct Mark {
    std::size_t variable;
    std::size_t flag;  ///< Among Program::shared.
  };
  std::map<step::Source, Mark> of;
  std::vector<std::vector<step::Source>> stops;  ///< By property, the parts that can stop it.
};

}  // namespace vigil::emit

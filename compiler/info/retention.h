// What keeps a key in memory. A key is forgotten once its state is again as at the start.
#pragma once

#include <string>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::info {

/// All are empty for a property without keys, and for one that needs only the row at hand.
struct Retention {
  std::vector<std::string> windows;  ///< Lengths of time that release it, by passing.
  std::vector<std::string> states;   ///< What only a later row of the key can release.
  std::vector<std::string> lasting;  ///< What most keys are left with for good.

  [[nodiscard]] bool is_empty() const {
    return windows.empty() && states.empty() && lasting.empty();
  }
};

/// It takes no account of `until` and `idle`.
Retention retention_of(const logic::Spec& spec, const automata::Network& network);

}  // namespace vigil::info

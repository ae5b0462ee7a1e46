// The stretches that a scope picks.
#pragma once

#include <cstdint>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/monitor/types.h"

namespace vigil::reference {

/// The rows from `begin` up to `end`, which is left out.
struct Stretch {
  enum class Ending : std::uint8_t {
    AtR,          ///< R holds at `end`.
    WithTrace,    ///< It ends with a complete trace.
    Open,         ///< More rows may join it.
    Provisional,  ///< More rows may join it, and it is no stretch unless R comes.
  };

  RowNumber begin = 0;
  RowNumber end = 0;
  Ending ending = Ending::WithTrace;

  [[nodiscard]] bool may_grow() const {
    return ending == Ending::Open || ending == Ending::Provisional;
  }
};

/// `q` and `r` say on which rows the conditions hold; one that the scope lacks holds on none.
std::vector<Stretch> stretches_of(const logic::Scope& scope, const std::vector<bool>& q,
                                  const std::vector<bool>& r, End end);

}  // namespace vigil::reference

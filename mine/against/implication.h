// Asks the solver whether some properties imply another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/budget.h"

namespace vigil::against {

struct Implication {
  enum class Kind : std::uint8_t {
    Follows,
    Fails,  ///< The compiled monitor has confirmed a trace that shows it.
    Undecided,
    Timeout,
  };
  Kind kind = Kind::Undecided;
  std::vector<std::size_t> core = {};  ///< For Follows: premises that are enough.
  std::size_t rows =
      0;  ///< Unless it is 0, Follows is known only for traces of up to so many rows.
  bool needs_values = false;  ///< It follows only on traces in which no value is missing.
};

/// Properties go by their places. A trace with a missing value is no counter-example, or
/// `never {x > 5}` would not imply `always {x <= 5}`. Throws solver::Error.
Implication implication(const logic::Spec& spec, const std::vector<std::size_t>& premises,
                        std::size_t conclusion, const solver::Budget& budget);

}  // namespace vigil::against

#include "vigil/checks/assessment.h"

#include <algorithm>

namespace vigil::checks {

Outcome Assessment::outcome() const {
  return std::max({objections.empty() ? Outcome::Passes : Outcome::Fails, requirements.outcome,
                   context.outcome, paths.outcome});
}

}  // namespace vigil::checks

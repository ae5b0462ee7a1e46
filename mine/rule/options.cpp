#include "vigil/mine_rule/options.h"

#include <algorithm>

namespace vigil::mine {

bool Options::wants(Form form) const {
  return forms.empty() || std::ranges::find(forms, form) != forms.end();
}

bool Options::wants_target(std::string_view field) const {
  if (std::ranges::find(inputs, field) != inputs.end()) return false;
  return targets.empty() || std::ranges::find(targets, field) != targets.end();
}

bool Options::admits(const Measures& measures) const {
  return measures.support >= min_support.value_or(1) && measures.confidence() >= min_confidence &&
         (!min_lift || measures.lift >= *min_lift) &&
         (!min_leverage || measures.leverage >= *min_leverage);
}

}  // namespace vigil::mine

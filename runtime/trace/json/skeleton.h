// The shape of one JSON line: its leads in order, and the kind of value after each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/json/leads.h"

namespace vigil::trace {

struct Skeleton {
  struct Step {
    Pattern pattern;
    Expected expected = Expected::Nothing;
    const Lead* lead = nullptr;   ///< The last before the value.
    std::size_t example_end = 0;  ///< Where the step ends in the example.
  };

  /// Requires a line that the Scanner accepts, and that therefore repeats no key in use. Leaves no
  /// steps if its leads are not to be had. Rows have the given slots.
  void learn(std::string_view line, Leads& leads, const std::vector<std::size_t>& slots);

  std::vector<Step> steps;
  std::vector<std::size_t> absent;  ///< The slots that no step fills.
  std::string example;              ///< The line, padded.
};

}  // namespace vigil::trace

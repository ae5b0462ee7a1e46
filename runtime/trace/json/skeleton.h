// The shape of one JSON line: its leads in order, and the kind of value after each.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/json/leads.h"

namespace vigil::trace {

/// String or Prose, for a string as it is written.
Expected kind_of_string(std::string_view value);

struct Skeleton {
  /// Steps in a row whose values are `true` or `false`, and perhaps the end of the line. They have
  /// so few spellings that one comparison can confirm them all.
  struct Flags {
    static constexpr std::size_t kMost = 4;

    std::size_t count = 0;
    std::size_t steps = 0;
    std::array<std::size_t, kMost> offsets{};  ///< Of the values, if all are `true`.
    /// In two halves, by a bit for each value that is `false`. The first value's is the highest.
    std::array<std::array<ShortText, 2>, 1 << kMost> spellings;
  };

  struct Step {
    ShortText pattern;
    Expected expected = Expected::Nothing;
    const Lead* lead = nullptr;         ///< The last before the value.
    std::size_t example_end = 0;        ///< Where the step ends in the example.
    std::unique_ptr<Flags> flags = {};  ///< If some start here.
  };

  /// Requires a line that the Scanner accepts, and that therefore repeats no key in use. Leaves no
  /// steps if its leads are not to be had. Rows have the given slots.
  void learn(std::string_view line, Leads& leads, const std::vector<std::size_t>& slots);

  std::vector<Step> steps;
  std::vector<std::size_t> absent;  ///< The slots that no step fills.
  std::string example;              ///< The line, padded.
};

}  // namespace vigil::trace

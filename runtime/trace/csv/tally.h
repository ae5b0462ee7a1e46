// Counts the lines and separators in the rows of some CSV, whether in quotes or not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "vigil/trace/csv/scan.h"

namespace vigil::trace {

/// What stands before some place in a text.
struct Tally {
  std::uint16_t feeds;
  std::uint16_t breaks;  ///< Line feeds and separators.
};

/// Fills `out` for the offsets that are `stride` apart from `places` on, none of which is past the
/// text's end. `text` is some of what a scan was sure of, and `masks` are that scan's.
void tally_csv(std::string_view text, char separator, CsvBreaks& masks, const std::uint16_t* places,
               std::size_t stride, std::span<Tally> out);

}  // namespace vigil::trace

// What the rows of a CSV file have been like, so that most lines need not be judged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vigil/trace/csv/asides.h"

namespace vigil::trace {

struct UsualRow {
  char separator;
  std::size_t least_cells;  ///< As far as the last column that has a name.
  std::size_t named_cells;  ///< The header's.
  Lookout lookout;
  /// A line with so many cells is a row, unless the lookout stops it or it has text past the
  /// header's last column. It is 0 while every line must be judged.
  std::size_t cells = 0;
  bool watches_quotes = true;  ///< Until a row has seemed several.

  /// Whether a row of several lines earns a warning, since each looks like a row: two stray quotes
  /// make one cell of all the rows between them.
  [[nodiscard]] bool seems_several(std::string_view row, std::size_t its_cells) const;
  /// A row with fewer, in quotes or not, does not seem several: its first and last lines both have
  /// a quote, and so must both look like rows.
  [[nodiscard]] std::size_t least_separators_of_several() const {
    return watches_quotes && least_cells >= 2 ? 2 * (least_cells - 1) : SIZE_MAX;
  }
};

}  // namespace vigil::trace

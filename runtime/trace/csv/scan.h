// The fast path for CSV: finds where cells end, 64 bytes at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vigil::trace {

struct CsvScan {
  std::size_t cells = 0;
  std::size_t rows = 0;  ///< How many of the cells end at a line break.
  bool has_quotes = false;
  bool has_returns = false;
};

/// Writes the offset of each separator and line feed outside quotes. `text` is padded, starts a
/// row and is below 64 KiB; `ends` has room for its size plus 64. Stops short of what only the
/// general path reads: a quote that is not at a cell's edge, a quoted line break, or a carriage
/// return alone.
CsvScan scan_csv(std::string_view text, char separator, std::uint16_t* ends);

}  // namespace vigil::trace

// The fast path for CSV: finds where cells start, 64 bytes at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vigil::trace {

/// The flags may also tell of bytes of the text past those that count.
struct CsvScan {
  std::size_t cells = 0;
  std::size_t rows = 0;  ///< How many of the cells end at a line break.
  bool is_plain = true;  ///< The cells are ASCII, with no space or control in them.
  bool has_returns = false;
  bool has_quotes = false;
  bool has_doubled_quotes = false;
  bool has_quoted_feeds = false;
};

/// A mask for each 64 bytes of a text, whether they are in quotes or not.
struct CsvBreaks {
  static constexpr std::size_t kRoom = UINT16_MAX / 64 + 1 + 64;

  std::size_t first;  ///< A scan makes none for the blocks before this one, which have no quote.
  std::array<std::uint64_t, kRoom> feeds;
  std::array<std::uint64_t, kRoom> breaks;  ///< Line feeds and separators.
};

/// Writes the offset just past each separator and line feed outside quotes. `text` is padded,
/// starts a row and is below 64 KiB; `starts` has room for its size plus 64. Stops short of what
/// only the general path reads: a quote that is not at a cell's edge, or a carriage return alone.
CsvScan scan_csv(std::string_view text, char separator, std::uint16_t* starts, CsvBreaks& breaks);

/// Copies the inside of a quoted cell, with one quote for each two, and gives the end of the copy.
/// Both are padded.
char* halve_quotes(std::string_view inner, char* out);

}  // namespace vigil::trace

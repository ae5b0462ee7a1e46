// The general path for CSV: one record, a byte at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/fields/cells.h"

namespace vigil::trace {

/// As a separator, it stands for any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

struct CsvRecord {
  enum class State : std::uint8_t { Whole, Unfinished, Malformed };

  /// As written: a Quoted one still has its quotes. None for a blank line.
  std::vector<Cell> cells;
  std::size_t size = 0;    ///< In bytes, with its line break.
  std::int64_t lines = 0;  ///< If it is malformed, as far as the fault.
  std::string complaint;   ///< If it is malformed.

  /// Reads the record that starts the text.
  State parse(std::string_view text, char separator);

  /// How many cells there are, up to the last that is not blank.
  [[nodiscard]] std::size_t extent() const;
};

/// Of so many whole lines at the start of the text.
std::size_t size_of_lines(std::string_view text, std::int64_t lines);

/// Undoes the quoting, if any, of one of a record's cells.
Cell unquote(const Cell& written, Arena& arena);

/// The text of each cell, without quotes or padding.
std::vector<std::string> texts_of(const CsvRecord& record);

}  // namespace vigil::trace

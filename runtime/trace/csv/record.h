// The general path for CSV: one record, a byte at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "vigil/trace/fields/cells.h"
#include "vigil/trace/messenger.h"

namespace vigil::trace {

struct CsvRecord {
  /// As written, but a quoted cell starts and ends with its quotes. None for a blank line.
  std::vector<std::string_view> cells;
  std::size_t size = 0;  ///< In bytes, with its line break.
  std::int64_t lines = 0;
};

/// Reads the record that starts the text, on `line`. Gives false if the text ends before it does.
bool parse_record(std::string_view text, char separator, std::int64_t line,
                  const Messenger& messenger, CsvRecord& record);

/// Undoes the quoting, if any, of one of a record's cells.
Cell unquote(std::string_view written, Arena& arena);

/// The commonest of `,`, `;`, tab and `|` in the record that starts the text, if it is all there.
std::optional<char> detect_separator(std::string_view text);

}  // namespace vigil::trace

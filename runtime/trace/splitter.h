// What a format must do: find the rows, and in them the text of the fields in use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vigil/trace/fields/cells.h"

namespace vigil::trace {

class Splitter {
 public:
  virtual ~Splitter() = default;

  /// Fills an empty table with the whole rows at the start of a Window's text, and gives the number
  /// of bytes it is done with. If it throws Error, the table holds the rows before the fault.
  virtual std::size_t split(std::string_view text, CellTable& table) = 0;

  /// Throws Error unless the trace may end with `rest` left over.
  virtual void finish(std::string_view rest) const = 0;

  /// The line of the first byte that it is not done with.
  [[nodiscard]] virtual std::int64_t line() const = 0;
};

}  // namespace vigil::trace

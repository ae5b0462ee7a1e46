// The two ways in which the cells of one column are given to the kernels that convert them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

#include "vigil/trace/fields/cells.h"

namespace vigil::trace {

/// As many rows as a mask has bits.
inline constexpr std::size_t kBlockRows = 64;

/// Requires a count from 1 to kBlockRows.
constexpr std::uint64_t first_bits(std::size_t count) { return UINT64_MAX >> (kBlockRows - count); }

/// Cells of one kind, as offsets into padded text. Cell i starts at `starts[i * stride]`, and ends
/// one byte before the offset that follows that one, as if a separator stood there. Two more
/// offsets can be read after those of the last cell.
struct Spans {
  const char* text = nullptr;
  const std::uint16_t* starts = nullptr;
  std::size_t stride = 2;
  Cell::Kind kind = Cell::Kind::Bare;  ///< Not Compound.
  bool is_plain = false;  ///< Whether they are known to be ASCII, with no space or control in them.
  char end = 0;  ///< Unless 0: no letter or digit, and no cell has it, but most are followed by it.

  Cell operator[](std::size_t index) const {
    const std::uint16_t* const at = starts + index * stride;
    return {kind, {text + at[0], at[1] - at[0] - 1U}};
  }
  [[nodiscard]] Spans from(std::size_t index) const {
    return {text, starts + index * stride, stride, kind, is_plain, end};
  }
};

/// Cells of any kinds, `stride` apart. By default, every row's is absent.
struct CellRun {
  static constexpr Cell kAbsent{};

  const Cell* cells = &kAbsent;
  std::size_t stride = 0;

  const Cell& operator[](std::size_t index) const { return cells[index * stride]; }
  [[nodiscard]] CellRun from(std::size_t index) const { return {cells + index * stride, stride}; }
};

/// Refers to one or the other, for a kernel that is chosen at run time, and so is no template.
struct EitherSource {
  EitherSource(const Spans& cells) : spans(&cells) {}
  EitherSource(const CellRun& cells) : run(&cells) {}

  const Spans* spans = nullptr;
  const CellRun* run = nullptr;
};

using Cells = std::variant<CellRun, Spans>;

inline Cell cell_at(const Cells& cells, std::size_t index) {
  return std::visit([index](auto source) -> Cell { return source[index]; }, cells);
}

}  // namespace vigil::trace

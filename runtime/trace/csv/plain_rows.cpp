#include "vigil/trace/csv/plain_rows.h"

#include <algorithm>

#include "vigil/trace/fields/digits.h"

namespace vigil::trace {
namespace {

Cell unquote_padded(const Cell& written, bool may_have_more, Arena& arena) {
  const std::string_view inner = written.text().substr(1, written.size - 2);
  if (inner.empty()) return {};
  if (!may_have_more) return {Cell::Kind::Quoted, inner};
  char* const chars = arena.allocate(inner.size());
  return {Cell::Kind::Quoted, chars, halve_quotes(inner, chars)};
}

// The loops are not inlined, so that each has the registers to itself.

[[gnu::noinline]] void copy_cells(Spans spans, std::size_t rows, Cell* cell, std::size_t stride) {
#pragma GCC unroll 4
  for (std::size_t row = 0; row < rows; ++row, cell += stride) *cell = spans[row];
}

[[gnu::noinline]] std::size_t count_quoted(Spans spans, std::size_t rows) {
  std::size_t count = 0;
#pragma GCC unroll 4
  for (std::size_t row = 0; row < rows; ++row) count += spans[row].chars[0] == '"' ? 1 : 0;
  return count;
}

/// Writes a pair of offsets for each cell, which leave out its quotes, and a carriage return at its
/// end. Gives how many cells are neither quoted nor empty.
template <bool Quotes, bool Returns>
[[gnu::noinline]] std::size_t narrow(Spans spans, std::size_t rows, std::uint16_t* out) {
  std::size_t bare = 0;
  const std::uint16_t* at = spans.starts;
#pragma GCC unroll 4
  for (std::size_t row = 0; row < rows; ++row, at += spans.stride, out += 2) {
    const std::size_t start = at[0];
    std::size_t next = at[1];
    // A row that is only its line feed is no usual one, so there is a byte before that.
    if constexpr (Returns) next -= spans.text[next - 2] == '\r' ? 1 : 0;
    const std::size_t quoted = Quotes && spans.text[start] == '"' ? 1 : 0;
    if constexpr (Quotes) bare += (1 - quoted) & (next - start != 1 ? 1 : 0);
    out[0] = static_cast<std::uint16_t>(start + quoted);
    out[1] = static_cast<std::uint16_t>(next - quoted);
  }
  return bare;
}

}  // namespace

std::size_t PlainRows::find(std::string_view text, const UsualRow& usual) {
  text_ = text.data();
  width_ = usual.cells;
  separator_ = usual.separator;
  starts_[0] = 0;
  scan_ = scan_csv(text, usual.separator, &starts_[1]);
  return count_tidy(count_regular(usual.lookout), usual.named_cells);
}

/// How many of the scanned rows, from the first, are sure to be rows of the usual width.
std::size_t PlainRows::count_regular(const Lookout& lookout) const {
  const char* const text = text_;
  const std::size_t width = width_;
  const std::size_t most = std::min(scan_.rows, scan_.cells / width);
  std::size_t rows = 0;
  // If every line feed is where one is due, there is none among the other ends.
  const std::uint16_t* at = &starts_[width];
#pragma GCC unroll 4
  for (const char* start = text; rows < most; ++rows, at += width) {
    const char* const next = text + *at;
    if (next[-1] != '\n' || lookout.stops(start)) [[unlikely]] {
      break;
    }
    start = next;
  }
  if (rows == scan_.rows) return rows;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 1; column < width; ++column) {
      if (text[starts_[row * width + column] - 1] == '\n') return row;
    }
  }
  return rows;
}

/// How many of those rows have only separators past the header's last column.
std::size_t PlainRows::count_tidy(std::size_t rows, std::size_t named) const {
  for (std::size_t row = 0; width_ > named && row < rows; ++row) {
    const std::size_t next = start_of(row + 1);
    const std::size_t tail =
        next - starts_[row * width_ + named] - (text_[next - 2] == '\r' ? 1 : 0);
    if (tail != width_ - named) return row;
  }
  return rows;
}

bool PlainRows::has_several_lines(std::size_t row) const {
  const std::string_view text = text_of(row);
  return scan_.has_quoted_feeds && text.find('\n') + 1 != text.size();
}

std::size_t PlainRows::count_single_lines(std::size_t rows) const {
  for (std::size_t row = 0; scan_.has_quoted_feeds && row < rows; ++row) {
    if (has_several_lines(row)) return row;
  }
  return rows;
}

Spans PlainRows::spans(std::size_t column) const {
  Spans cells{text_, &starts_[column], width_, Cell::Kind::Bare, scan_.is_plain};
  if (column + 1 == width_) {
    cells.end = scan_.has_returns ? '\r' : '\n';
  } else if (separator_ == '|' || (separator_ < 'A' && !is_digit(separator_))) {
    cells.end = separator_;
  }
  return cells;
}

void PlainRows::cut(std::size_t column, std::size_t rows, Cell* cells, std::size_t stride,
                    Arena& arena) const {
  copy_cells(spans(column), rows, cells, stride);
  for (std::size_t row = 0; has_returns(column) && row < rows; ++row) {
    if (Cell& cell = cells[row * stride]; cell.text().ends_with('\r')) --cell.size;
  }
  for (std::size_t row = 0; scan_.has_quotes && row < rows; ++row) {
    if (Cell& cell = cells[row * stride]; cell.chars[0] == '"') {
      cell = unquote_padded(cell, scan_.has_doubled_quotes, arena);
    }
  }
}

Cells PlainRows::view(std::size_t column, std::size_t rows, Spare& spare, Arena& arena) const {
  const Spans written = spans(column);
  const bool has_quotes = scan_.has_quotes && count_quoted(written, rows) != 0;
  if (!has_quotes && !has_returns(column)) return written;
  if (!has_quotes || !scan_.has_doubled_quotes) {
    if (spare.starts.size() < 2 * rows + 2) spare.starts.resize(2 * rows + 2);
    const auto write = !has_quotes           ? narrow<false, true>
                       : has_returns(column) ? narrow<true, true>
                                             : narrow<true, false>;
    // Only spaces at its ends would tell a bare cell from a quoted one.
    if (write(written, rows, spare.starts.data()) == 0 || scan_.is_plain) {
      Spans cells = written;
      cells.starts = spare.starts.data();
      cells.stride = 2;
      if (has_quotes) cells = {text_, cells.starts, 2, Cell::Kind::Quoted, scan_.is_plain};
      return cells;
    }
  }
  if (spare.cells.size() < rows) spare.cells.resize(rows);
  cut(column, rows, spare.cells.data(), 1, arena);
  return CellRun{spare.cells.data(), 1};
}

}  // namespace vigil::trace

#include "vigil/trace/csv/plain_rows.h"

#include <algorithm>
#include <numeric>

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

/// Of a line that has been scanned, and so has no carriage return alone.
bool starts_blank_line(char first) { return first == '\n' || first == '\r'; }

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
  stride_ = width_ = usual.cells;
  separator_ = usual.separator;
  starts_ = scanned_.get();
  scanned_[0] = 0;
  scan_ = scan_csv(text, usual.separator, &scanned_[1], *masks_);
  std::size_t rows = count_regular(usual.lookout);
  // In a single column a blank line may be meant as a row, which earns a warning.
  if (rows < scan_.rows && usual.named_cells > 1 && starts_blank_line(text[start_of(rows)])) {
    rows = space_out(usual.lookout);
  }
  rows = count_tidy(rows, usual.named_cells);
  if (!has_extra_lines()) return rows;
  tallies_.resize(rows + 1);
  tally_csv(text_before(rows), separator_, *masks_, starts_, stride_, tallies_);
  return scan_.has_quoted_feeds ? count_unsuspected(rows, usual) : rows;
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

/// As `count_regular`, but passes over the blank lines after a row. It then no longer ends where
/// the next starts, so the offsets are copied.
std::size_t PlainRows::space_out(const Lookout& lookout) {
  const char* const text = text_;
  const std::size_t width = width_;
  spaced_.resize(std::max(spaced_.size(), (scan_.cells / width + 1) * (width + 1)));
  const std::uint16_t* at = scanned_.get();
  const std::uint16_t* const last = at + scan_.cells;
  std::uint16_t* out = spaced_.data();
  std::size_t rows = 0;
  for (; at + width <= last; ++rows, out += width + 1) {
    out[0] = at[0];
    std::size_t feeds = 0;
    for (std::size_t cell = 1; cell <= width; ++cell) {
      out[cell] = at[cell];
      feeds += text[at[cell] - 1] == '\n' ? 1 : 0;
    }
    if (feeds != 1 || text[at[width] - 1] != '\n' || lookout.stops(text + at[0])) break;
    at += width;
    while (at < last && starts_blank_line(text[*at])) ++at;
  }
  out[0] = at[0];
  starts_ = spaced_.data();
  stride_ = width + 1;
  return rows;
}

/// How many of those rows have only separators past the header's last column.
std::size_t PlainRows::count_tidy(std::size_t rows, std::size_t named) const {
  for (std::size_t row = 0; width_ > named && row < rows; ++row) {
    const std::size_t next = end_of(row);
    const std::size_t tail =
        next - starts_[row * stride_ + named] - (text_[next - 2] == '\r' ? 1 : 0);
    if (tail != width_ - named) return row;
  }
  return rows;
}

/// How many of those rows come before one whose several lines may be something else.
std::size_t PlainRows::count_unsuspected(std::size_t rows, const UsualRow& usual) const {
  const std::size_t least = usual.least_separators_of_several();
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string_view text(text_ + start_of(row), text_ + end_of(row));
    const std::size_t separators = tallies_[row + 1].breaks - tallies_[row].breaks - lines_of(row);
    // Which rows have several lines cannot be predicted, so that is asked last.
    if (separators < least && text[0] != '/') continue;
    if (lines_of(row) == 1 || text.find('\n') + 1 == text.size()) continue;
    // Its first line alone may pass for a comment.
    if (is_remark(first_line(text)) || usual.seems_several(text, width_)) return row;
  }
  return rows;
}

bool PlainRows::is_past_all(std::size_t rows) const {
  std::size_t cell = scan_.cells;
  while (cell != 0 && text_[scanned_[cell] - 1] != '\n') --cell;
  return scanned_[cell] == start_of(rows);
}

std::int64_t PlainRows::write_lines(std::int64_t line, std::span<std::int64_t> lines) const {
  if (!has_extra_lines()) {
    std::iota(lines.begin(), lines.end(), line);
    return line + std::ssize(lines);
  }
  for (std::size_t row = 0; row < lines.size(); ++row) lines[row] = line + tallies_[row].feeds;
  return line + tallies_[lines.size()].feeds;
}

void PlainRows::add_extra_lines(std::size_t rows, std::size_t rows_before,
                                std::vector<std::uint32_t>& extra_lines) const {
  if (!has_extra_lines()) return;
  // Each row writes several and keeps those that count, so that the inner loop seldom varies.
  constexpr std::size_t kSeveral = 8;
  const std::size_t before = extra_lines.size();
  extra_lines.resize(before + tallies_[rows].feeds - rows + kSeveral);
  std::uint32_t* end = &extra_lines[before];
  for (std::size_t row = 0; row < rows; ++row) {
    std::uint32_t* out = end;
    for (end += lines_of(row) - 1; out <= end; out += kSeveral) {
      std::fill_n(out, kSeveral, static_cast<std::uint32_t>(rows_before + row + 1));
    }
  }
  extra_lines.resize(extra_lines.size() - kSeveral);
}

Spans PlainRows::spans(std::size_t column) const {
  Spans cells{text_, &starts_[column], stride_, Cell::Kind::Bare, scan_.is_plain};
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

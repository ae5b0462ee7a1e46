#include "vigil/trace/express/leg.h"

#include <cstring>
#include <vector>

#include "vigil/trace/sequences.h"

namespace vigil::trace {

void Leg::reclaim() {
  for (std::size_t field = 0; field < columns().size(); ++field) {
    std::memset(rows_.columns.writer(field).tags, 0, rows());
  }
  if (has_times_) std::memset(times().data(), 0, times().size_bytes());
}

bool Leg::read(Lane& lane, std::string_view text, std::size_t most_rows) {
  rows_.clear();
  rows_.capacity = most_rows;
  text_ = text.substr(0, text.empty() ? 0 : lane.read(text, rows_));
  rows_in_order_ = has_times_ ? count_in_order(times()) : rows();
  return !text_.empty();
}

void Leg::cut(std::size_t row) {
  std::erase_if(rows_.extra_lines, [&](std::size_t rows_before) { return rows_before > row; });
  rows_.rows = row;
  std::size_t size = 0;
  for (std::int64_t left = line_feeds(); left != 0; --left) size = text_.find('\n', size) + 1;
  text_ = text_.substr(0, size);
}

void Leg::write_lines(std::int64_t line, std::int64_t* lines) const {
  std::size_t row = 0;
  for (const std::size_t rows_before : rows_.extra_lines) {
    while (row < rows_before) lines[row++] = line++;
    ++line;
  }
  count_from(line, {lines + row, rows_.rows - row});
}

}  // namespace vigil::trace

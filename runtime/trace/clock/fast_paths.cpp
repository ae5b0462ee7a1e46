// The clock's loops for runs of ordinary rows. Each leaves what it declines to the general path.
#include <algorithm>

#include "vigil/trace/clock/clock.h"

namespace vigil::trace {

/// Gives how many of the times come before the first that steps back and may not.
std::size_t Clock::take_in_order(const Ticks* times, std::size_t count) {
  if (in_order_ && count != 0) {
    count = times[0] < last_ ? 0 : std::is_sorted_until(times, times + count) - times;
  }
  if (count != 0) last_ = times[count - 1];
  return count;
}

/// Gives the first row from `row` on that is no plain number, or that steps back.
std::size_t Clock::read_plain(const CellTable& table, std::size_t row, Ticks* times) {
  const CellRun cells{table.row(row) + bindings_.clock_slots().front().source, table.width};
  return row + take_in_order(times + row, numbers_->read(cells, table.rows - row, times + row));
}

/// Gives the first row from `row` on that has no known shape, or that steps back.
std::size_t Clock::read_dates(const CellTable& table, std::size_t row, Ticks* times) {
  const Shapes& shapes = dates_->shapes();
  const std::size_t source = slots_.front()->source;
  if (slots_.size() == 1) {
    const CellRun cells{table.row(row) + source, table.width};
    row += take_in_order(times + row, shapes.read(cells, table.rows - row, times + row));
  }
  // Cells that must be joined, or that have spaces around them.
  for (; row < table.rows; ++row) {
    const Cell cell(Cell::Kind::Bare, join(table.row(row)));
    if (slots_.size() == 1 && cell.size == table.row(row)[source].size) break;
    if (take_in_order(times + row, shapes.read(CellRun{&cell}, 1, times + row)) == 0) break;
  }
  return row;
}

}  // namespace vigil::trace

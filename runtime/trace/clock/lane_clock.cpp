#include "vigil/trace/clock/lane_clock.h"

#include "vigil/trace/fields/convert.h"

namespace vigil::trace {

LaneClock::LaneClock(const Clock& clock)
    : latest_(clock.last_), numbers_(clock.numbers_), dates_(clock.dates_) {
  for (const Bindings::Slot* slot : clock.slots_) sources_.push_back(slot->source);
}

std::size_t LaneClock::read(std::span<const Cells> slots, std::size_t count, Ticks* times) {
  for (std::size_t row = 0; row < count; ++row) {
    const auto read_run = [&](auto cells) {
      return numbers_ ? numbers_->read(cells.from(row), count - row, times + row)
                      : shapes_.read(cells.from(row), count - row, times + row);
    };
    if (sources_.size() == 1) row += std::visit(read_run, slots[sources_[0]]);
    if (row < count && !read_row(slots, row, times[row])) return row;
  }
  return count;
}

/// For cells that must be joined or trimmed, or that start an hour.
bool LaneClock::read_row(std::span<const Cells> slots, std::size_t row, Ticks& time) {
  std::size_t size = 0;
  for (const std::size_t source : sources_) {
    const std::string_view part = trim(cell_at(slots[source], row).text());
    if (part.size() <= 4 && marks_missing(part)) return false;
    if (joined_.size() <= size + part.size() + kPadding) {
      joined_.resize(size + part.size() + 2 * kPadding);
    }
    size += part.copy(joined_.data() + size, part.size());
    joined_[size++] = ' ';
  }
  const Cell cell(Cell::Kind::Bare, {joined_.data(), size - 1});
  if (numbers_) return numbers_->read(CellRun{&cell}, 1, &time) == 1;
  if (shapes_.read(CellRun{&cell}, 1, &time) == 1) return true;
  const std::optional<Ticks> read = dates_->read_quietly(cell.text(), latest_, shapes_);
  time = read.value_or(0);
  return read.has_value();
}

}  // namespace vigil::trace

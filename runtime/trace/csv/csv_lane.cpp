#include "vigil/trace/csv/csv_lane.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "vigil/trace/csv/plain_rows.h"
#include "vigil/trace/express/cells.h"

namespace vigil::trace {
namespace {

/// It takes a piece of the text at a time: one scan, and then a pass for each column in use.
class CsvLane final : public Lane {
 public:
  CsvLane(LaneCells cells, CsvHabits habits, std::size_t slots)
      : cells_(std::move(cells)), habits_(std::move(habits)), slots_(slots), spares_(slots) {}

  std::size_t read(std::string_view text, LaneRows& out) override {
    std::size_t done = 0;
    while (out.rows < out.capacity && done < text.size()) {
      const std::string_view rest = text.substr(done);
      if (rest.starts_with('\n') || rest.starts_with("\r\n")) {
        // In a single column it may be meant as a row, which earns a warning.
        if (habits_.usual.named_cells == 1) break;
        out.extra_lines.push_back(static_cast<std::uint32_t>(out.rows));
        done += rest.find('\n') + 1;
        continue;
      }
      // A scan past the last row that there is room for would be wasted.
      const std::size_t room = out.capacity - out.rows;
      const std::size_t wanted = out.rows == 0 ? SIZE_MAX : (room + 2) * (done / out.rows + 1);
      std::size_t rows = find_rows(rest, std::min(wanted, PlainRows::kUsualReach));
      rows = convert(std::min(rows, room), out);
      if (rows == 0) break;
      done += plain_.start_of(rows);
    }
    return done;
  }

  [[nodiscard]] std::unique_ptr<Lane> clone() const override {
    return std::make_unique<CsvLane>(cells_, habits_, slots_.size());
  }

 private:
  std::size_t find_rows(std::string_view text, std::size_t reach) {
    const std::size_t rows = plain_.find(text.substr(0, reach), habits_.usual);
    if (plain_.scan().rows != 0) return rows;
    return plain_.find(text.substr(0, PlainRows::kLongestReach), habits_.usual);
  }

  /// Gives how many of the rows it has added.
  std::size_t convert(std::size_t rows, LaneRows& out) {
    if (rows == 0) return 0;
    for (const auto [column, slot] : habits_.used) {
      slots_[slot] = plain_.view(column, rows, spares_[slot], out.arena);
    }
    if (!habits_.marks.passes_over(slots_, rows, habits_.line, plain_.text_before(rows),
                                   plain_.scan().has_quotes)) {
      rows = respell(rows, out.arena);
    }
    const std::size_t first = out.rows;
    rows = cells_.convert(slots_, rows, out);
    plain_.add_extra_lines(rows, first, out.extra_lines);
    return rows;
  }

  /// Has a copy of the decimal marks respell the rows, as on the general path. Gives none if it
  /// learns anything from them.
  std::size_t respell(std::size_t rows, Arena& arena) {
    if (!table_ || table_->capacity < rows) table_.emplace(slots_.size(), 2 * rows);
    CellTable& table = *table_;
    table.rows = rows;
    plain_.write_lines(habits_.line, {table.lines.data(), rows});
    for (const auto [column, slot] : habits_.used) {
      plain_.cut(column, rows, table.row(0) + slot, table.width, arena);
      slots_[slot] = CellRun{table.row(0) + slot, table.width};
    }
    DecimalMarks marks = habits_.marks;
    std::swap(table.arena, arena);
    try {
      marks.respell(table, 0, plain_.text_before(rows), plain_.scan().has_quotes);
    } catch (const Error&) {
      rows = 0;
    }
    std::swap(table.arena, arena);
    return marks.knows_as_much_as(habits_.marks) ? rows : 0;
  }

  LaneCells cells_;
  CsvHabits habits_;
  PlainRows plain_;
  std::vector<Cells> slots_;
  std::vector<PlainRows::Spare> spares_;
  std::optional<CellTable> table_;
};

}  // namespace

std::unique_ptr<Lane> make_csv_lane(const Input& input, const LaneTerms& terms, CsvHabits habits) {
  return std::make_unique<CsvLane>(LaneCells(input, terms), std::move(habits),
                                   input.bindings.slots().size());
}

}  // namespace vigil::trace

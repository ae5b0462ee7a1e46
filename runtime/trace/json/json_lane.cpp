#include "vigil/trace/json/json_lane.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "vigil/trace/express/cells.h"
#include "vigil/trace/json/lines.h"
#include "vigil/trace/json/tokens.h"

namespace vigil::trace {
namespace {

/// What a lane and its clones share.
struct Plan {
  Plan(const Input& input, bool is_in_array)
      : width(input.bindings.slots().size()), in_array(is_in_array) {
    const std::span<const Bindings::Slot> all = input.bindings.slots();
    for (std::size_t slot = 0; slot < width; ++slot) {
      if (!all[slot].name || all[slot].source != slot) continue;
      slots.push_back(slot);
      if (slot < input.schema.fields.size() && takes_truths(input.schema.fields[slot]) &&
          std::ranges::count(all, slot, &Bindings::Slot::source) == 1) {
        truth_slots.push_back(slot);
      }
    }
  }

  static bool takes_truths(const FieldRequest& field) {
    return field.type == FieldType::Bool || (field.type == FieldType::Any && !field.text_or_list);
  }

  std::size_t width;
  bool in_array;
  std::vector<std::size_t> slots;        ///< Those that have cells.
  std::vector<std::size_t> truth_slots;  ///< Those that one field reads, and `true` as a Boolean.
};

class JsonLane final : public Lane {
 public:
  JsonLane(std::shared_ptr<const Plan> plan, LaneCells converter, std::shared_ptr<KeyTree> keys)
      : plan_(std::move(plan)),
        converter_(std::move(converter)),
        keys_(std::move(keys)),
        scan_(*keys_, plan_->slots, plan_->in_array),
        cells_(plan_->width * kColumnCells + kGroupRows),
        sources_(plan_->width),
        truths_(plan_->width) {
    for (const std::size_t slot : plan_->slots) sources_[slot] = cells_of(slot);
  }

  std::size_t read(std::string_view text, LaneRows& out) override {
    std::string_view rest = text;
    while (out.rows < out.capacity) {
      const std::size_t count = gather(rest, out);
      if (count == 0) break;
      for (const std::size_t slot : plan_->truth_slots) {
        const bool is_done = std::exchange(truths_[slot].are_written, false);
        sources_[slot] = is_done ? LaneCells::kWritten : cells_of(slot);
      }
      if (const std::size_t taken = converter_.convert(sources_, count, out); taken != count) {
        std::erase_if(out.extra_lines, [&](std::uint32_t rows) { return rows > out.rows; });
        return starts_[taken] - text.data();
      }
    }
    return text.size() - rest.size();
  }

  [[nodiscard]] std::unique_ptr<Lane> clone() const override {
    return std::make_unique<JsonLane>(plan_, converter_, std::make_shared<KeyTree>(*keys_));
  }

 private:
  /// Not a power of two, so that a row's cells do not all compete for one set of the cache.
  static constexpr std::size_t kColumnCells = kGroupRows + 4;

  [[nodiscard]] CellRun cells_of(std::size_t slot) const {
    return {&cells_[slot * kColumnCells], 1};
  }

  /// Moves past some rows and blank lines, and gives how many rows. Those that come singly are
  /// gathered, since they are converted faster together.
  std::size_t gather(std::string_view& text, LaneRows& out) {
    for (const std::size_t slot : plan_->truth_slots) {
      truths_[slot].tags = out.columns.writer(slot).tags + out.rows;
    }
    const std::size_t room = std::min(kGroupRows, out.capacity - out.rows);
    std::size_t count = 0;
    while (count < room && !text.empty()) {
      const bool is_group = scan_.reads_groups();
      if (is_group && count != 0) break;
      const Grid grid{&cells_[count], 1, kColumnCells, out.arena, truths_.data()};
      const std::size_t rows = scan_json_lines(text, room - count, scan_, grid);
      if (rows != 0) {
        std::copy_n(scan_.starts.begin(), rows, starts_.begin() + count);
        text.remove_prefix(scan_.starts[rows] - text.data());
        count += rows;
        if (is_group) break;
        continue;
      }
      const char* const end = skip_blanks(&text.front());
      if (*end != '\n') break;
      out.extra_lines.push_back(static_cast<std::uint32_t>(out.rows + count));
      text.remove_prefix(end + 1 - text.data());
    }
    return count;
  }

  std::shared_ptr<const Plan> plan_;
  LaneCells converter_;
  std::shared_ptr<KeyTree> keys_;  ///< A clone has its own, since the Scanner keeps guesses there.
  LineScan scan_;
  std::vector<Cell> cells_;
  std::vector<Cells> sources_;
  std::vector<Grid::Truths> truths_;
  std::array<const char*, kGroupRows> starts_{};
};

}  // namespace

std::unique_ptr<Lane> json_lane(const Input& input, const LaneTerms& terms,
                                std::shared_ptr<KeyTree> keys, bool in_array) {
  return std::make_unique<JsonLane>(std::make_shared<const Plan>(input, in_array),
                                    LaneCells(input, terms), std::move(keys));
}

}  // namespace vigil::trace

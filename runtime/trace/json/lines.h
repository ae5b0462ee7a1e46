// The fast path for JSON Lines: reads a group of lines side by side.
//
// Within a row, a value cannot be found until the one before it has been measured, and the CPU
// waits on that chain. So the starts of many lines are found first, and then one member is read in
// each of them, in a loop whose turns do not depend on each other. Lines are tried four ways, each
// more general than the last: against the skeleton that most of them share (skeleton-inl.h); along
// a route, and then in waves, whatever their shapes (waves-inl.h); and what is left one at a time,
// by the Scanner, which has the last word. So what is learned on the way changes only the speed.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "vigil/monitor/value.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/json/key_tree.h"
#include "vigil/trace/json/leads.h"
#include "vigil/trace/json/route.h"
#include "vigil/trace/json/skeleton.h"

namespace vigil::trace {

inline constexpr std::size_t kGroupRows = 128;

/// Where the cells of a group of lines go.
struct Grid {
  /// A slot's `true`, `false` and `null` may go straight to a column, in place of its cells.
  struct Truths {
    Tag* tags = nullptr;  ///< With room for a whole group.
    bool are_written = false;
  };

  Cell* cells;
  std::size_t row_step;
  std::size_t slot_step;
  Arena& arena;
  Truths* truths = nullptr;  ///< For each slot, if there are any.

  [[nodiscard]] Cell& at(std::size_t row, std::size_t slot) const {
    return cells[row * row_step + slot * slot_step];
  }
};

/// Where what is learned does not last, learning it is wasted work, so the tries grow rarer.
class Backoff {
 public:
  /// Asked once for each group.
  bool is_due() {
    if (wait_ == 0) return true;
    --wait_;
    return false;
  }
  void note_failure() {
    wait_ = next_wait_;
    next_wait_ = std::min(2 * next_wait_, kLongestWait);
  }
  void note_success() { next_wait_ = 1; }

 private:
  static constexpr std::size_t kLongestWait = 256;
  std::size_t wait_ = 0;
  std::size_t next_wait_ = 1;
};

/// What reading lines keeps from one group to the next.
struct LineScan {
  /// It writes the given slots of each row, which must include those of all the keys. Keys may be
  /// added, but those that there are must keep their slots.
  LineScan(KeyTree& key_tree, std::vector<std::size_t> slots_written, bool in_array)
      : keys(key_tree),
        slots(std::move(slots_written)),
        leads(keys, in_array),
        spare_row(slots.empty() ? 0 : slots.back() + 1) {}

  /// Else it reads one line by itself, and to cells alone. A few are not worth reading side by
  /// side.
  [[nodiscard]] bool reads_groups() const { return group_rows >= 4; }

  KeyTree& keys;
  std::vector<std::size_t> slots;  ///< In order.
  Leads leads;
  Skeleton skeleton;
  Backoff skeleton_tries;
  Route route;
  Backoff route_tries;
  Backoff wave_tries;
  std::size_t group_rows = 1;  ///< Small after a line is declined, in case the next is too.
  std::size_t line_size = 0;   ///< The last group's mean.
  std::vector<Cell> spare_row;
  /// Of each line of the group and the one after it, with room for a block of line feeds more.
  std::array<const char*, kGroupRows + 1 + 64 + 2> starts;
};

/// Reads some whole lines from the start of padded text, at most `most` and kGroupRows, and gives
/// how many; they start at `scan.starts`. None means that it declines the first. It may write
/// cells of later rows, within those limits.
std::size_t scan_json_lines(std::string_view text, std::size_t most, LineScan& scan,
                            const Grid& grid);

}  // namespace vigil::trace

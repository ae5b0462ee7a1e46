// The rows of a table that are still in the trace, with their numbers and their times.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "vigil/monitor/types.h"
#include "vigil/trace/choice/discards.h"
#include "vigil/trace/fields/cells.h"

namespace vigil::trace {

/// It is the table itself until a row is dropped. From then on it is a copy, since a splitter may
/// yet be asked about its own rows.
class Selection {
 public:
  Selection(CellTable& split, Discards& discards);

  /// Numbers the rows on from those of earlier files, of which some were `left_out`.
  void go_on_from(RowNumber kept, RowNumber left_out) {
    next_ = kept + left_out;
    has_gaps_ = left_out != 0;
  }

  /// For each table that is split, even an empty one.
  void begin();
  /// For rows that went by lane, in place of a table. Afterwards `numbers` has theirs.
  void pass(std::size_t rows, bool are_chosen);

  [[nodiscard]] CellTable& table() { return *table_; }
  [[nodiscard]] Ticks* times() { return times_.data(); }
  /// Its place in the table that was split.
  [[nodiscard]] std::size_t index(std::size_t row) const {
    return table_ == &split_ ? row : indices_[row];
  }
  /// Each row's number in its file. Null while no row of the file has been left out.
  [[nodiscard]] const RowNumber* numbers() const { return has_gaps_ ? numbers_.data() : nullptr; }
  [[nodiscard]] RowNumber number(std::size_t row) const {
    return has_gaps_ ? numbers_[row] : first_ + static_cast<RowNumber>(row);
  }
  /// All that were split so far, bad ones too.
  [[nodiscard]] RowNumber rows_split() const { return next_; }

  /// Drops the row at fault, if there is one, and all after it. None of them is counted as left
  /// out.
  void cut(std::optional<RowFault> fault);
  /// Drops rows that were not chosen, and bad rows. Either may come in any order and repeat, and a
  /// row that is both counts as not chosen. False if there are none.
  bool drop(std::span<const std::size_t> unchosen, std::span<const RowFault> bad = {});

  /// The error of the earliest row that was cut.
  [[nodiscard]] const std::optional<RowFault>& fault() const { return fault_; }
  [[nodiscard]] std::int64_t line_at_fault() const { return line_at_fault_; }

 private:
  void number_rows();
  void uncount_from(std::size_t row);
  void drop_marked();

  CellTable& split_;
  Discards& discards_;
  std::optional<CellTable> copy_;
  CellTable* table_;
  std::vector<Ticks> times_;
  std::vector<RowNumber> numbers_;
  std::vector<std::size_t> indices_;
  std::vector<unsigned char> marked_;
  std::vector<RowNumber> bad_;  ///< The numbers of the table's rows that were skipped.
  RowNumber first_ = 0;
  RowNumber next_ = 0;
  RowNumber end_ = 0;  ///< Of the row at fault, or else `next_`.
  bool has_gaps_ = false;
  std::optional<RowFault> fault_;
  std::int64_t line_at_fault_ = 0;
};

}  // namespace vigil::trace

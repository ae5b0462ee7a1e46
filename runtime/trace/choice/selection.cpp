#include "vigil/trace/choice/selection.h"

#include <algorithm>
#include <utility>

#include "vigil/trace/sequences.h"

namespace vigil::trace {

Selection::Selection(CellTable& split, Discards& discards)
    : split_(split), discards_(discards), table_(&split), times_(split.capacity) {}

void Selection::begin() {
  table_ = &split_;
  first_ = next_;
  next_ += static_cast<RowNumber>(split_.rows + split_.gaps.size());
  end_ = next_;
  bad_.clear();
  for (const std::size_t rows_before : split_.gaps) {
    bad_.push_back(first_ + static_cast<RowNumber>(rows_before + bad_.size()));
  }
  if (has_gaps_ || !split_.gaps.empty()) number_rows();
}

void Selection::pass(std::size_t rows, bool are_chosen) {
  first_ = next_;
  next_ += static_cast<RowNumber>(rows);
  if (!are_chosen) {
    has_gaps_ = true;
    discards_.unchosen(next_ - first_);
  } else if (has_gaps_) {
    numbers_.resize(split_.capacity);
    count_from(first_, {numbers_.data(), rows});
  }
}

void Selection::number_rows() {
  has_gaps_ = true;
  numbers_.resize(split_.capacity);
  auto gap = split_.gaps.begin();
  RowNumber number = first_;
  for (std::size_t row = 0; row < split_.rows; ++row) {
    for (; gap != split_.gaps.end() && *gap <= row; ++gap) ++number;
    numbers_[row] = number++;
  }
}

void Selection::cut(std::optional<RowFault> fault) {
  if (!fault) return;
  if (fault->row < table_->rows) uncount_from(fault->row);
  line_at_fault_ = table_->lines[fault->row];
  table_->rows = fault->row;
  fault_ = std::move(fault);
}

/// Otherwise the counts would depend on where the table happens to end.
void Selection::uncount_from(std::size_t row) {
  const RowNumber at = number(row);
  const auto kept = static_cast<RowNumber>(table_->rows - row);
  const auto bad = static_cast<RowNumber>(std::erase_if(bad_, [&](RowNumber n) { return n > at; }));
  discards_.take_back(bad, std::exchange(end_, at) - at - kept - bad);
}

bool Selection::drop(std::span<const std::size_t> unchosen, std::span<const RowFault> bad) {
  if (unchosen.empty() && bad.empty()) return false;
  marked_.assign(table_->rows, 0);
  const auto mark = [&](std::size_t row) {
    return row < table_->rows && std::exchange(marked_[row], 1) == 0;
  };
  discards_.unchosen(std::ranges::count_if(unchosen, mark));
  for (const RowFault& fault : bad) {
    if (!mark(fault.row)) continue;
    discards_.skipped(table_->lines[fault.row], fault.message);
    bad_.push_back(number(fault.row));
  }
  drop_marked();
  return true;
}

void Selection::drop_marked() {
  if (!has_gaps_) number_rows();
  if (!copy_) copy_.emplace(split_.width, split_.capacity);
  indices_.resize(split_.capacity);
  const CellTable& from = *table_;
  CellTable& to = *copy_;
  if (table_ == &split_) to.arena.clear();
  std::size_t kept = 0;
  for (std::size_t row = 0; row < from.rows; ++row) {
    if (marked_[row] != 0) continue;
    for (std::size_t slot = 0; slot < from.width; ++slot) to.row(kept)[slot] = from.row(row)[slot];
    to.lines[kept] = from.lines[row];
    times_[kept] = times_[row];
    numbers_[kept] = numbers_[row];
    indices_[kept++] = index(row);
  }
  to.rows = kept;
  table_ = &to;
}

}  // namespace vigil::trace

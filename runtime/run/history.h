// The few rows of a streamed trace that a report may come to speak of.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "vigil/run/keeper.h"
#include "vigil/run/monitor.h"
#include "vigil/run/origins.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"
#include "vigil/trace/batch.h"

namespace vigil::run {

class History {
 public:
  /// Unless it `explains`, it keeps only where each row stood.
  History(const Plan& plan, std::span<const TickRange> ranges, bool explains);

  /// The batch must stay valid until `retire`.
  void begin(const trace::Batch& batch);
  /// Keeps what the monitor, which has read the batch, still refers to.
  void retire(const Monitor& monitor);

  /// Known for each row of the batch, the one before it, and those that the monitor refers to.
  [[nodiscard]] std::optional<Origin> origin(RowNumber position) const {
    // A claim can fail on a trace with no rows.
    if (batch_ == nullptr && last_.position == kNoRow) return Origin{0, 1};
    if (!in_batch(position))
      return position == last_.position ? Origin{last_.row, last_.line} : origins_.find(position);
    const auto i = static_cast<std::size_t>(position - batch_->first);
    return Origin{batch_->file_rows != nullptr ? batch_->file_rows[i] : position, batch_->lines[i]};
  }
  /// Of the last batch that was retired.
  [[nodiscard]] RowNumber last_position() const { return last_.position; }
  /// Whether it is the row that has yet to come, between batches.
  [[nodiscard]] bool is_to_come(RowNumber position) const {
    return batch_ == nullptr && position - 1 == last_.position;
  }
  /// Requires a known origin.
  [[nodiscard]] RowNumber file_row(RowNumber position) const {
    return reordered_ ? origin(position).value().row : position;
  }
  /// A position from which on no row that has been read comes before `row` in its file.
  [[nodiscard]] RowNumber position_past(RowNumber row) const {
    if (!reordered_) return row;
    return row <= least_file_row_ ? batch_->first : kNoRow;
  }
  /// Gives a row with a known origin, and as much more as was kept for the property; or nothing.
  /// It reuses the memory of what the witness was before.
  void recall(std::size_t property, RowNumber position, std::optional<Witness>& witness) const {
    const std::optional<Origin> place = position == kNoRow ? std::nullopt : origin(position);
    if (!place) return witness.reset();
    recall(property, position, *place, witness ? *witness : witness.emplace());
  }
  void recall(std::size_t property, RowNumber position, Origin place, Witness& witness) const;
  /// With as many of its ends as are known. Those next to a row that the monitor refers to are.
  [[nodiscard]] Segment segment(RowNumber from, RowNumber end) const;
  /// Whether it is a row of the batch, and one of the fields has no value there.
  [[nodiscard]] bool lacks(RowNumber position, std::span<const std::size_t> fields) const {
    if (!in_batch(position)) return false;
    bool lacks = false;
    for (const std::size_t field : fields) {
      lacks |= batch_->columns[field].tags[position - batch_->first] == Tag::Missing;
    }
    return lacks;
  }

 private:
  friend class Archive;

  /// Where tables may name any row of a recent time: the rows from `passed` on cover that time.
  struct Horizon {
    RowNumber passed = 0;
    RowNumber next = 0;  ///< It takes the place of `passed` once it is too old to be named.
    Ticks next_time = 0;
  };

  [[nodiscard]] bool in_batch(RowNumber position) const {
    return batch_ != nullptr && position >= batch_->first &&
           position - batch_->first < static_cast<RowNumber>(batch_->size);
  }
  void copy(Witness& witness, RowNumber position, Origin place) const;
  void prune_origins(const Monitor& monitor);

  const Plan* plan_;
  bool explains_;
  bool reordered_ = false;
  RowNumber least_file_row_ = 0;  ///< Of the batch.
  const trace::Batch* batch_ = nullptr;
  Witness last_{kNoRow};
  std::optional<Ticks> reach_;  ///< How far back tables may name a row, if there are any.
  Horizon horizon_;
  Origins origins_;
  std::size_t prune_above_;
  Keeper unkeyed_;
  Keeper keyed_;
};

}  // namespace vigil::run

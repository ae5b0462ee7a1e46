// Keeps the values of the rows that a monitor still refers to.
//
// Note [Keeping rows]. Asking a monitor for its undecided rows, and copying them, takes time for
// each, so the rows that are read pay for it. Without keys, the question is put after every batch;
// when more rows wait than have been paid for, only the oldest and the clues are copied. With keys,
// an answer visits every key, so whole batches are put aside until enough rows have passed, and
// then the few that still wait are copied out. That sweep also drops the copies that nothing refers
// to any more. A row that does not fit is not kept, and a report then says less of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "vigil/run/monitor.h"
#include "vigil/run/row_store.h"

namespace vigil::run {

class Keeper {
 public:
  /// `empty` has the columns to keep. The properties all have keys, or none has.
  Keeper(std::vector<std::size_t> properties, bool keyed, const RowStore& empty);

  /// Requires that the monitor has just read the batch.
  void take(const trace::Batch& batch, const Monitor& monitor);
  /// Adds what was kept of the witness's row, if anything.
  void fill(Witness& witness) const;

 private:
  friend class Archive;

  void copy_undecided(const trace::Batch& batch, const Monitor& monitor);
  void put_aside(const trace::Batch& batch);
  [[nodiscard]] bool is_sweep_due(RowNumber end, const Monitor& monitor) const;
  void sweep(RowNumber end, const Monitor& monitor);
  void ask(const Monitor& monitor, RowNumber from);

  std::vector<std::size_t> properties_;
  bool keyed_;
  RowStore kept_;
  std::vector<RowNumber> positions_;  ///< Of `kept_`, ascending.
  RowStore aside_;                    ///< Consecutive rows, from `swept_at_` on.
  RowStore spare_;
  RowNumber swept_at_ = 0;
  std::int64_t sweep_cost_ = 0;  ///< How many rows the last sweep was told of.
  std::int64_t credit_;          ///< The rows that have been read, and have paid for nothing yet.
  std::vector<RowNumber> undecided_;
};

}  // namespace vigil::run

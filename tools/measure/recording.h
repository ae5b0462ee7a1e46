// A whole trace in memory, in batches.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "vigil/trace/fields/arena.h"
#include "vigil/trace/reader.h"

namespace vigil::measure {

class Recording {
 public:
  /// Reads to the end, into batches of `batch_rows`, or with 0 into those that the reader makes.
  /// Throws trace::Error.
  explicit Recording(trace::Reader& reader, std::size_t batch_rows = 0);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;

  /// They have no lines and no numbers in the file, which only a report needs.
  [[nodiscard]] const std::vector<trace::Batch>& batches() const { return batches_; }
  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] const trace::TimeBase& clock() const { return clock_; }

 private:
  /// What a run of batches points to. The columns lie end to end, and within each the batches do,
  /// so that a processor can fetch ahead from one batch to the next.
  struct Cells {
    std::size_t used = 0;  ///< Of each column, which is as long as `times`.
    std::vector<Tag> tags;
    std::vector<std::uint64_t> payloads;
    std::vector<std::uint32_t> sizes;
    std::vector<Ticks> times;
  };

  Cells& room_for(std::size_t rows, std::size_t columns);
  void begin_batch(std::size_t rows, std::size_t columns);
  /// Adds as many of the batch's rows from `first` on as there is room for, and says how many.
  std::size_t add(const trace::Batch& batch, std::size_t first);
  Value copy(Value value);

  std::vector<trace::Batch> batches_;
  std::deque<Cells> cells_;
  std::deque<std::vector<trace::Column>> columns_;  ///< By batch.
  trace::Arena arena_;
  std::size_t next_ = 0;  ///< Where the next row goes, in the last Cells.
  std::size_t room_ = 0;  ///< For so many more rows in the last batch.
  std::int64_t rows_ = 0;
  trace::TimeBase clock_;
};

}  // namespace vigil::measure

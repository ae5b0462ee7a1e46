// A whole trace in memory, in the batches that its reader made.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "vigil/trace/fields/arena.h"
#include "vigil/trace/reader.h"

namespace vigil::measure {

class Recording {
 public:
  /// Reads to the end. Throws trace::Error.
  explicit Recording(trace::Reader& reader);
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
  void add(const trace::Batch& batch);
  Value copy(Value value);

  std::vector<trace::Batch> batches_;
  std::deque<Cells> cells_;
  std::deque<std::vector<trace::Column>> columns_;  ///< By batch.
  trace::Arena arena_;
  std::int64_t rows_ = 0;
  trace::TimeBase clock_;
};

}  // namespace vigil::measure

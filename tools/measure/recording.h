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
  /// What one batch points to. Each vector but the last has the columns end to end.
  struct Cells {
    std::vector<Tag> tags;
    std::vector<std::uint64_t> payloads;
    std::vector<std::uint32_t> sizes;
    std::vector<Ticks> times;
    std::vector<trace::Column> columns;
  };

  void add(const trace::Batch& batch);
  Value copy(Value value);

  std::vector<trace::Batch> batches_;
  std::deque<Cells> cells_;
  trace::Arena arena_;
  std::int64_t rows_ = 0;
  trace::TimeBase clock_;
};

}  // namespace vigil::measure

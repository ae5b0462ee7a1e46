// Holds rows until none that is yet to come can precede them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "vigil/trace/fields/arena.h"
#include "vigil/trace/fields/columns.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/order/row_queue.h"

namespace vigil::trace {

/// With a window, most rows are handed over straight from the input's batch. Only those that must
/// outlast it are packed. Times are the input's, but in what `next` gives.
class Orderer {
 public:
  /// All that it remembers once `next` has given null. Checkpoints store it.
  struct Memory {
    RowNumber rows = 0;           ///< Handed over.
    std::optional<Ticks> origin;  ///< The time of the first of them.
    Ticks latest = 0;
    std::vector<std::pair<Ticks, std::string>> held = {};  ///< See Note [Packed numbers].
  };

  Orderer(std::size_t fields, const ReadOptions& options, Messenger messenger);

  /// Only once `next` has given null, and the batch must last until it does again.
  void take(const Batch& batch, const TimeBase& base);
  /// For a live log, so that no error advises it.
  void rule_out_sorting() { may_sort_ = false; }
  /// No more rows will come.
  void end(const TimeBase& base);
  /// Rows up to this time are due, whatever may yet come.
  void release_until(Ticks time) { released_ = std::max<Int128>(released_, time); }

  /// From now on a row that is too late is no fault. It may then be earlier than some that have
  /// gone.
  void admit_late_rows() { admits_late_rows_ = true; }

  /// The rows that are due, or null. Throws Error for a fault once they have all been handed over.
  const Batch* next();

  [[nodiscard]] bool has_ended() const { return ended_; }
  [[nodiscard]] const TimeBase& time_base() const { return base_; }
  [[nodiscard]] Ticks origin() const { return origin_.value_or(0); }
  [[nodiscard]] Int128 window() const { return window_; }
  [[nodiscard]] std::optional<Ticks> earliest_held() const {
    return queue_.empty() ? std::nullopt : std::optional(queue_.time());
  }

  Memory memory();
  /// In place of the first `take`.
  void recall(const Memory& memory, const TimeBase& base);

 private:
  struct Fresh {
    Ticks time;
    std::size_t place;  ///< In its batch.
  };

  template <class Step>
  void attempt(Step step);

  /// Whether no row that is yet to come may precede one of that time.
  [[nodiscard]] bool is_due(Ticks time) const {
    return ended_ || (reorder_ && time <= std::max(latest_ - window_, released_));
  }
  [[nodiscard]] bool is_queue_next() const {
    return !queue_.empty() && is_due(queue_.time()) &&
           (fresh_.empty() || queue_.time() <= fresh_.front().time);
  }
  [[nodiscard]] bool has_row_ready() const {
    return !is_broken_ && (is_queue_next() || (!fresh_.empty() && is_due(fresh_.front().time)));
  }

  void settle();
  void order_fresh_rows(const Batch& batch, const TimeBase& base);
  void hold_row(const Batch& batch, std::size_t i);
  void hold_again(const Memory& memory);
  void hand_over_fresh_rows();
  std::size_t hand_over_held_row();
  void end_row(Ticks time, std::int64_t line, RowNumber file_row);
  [[gnu::cold]] void start_at(Ticks time);
  [[noreturn]] void refuse_late_row(Ticks time, std::int64_t line, const TimeBase& base) const;
  [[noreturn]] void refuse_distant_row(std::int64_t line);

  Messenger messenger_;
  std::optional<Duration> reorder_;
  std::size_t fields_;
  TimeBase base_;
  bool is_settled_ = false;
  bool admits_late_rows_ = false;
  bool may_sort_ = true;
  std::optional<Ticks> origin_;  ///< The input's time for the first row handed over.
  Int128 window_ = 0;
  Int128 released_ = Int128{INT64_MIN} - 1;
  Ticks latest_ = 0;
  bool ended_ = false;
  std::exception_ptr fault_;

  const Batch* from_ = nullptr;
  std::vector<Fresh> keys_;
  std::span<const Fresh> fresh_;  ///< The rows of `from_` that have yet to go, in order.
  RowQueue queue_;
  bool is_broken_ = false;  ///< No more of the rows that are held can be handed over.

  Arena arena_;
  ColumnStore store_;
  std::vector<Ticks> times_;
  std::vector<std::int64_t> lines_;
  std::vector<RowNumber> file_rows_;
  Batch batch_;
};

}  // namespace vigil::trace

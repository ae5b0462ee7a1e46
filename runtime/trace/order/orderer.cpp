#include "vigil/trace/order/orderer.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/trace/clock/complaints.h"
#include "vigil/trace/order/packing.h"
#include "vigil/trace/order/sort_by_time.h"

namespace vigil::trace {
namespace {

/// A batch ends early once its packed rows come to this, so that long rows do not fill memory.
constexpr std::size_t kMostBytesInBatch = std::size_t{1} << 20;

RowNumber file_row_of(const Batch& batch, std::size_t i) {
  return batch.file_rows != nullptr ? batch.file_rows[i] : batch.first + static_cast<RowNumber>(i);
}

}  // namespace

Orderer::Orderer(std::size_t fields, const ReadOptions& options, Messenger messenger)
    : messenger_(std::move(messenger)),
      reorder_(options.sort ? std::nullopt : options.reorder),
      fields_(fields),
      queue_(options.sort_memory),
      store_(fields, options.batch_rows),
      times_(options.batch_rows),
      lines_(options.batch_rows),
      file_rows_(options.batch_rows),
      batch_{0, 0, store_.columns(), times_.data(), lines_.data(), file_rows_.data()} {}

template <class Step>
void Orderer::attempt(Step step) {
  try {
    step();
  } catch (const Error&) {
    fault_ = std::current_exception();
  } catch (const SpillError& error) {
    is_broken_ = true;
    fault_ = std::make_exception_ptr(messenger_.error(Messenger::kNoLine, error.what()));
  }
}

void Orderer::take(const Batch& batch, const TimeBase& base) {
  from_ = &batch;
  if (!origin_) base_ = base;
  attempt([&] {
    if (!std::exchange(is_settled_, true)) settle();
    if (reorder_) return order_fresh_rows(batch, base);
    for (std::size_t i = 0; i < batch.size; ++i) hold_row(batch, i);
  });
}

void Orderer::end(const TimeBase& base) {
  if (!origin_) base_ = base;
  attempt([&] { queue_.seal(); });
  ended_ = true;
}

const Batch* Orderer::next() {
  arena_.clear();
  batch_.first += static_cast<RowNumber>(std::exchange(batch_.size, 0));
  attempt([&] {
    std::size_t bytes = 0;
    while (has_row_ready() && batch_.size < times_.size() && bytes < kMostBytesInBatch) {
      hand_over_fresh_rows();
      if (batch_.size < times_.size() && is_queue_next()) bytes += hand_over_held_row();
    }
    if (batch_.size != 0 || fault_ || fresh_.empty()) return;
    for (const Fresh& row : std::exchange(fresh_, {})) hold_row(*from_, row.place);
    queue_.seal();
  });
  if (batch_.size != 0) return &batch_;
  if (fault_) std::rethrow_exception(fault_);
  return nullptr;
}

Orderer::Memory Orderer::memory() {
  Memory memory{batch_.first, origin_, latest_};
  for (; !queue_.empty(); queue_.pop()) memory.held.emplace_back(queue_.time(), queue_.row());
  hold_again(memory);
  return memory;
}

void Orderer::recall(const Memory& memory, const TimeBase& base) {
  base_ = base;
  is_settled_ = true;
  settle();
  batch_.first = memory.rows;
  if (memory.origin) start_at(*memory.origin);
  latest_ = memory.latest;
  hold_again(memory);
}

void Orderer::hold_again(const Memory& memory) {
  for (const auto& held : memory.held) {
    const std::string& row = held.second;
    queue_.push(held.first, row.size() + kRoomForNumber,
                [&](char* out) { return out + row.copy(out, row.size()); });
  }
  queue_.seal();
}

void Orderer::settle() {
  if (base_.kind == TimeBase::Kind::Rows) {
    messenger_.fail(Messenger::kNoLine,
                    "the trace has no clock to order its rows by; name one with --time FIELD, or "
                    "in the spec, as in: time FIELD;");
  }
  if (!reorder_) return;
  const auto refuse = [&](const std::string& reason) {
    messenger_.fail(Messenger::kNoLine, "--reorder " + to_string(*reorder_) + " " + reason);
  };
  const auto& [amount, unit] = *reorder_;
  const bool has_dates = base_.kind == TimeBase::Kind::Dates;
  if (amount.billionths == 0) return;
  if (amount.billionths < 0) refuse("is negative");
  if (has_dates && !unit) refuse("needs a unit, such as ms or s, since the clock holds dates");
  if (unit && !has_dates && !base_.unit) {
    refuse(fmt::format("needs the clock's unit; declare it, as in: time `{}` in ms;", base_.field));
  }
  const std::int64_t scale = unit ? nanoseconds_in(*unit) : base_.ticks_per_number;
  window_ = amount.billionths / Decimal::kOne * scale +
            amount.billionths % Decimal::kOne * scale / Decimal::kOne;
}

/// As far as the first that is too late.
void Orderer::order_fresh_rows(const Batch& batch, const TimeBase& base) {
  keys_.resize(batch.size);
  std::size_t i = 0;
  Ticks latest = latest_;
  for (; i < batch.size && (batch.times[i] >= latest - window_ || admits_late_rows_); ++i) {
    keys_[i] = {batch.times[i], i};
    latest = std::max(latest, batch.times[i]);
  }
  latest_ = latest;
  keys_.resize(i);
  sort_by_time(keys_);
  fresh_ = keys_;
  if (i < batch.size) refuse_late_row(batch.times[i], batch.lines[i], base);
}

void Orderer::hold_row(const Batch& batch, std::size_t i) {
  std::size_t room = 2 * kRoomForNumber;
  for (const Column& column : batch.columns) room += room_for(column[i]);
  const RowNumber file_row = file_row_of(batch, i);
  queue_.push(batch.times[i], room, [&](char* out) {
    out = pack_number(out, static_cast<std::uint64_t>(file_row));
    out = pack_number(out, zigzag(batch.lines[i] - file_row));
    for (const Column& column : batch.columns) out = pack_value(out, column[i]);
    return out;
  });
}

void Orderer::refuse_late_row(Ticks time, std::int64_t line, const TimeBase& base) const {
  const std::string_view advice =
      may_sort_ ? "widen it, or use --sort" : "widen it, or go on with --skip-bad-rows";
  throw Disorder(messenger_.error(
      line, fmt::format("clock {}: time steps back from {} to {}, further than "
                        "--reorder {} allows; {}",
                        excerpt(base.field), format_time(base, latest_), format_time(base, time),
                        to_string(*reorder_), base.is_time_of_day ? kMidnightAdvice : advice)));
}

/// Those that are due before the first of the queue.
void Orderer::hand_over_fresh_rows() {
  if (fresh_.empty()) return;
  const auto goes = [&](const Fresh& row) {
    return is_due(row.time) && (queue_.empty() || row.time < queue_.time());
  };
  if (!goes(fresh_.front())) return;
  const auto count =
      static_cast<std::size_t>(std::ranges::partition_point(fresh_, goes) - fresh_.begin());
  const std::span<const Fresh> rows = fresh_.first(std::min(count, times_.size() - batch_.size));
  fresh_ = fresh_.subspan(rows.size());
  for (std::size_t field = 0; field < fields_; ++field) {
    const Column column = from_->columns[field];
    const ColumnStore::Writer out = store_.writer(field);
    for (std::size_t at = batch_.size; const Fresh& row : rows) out.set(at++, column[row.place]);
  }
  for (const auto& [time, i] : rows) end_row(time, from_->lines[i], file_row_of(*from_, i));
}

/// Gives its packed size.
std::size_t Orderer::hand_over_held_row() {
  const std::string_view row = queue_.row();
  const char* in = row.data();
  const auto file_row = static_cast<RowNumber>(unpack_number(in));
  const std::int64_t line = file_row + unzigzag(unpack_number(in));
  for (std::size_t field = 0; field < fields_; ++field) {
    store_.writer(field).set(batch_.size, unpack_value(in, arena_));
  }
  end_row(queue_.time(), line, file_row);
  queue_.pop();
  return row.size();
}

void Orderer::end_row(Ticks time, std::int64_t line, RowNumber file_row) {
  if (!origin_) start_at(time);
  if (__builtin_sub_overflow(time, *origin_, &times_[batch_.size])) refuse_distant_row(line);
  lines_[batch_.size] = line;
  file_rows_[batch_.size++] = file_row;
}

void Orderer::start_at(Ticks time) {
  origin_ = time;
  base_.origin.billionths += Int128{time} * Decimal::kOne / base_.ticks_per_number;
}

void Orderer::refuse_distant_row(std::int64_t line) {
  is_broken_ = true;
  messenger_.fail(line,
                  "clock " + excerpt(base_.field) +
                      ": this row is too far from the earliest for its time to be kept exactly");
}

}  // namespace vigil::trace

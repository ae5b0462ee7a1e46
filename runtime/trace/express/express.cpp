#include "vigil/trace/express/express.h"

#include <algorithm>
#include <utility>

#include "vigil/trace/order/part.h"

namespace vigil::trace {
namespace {

// The text of a chunk is still in the second-level cache when it is parsed.
constexpr std::size_t kChunkBytes = std::size_t{128} << 10;
constexpr std::size_t kLongestPause = 63;

/// The number of rows after which lanes are tried.
RowNumber start_of_lanes(const ReadOptions& options) {
  if (!options.fast_path || options.surveyor != nullptr || options.choice.where) return INT64_MAX;
  return std::max<RowNumber>(options.lanes.after_rows.value_or(kRowsBeforeWarning), 1);
}

}  // namespace

Express::Express(const Stages& stages, const ReadOptions& options)
    : stages_(stages),
      shape_{stages.input.schema.fields.size(), options.batch_rows,
             stages.input.schema.clock.needed},
      chunk_bytes_(options.lanes.chunk_bytes != 0 ? options.lanes.chunk_bytes : kChunkBytes),
      start_(start_of_lanes(options)),
      crew_(options.threads, chunk_bytes_, shape_) {}

bool Express::read(Batch& batch) {
  if (!lane_ && !open()) return false;
  while (lane_ && batch.size == 0) {
    if (!crew_.is_running() && whole_lines().empty() && !start_crew()) return false;
    Leg* const leg = crew_.is_running() ? crew_.next() : read_window();
    if (leg == nullptr || !take(*leg, batch)) close();
  }
  return batch.size != 0;
}

/// A try that came to little is followed by a longer pause, so that an awkward trace pays for few.
void Express::note_table() {
  if (!std::exchange(was_tried_, false)) {
    pause_ -= pause_ != 0 ? 1 : 0;
    return;
  }
  const bool has_paid = std::exchange(rows_by_lane_, 0) > shape_.rows / 4;
  pause_ = last_pause_ = has_paid ? 0 : std::min(2 * last_pause_ + 1, kLongestPause);
}

bool Express::open() {
  if (!is_due()) return false;
  was_tried_ = true;
  const std::span<const Bindings::Slot> slots = stages_.input.bindings.slots();
  if (std::ranges::any_of(slots, &Bindings::Slot::may_move) || !stages_.timeline.is_settled()) {
    return false;
  }
  lane_ = stages_.splitter.lane({stages_.timeline.clock(), stages_.converter.suspects()});
  return lane_ != nullptr;
}

void Express::close() {
  crew_.stop();
  lane_ = nullptr;
}

std::string_view Express::whole_lines() const {
  const std::string_view text = stages_.input.window.text();
  return text.substr(0, text.rfind('\n') + 1);
}

Leg* Express::read_window() {
  Leg& leg = window_leg_ ? *window_leg_ : window_leg_.emplace(shape_);
  return leg.read(*lane_, whole_lines(), shape_.rows) ? &leg : nullptr;
}

bool Express::start_crew() {
  std::optional<Verbatim> file = stages_.input.window.verbatim();
  if (!file || file->size < file->offset + chunk_bytes_) return false;
  crew_.start(*std::move(file), *lane_);
  return true;
}

/// Takes the rows up to the first that some stage must see for itself. False if there is one.
bool Express::take(Leg& leg, Batch& batch) {
  const auto& [input, splitter, rows, timeline, converter, census] = stages_;
  const auto [timely, are_chosen] =
      timeline.vet(leg.times(), leg.rows_in_order(), rows.rows_split());
  std::size_t count = timely;
  if (const std::optional<std::size_t> event = input.bindings.event_slot(); event && are_chosen) {
    count = census.pass(leg.columns()[*event], count);
  }
  const bool is_whole = count == leg.rows();
  if (!is_whole) leg.cut(count);

  lines_.resize(shape_.rows);
  leg.write_lines(splitter.line(), lines_.data());
  splitter.pass({count, count != 0 ? lines_[count - 1] : 0, splitter.line() + leg.line_feeds()});
  input.window.skip(leg.bytes());
  if (count == 0) return is_whole;

  rows_by_lane_ += count;
  timeline.pass(leg.times(), rows.rows_split(), are_chosen, batch.first);
  rows.pass(count, are_chosen);
  if (are_chosen) {
    batch = {count, batch.first, leg.columns(), leg.times().data(), lines_.data(), rows.numbers()};
    converter.pass(batch);
  }
  return is_whole;
}

}  // namespace vigil::trace

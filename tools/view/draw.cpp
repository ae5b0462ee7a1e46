#include "vigil/view/draw.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "vigil/run/bind.h"

namespace vigil::view {
namespace {

/// Counts each probe's failures in their slices.
class Pen : public run::Listener {
 public:
  Pen(const Easel& easel, Drawing& drawing)
      : probes_(easel.probes),
        key_(easel.options.key.value_or("")),
        lists_keys_(easel.options.by_key),
        drawing_(drawing),
        sheet_(drawing.sheet),
        hints_(probes_.probes.size()) {}

  void read(run::Monitor& monitor, const trace::Batch& batch) {
    sheet_.cut(batch);
    batch_ = &batch;
    read_in_pieces(monitor, batch);
    batch_ = nullptr;
    for (std::size_t i = 0; i < probes_.signals.size(); ++i) {
      const Signal& signal = probes_.signals[i];
      if (!signal.has_probe) add_cells(batch, batch.columns[*signal.field], sheet_.extremes[i]);
    }
  }

  /// See Note [Three values from two].
  void finish(const run::Monitor& monitor, End end) {
    if (end == End::Closed) {
      monitor.finish(Ending::Closed, *this);
      return;
    }
    step_ = {1, -1};
    monitor.finish(Ending::Best, *this);
    step_ = {0, 1};
    monitor.finish(Ending::Worst, *this);
  }

  void failed(const run::Failure& failure) override {
    const Probe& probe = probes_.probes[failure.property];
    if (probe.lists_keys && lists_keys_) {
      auto& keys = drawing_.keys[failure.property];
      if (keys.size() < kMostKeys && !keys.contains(failure.key)) keys.emplace(failure.key);
    }
    if (probe.is_narrowed) {
      if (failure.key != key_) return;
      drawing_.has_chosen_key = true;
    }
    const std::optional<std::size_t> slice = sheet_.find(failure.row, hints_[failure.property]);
    if (!slice) return;
    hints_[failure.property] = *slice;
    sheet_.counts[failure.property][*slice].add(step_);
    if (!probe.signal) return;
    const std::optional<std::size_t> field = probes_.signals[*probe.signal].field;
    Extremes& extremes = sheet_.extremes[*probe.signal][*slice];
    if (field && batch_ != nullptr && failure.row >= batch_->first) {
      extremes.add(batch_->columns[*field][failure.row - batch_->first]);
    } else if (!field && !failure.readings.empty()) {
      extremes.add(failure.readings[0]);
    }
  }

  [[nodiscard]] RowNumber counts_from(std::size_t property) const override {
    const Probe& probe = probes_.probes[property];
    const bool needs_more = probe.is_narrowed || probe.signal || (probe.lists_keys && lists_keys_);
    return counts_in_bulk_ && probe.is_prompt && !needs_more ? 0 : kNoRow;
  }

  void counted(std::size_t property, std::int64_t violations) override {
    if (piece_slice_) sheet_.counts[property][*piece_slice_].certain += violations;
  }

  void gave_up(std::size_t probe, RowNumber row, std::string_view /*why*/) override {
    drawing_.silent_from[probe] = std::min(drawing_.silent_from[probe], row);
  }

 private:
  /// Rows of one slice, or of none, need not be told apart, so compiled code can just count them.
  void read_in_pieces(run::Monitor& monitor, const trace::Batch& batch) {
    constexpr RowNumber kWorthCounting = 64;
    const std::vector<Slice>& slices = sheet_.slices;
    const RowNumber end = batch.first + static_cast<RowNumber>(batch.size);
    auto next = std::ranges::upper_bound(slices, batch.first, {}, &Slice::end);
    counts_in_bulk_ = (slices.end() - next) * kWorthCounting <= end - batch.first;
    if (!counts_in_bulk_) return monitor.read(batch, *this);
    for (RowNumber first = batch.first; first < end;) {
      RowNumber stop = next == slices.end() ? end : next->begin;
      piece_slice_.reset();
      if (stop <= first) {
        piece_slice_ = next - slices.begin();
        stop = (next++)->end;
      }
      monitor.read(piece_of(batch, first, stop), *this);
      first = stop;
    }
    counts_in_bulk_ = false;
  }

  trace::Batch piece_of(const trace::Batch& batch, RowNumber first, RowNumber end) {
    const RowNumber skipped = first - batch.first;
    columns_.clear();
    for (const auto& [tags, payloads, sizes] : batch.columns) {
      columns_.push_back({tags + skipped, payloads + skipped, sizes + skipped});
    }
    return {static_cast<std::size_t>(end - first), first, columns_, batch.times + skipped,
            batch.lines + skipped};
  }

  void add_cells(const trace::Batch& batch, const trace::Column& column,
                 std::vector<Extremes>& extremes) const {
    const auto first = std::ranges::upper_bound(sheet_.slices, batch.first, {}, &Slice::end);
    for (std::size_t i = first - sheet_.slices.begin(); i < extremes.size(); ++i) {
      const Slice& slice = sheet_.slices[i];
      Extremes found = extremes[i];
      for (RowNumber row = std::max(slice.begin, batch.first); row < slice.end; ++row) {
        found.add(column[row - batch.first]);
      }
      extremes[i] = found;
    }
  }

  const Probes& probes_;
  std::string key_;
  bool lists_keys_;
  Drawing& drawing_;
  Sheet& sheet_;
  std::vector<std::size_t> hints_;
  const trace::Batch* batch_ = nullptr;
  Count step_{1, 0};
  bool counts_in_bulk_ = false;
  std::optional<std::size_t> piece_slice_;
  std::vector<trace::Column> columns_;
};

std::optional<TickRange> window_in_ticks(const std::optional<Window>& window,
                                         const trace::TimeBase& clock) {
  if (!window || std::isnan(window->from) || std::isnan(window->to)) return std::nullopt;
  const auto ticks = [&](double time) {
    constexpr double kFarthest = 9e18;
    return static_cast<Ticks>(
        std::clamp(std::round(time * ticks_per_unit(clock)), -1.0, kFarthest));
  };
  return TickRange{ticks(window->from), ticks(std::max(window->from, window->to))};
}

Drawing draw_by(const trace::Schema& schema, const Easel& easel, const Input& input,
                const run::TraceResult& result, const Excerpts& excerpts, std::size_t cells) {
  const Options& options = easel.options;
  const auto sheet_for = [&](const trace::TimeBase& clock) {
    return Sheet(easel.probes.probes.size(), easel.probes.signals.size(), cells,
                 pins_of(excerpts, cells / 4), window_in_ticks(options.window, clock));
  };
  Drawing drawing{sheet_for(result.clock), QuotedRows(excerpts), result.clock};
  drawing.silent_from.assign(easel.probes.probes.size(), kNoRow);
  drawing.keys.resize(easel.probes.probes.size());
  Pen pen(easel, drawing);
  std::unique_ptr<run::Monitor> monitor;
  try {
    const auto reader = result.rows > 0 ? input.open(schema, options.reading) : nullptr;
    // A log may have grown since it was checked.
    while (drawing.rows < result.rows) {
      if (options.is_cancelled && options.is_cancelled()) throw Cancelled();
      const trace::Batch* const next = reader->next();
      if (next == nullptr) break;
      trace::Batch batch = *next;
      batch.size = std::min<std::size_t>(batch.size, result.rows - drawing.rows);
      if (batch.size == 0) continue;
      if (!monitor) {
        drawing.clock = reader->time_base();
        drawing.sheet = sheet_for(drawing.clock);
        drawing.extent = TickRange{batch.times[0]};
        monitor = easel.compiled.engine(
            run::bind_intervals(easel.compiled.plan.intervals, drawing.clock));
      }
      pen.read(*monitor, batch);
      drawing.quoted.read(batch);
      drawing.extent->upper = batch.times[batch.size - 1];
      drawing.rows += static_cast<RowNumber>(batch.size);
    }
    drawing.is_whole = drawing.rows == result.rows;
  } catch (const trace::Error&) {
    drawing.is_whole = false;
  }
  if (monitor) pen.finish(*monitor, drawing.is_whole && !result.error ? options.end : End::Open);
  return drawing;
}

}  // namespace

double ticks_per_unit(const trace::TimeBase& clock) {
  return clock.kind == trace::TimeBase::Kind::Dates ? 1e9
                                                    : static_cast<double>(clock.ticks_per_number);
}

Drawing draw(const Easel& easel, const Input& input, const run::TraceResult& result,
             const Excerpts& excerpts, std::size_t cells) {
  // A clock that no property uses still makes the better axis, but it must cost no row.
  if (!easel.plan.schema.clock.needed && !easel.options.reading.skips_bad_rows) {
    trace::Schema timed = easel.plan.schema;
    timed.clock.needed = true;
    Drawing drawing = draw_by(timed, easel, input, result, excerpts, cells);
    if (drawing.is_whole) return drawing;
  }
  return draw_by(easel.plan.schema, easel, input, result, excerpts, cells);
}

}  // namespace vigil::view

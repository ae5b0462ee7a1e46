// Puts live rows in order, and works out what time it is while none comes.
//
// Note [The wall clock]. In silence, the time is the latest row's, plus the wall time since the
// last row came, less the window of `--reorder`. The machine's own date plays no part, so a
// writer's clock may be off, or in another zone, or count from anywhere. Time is let pass only when
// that decides something, since a row that comes afterwards with an earlier time has to be moved
// up.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/live/checkpoint.h"
#include "vigil/live/chore.h"
#include "vigil/run/plan.h"
#include "vigil/trace/order/orderer.h"

namespace vigil::live {

class Sequencer {
 public:
  /// The plan must outlive it. With `has_whole_rows`, its fields are not the batches' columns.
  Sequencer(const run::Plan& plan, const trace::ReadOptions& reading, bool has_wall_clock,
            trace::Messenger messenger, bool has_whole_rows = false);

  /// Only once `next` has given null, and the batch must last until it does again.
  void take(const trace::Batch& batch, const trace::TimeBase& base, Instant now);
  /// Lets go of the rows that it holds.
  void end();
  /// The rows that are due, or null. Throws trace::Error.
  const trace::Batch* next();

  /// Of those rows.
  [[nodiscard]] const trace::TimeBase& clock() const {
    return orderer_ ? orderer_->time_base() : progress_.clock;
  }
  [[nodiscard]] bool has_started() const { return came_at_.has_value(); }
  [[nodiscard]] std::int64_t late_rows() const { return progress_.late_rows; }
  /// The latest row's time in seconds since 1970, if its clock tells.
  [[nodiscard]] std::optional<double> latest_seconds() const;

  /// When the wall clock will reach a row that is held, or `deadline`.
  [[nodiscard]] std::optional<Instant> next_event(std::optional<Ticks> deadline) const;
  /// Makes due the rows that the wall clock has passed, and gives its time on `clock`, if it has
  /// one. `complete_until` is as in a Lull.
  std::optional<Ticks> reach(Instant now, std::optional<Ticks> complete_until);
  /// The monitor has let time pass up to here.
  void note_passed(Ticks time) { progress_.floor = time; }

  /// Requires that it has started, and that `next` has given null.
  Progress progress();
  /// In place of the first `take`. Throws Refusal if the flags have changed too much.
  void resume(const Progress& progress, Instant now, bool counts_downtime = true);

 private:
  void start(const trace::TimeBase& base);
  [[nodiscard]] std::int64_t ticks_per_second() const;
  [[nodiscard]] Ticks source_time(Instant now) const;
  [[nodiscard]] Ticks shift() const { return orderer_ ? orderer_->origin() : 0; }
  [[nodiscard]] trace::Int128 window() const { return orderer_ ? orderer_->window() : 0; }
  const trace::Batch* move_up_late_rows(const trace::Batch& batch);

  const run::Plan* plan_;
  bool has_wall_clock_;
  trace::Messenger messenger_;
  std::optional<trace::Orderer> orderer_;
  Progress progress_;
  std::optional<Instant> came_at_;
  const trace::Batch* taken_ = nullptr;  ///< Without an orderer: what `next` has yet to give.
  trace::Batch stamped_;
  std::vector<Ticks> stamps_;
  trace::Batch moved_;
  std::vector<Ticks> moved_times_;
  std::int64_t warns_at_ = 1;  ///< Late rows.
};

}  // namespace vigil::live

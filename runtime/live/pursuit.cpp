#include "vigil/live/pursuit.h"

#include <algorithm>
#include <utility>

#include "vigil/report/notices.h"
#include "vigil/trace/cores.h"

namespace vigil::live {
namespace {

trace::ReadOptions telling(trace::ReadOptions reading, const std::string& name,
                           std::function<void(std::string_view)> say) {
  reading.notify = [say = std::move(say), notices = report::Notices({name})](
                       const trace::Notice& notice) mutable { say(notices.hear(notice)); };
  return reading;
}

trace::Timeless fate_of_timeless(const run::Plan& plan, bool has_wall_clock) {
  if (has_wall_clock) return trace::Timeless::Stamped;
  const auto needs_clock = [](const run::Bound& bound) {
    return bound.length.unit && bound.length.amount.billionths != 0;
  };
  const bool is_refused = std::ranges::any_of(plan.intervals, [&](const run::Interval& interval) {
    return needs_clock(interval.lower) || (interval.upper && needs_clock(*interval.upper));
  });
  return is_refused ? trace::Timeless::Refused : trace::Timeless::Counted;
}

}  // namespace

Pursuit::Pursuit(const run::Plan& plan, const run::Engine& engine, const report::Request& request,
                 const Watching& watching, Herald& herald,
                 std::function<void(std::string_view)> say)
    : plan_(plan),
      engine_(engine),
      watching_(watching),
      herald_(herald),
      request_(request),
      terms_{plan.schema, telling(request.reading, watching.name, std::move(say)),
             watching.follows},
      options_{request.show, request.by_key, request.fail_fast},
      result_{watching.name},
      sequencer_(plan, terms_.reading, watching.has_wall_clock,
                 {watching.name == "-" ? "<stdin>" : watching.name, terms_.reading.notify},
                 watching.revising != nullptr) {
  terms_.timeless = fate_of_timeless(plan, watching.has_wall_clock);
  options_.explains_all = request.explains_all;
  options_.warm_up = request.warm_up.get();
  options_.cores.count = trace::usable_threads(request.threads);
  if (herald.wants_each()) options_.each = std::bind_front(&Herald::add, &herald);
  result_.properties.resize(plan.properties.size());
  if (watching.follows || watching.saving) result_.rotations = 0;
  terms_.keeps_rows_whole = watching.revising != nullptr;
  if (watching.revising != nullptr) roster_.emplace(*watching.revising, request, result_, herald);
}

void Pursuit::resume(const Checkpoint& checkpoint) {
  mark_ = checkpoint.mark;
  terms_.resumption = {{}, mark_};
  if (!checkpoint.progress) {
    if (roster_) roster_->restore(roll_in(checkpoint.roll.value()), std::nullopt);
    return;
  }
  const Progress& progress = *checkpoint.progress;
  terms_.resumption->base = progress.source_clock;
  // Rows may be held, and times may start elsewhere than the source's.
  if (progress.orders_rows && !terms_.reading.reorder) {
    throw Refusal("it was written with --reorder, so give that again, if only as --reorder 0");
  }
  sequencer_.resume(progress, Instant::clock::now(), !watching_.is_pipe);
  if (roster_) roster_->restore(roll_in(checkpoint.roll.value()), sequencer_.clock());
  if (!checkpoint.session) return;
  start_session();
  session_->restore(*checkpoint.session);
}

void Pursuit::open(Waiter& waiter) {
  terms_.waiter = &waiter;
  if (roster_) roster_->open();
  source_ = watching_.open(terms_);
  if (!terms_.resumption) note_mark();
  // A window that is narrower than the checkpoint's has no need of a new row.
  if (sequencer_.has_started()) check_due_rows();
}

bool Pursuit::note_mark() {
  if (!watching_.saving || !source_) return false;
  const std::string before = std::exchange(mark_, source_->mark());
  return before != mark_;
}

void Pursuit::start_session(bool has_rows) {
  result_.clock = sequencer_.clock();
  session_.emplace(plan_, engine_, options_, result_, has_rows);
}

bool Pursuit::read() {
  const trace::Batch* batch = source_->next();
  note_mark();
  if (batch == nullptr) return false;
  is_in_step_ = false;
  sequencer_.take(*batch, source_->time_base(), Instant::clock::now());
  check_due_rows();
  return !is_over();
}

/// Whether there were any.
bool Pursuit::check_due_rows() {
  bool has_checked = false;
  is_in_step_ = false;
  while (!is_over()) {
    const trace::Batch* batch = sequencer_.next();
    if (batch == nullptr) break;
    if (roster_) {
      roster_->read(*batch, sequencer_.clock());
    } else {
      if (!session_) start_session();
      session_->read(*batch);
    }
    herald_.flush();
    has_checked = true;
  }
  is_in_step_ = !is_over();
  return has_checked;
}

void Pursuit::fail(const trace::Error& error) {
  result_.error = error.what();
  is_disordered_ = dynamic_cast<const trace::Disorder*>(&error) != nullptr;
}

std::optional<Instant> Pursuit::next_event() const {
  if (!watching_.has_wall_clock || is_over()) return std::nullopt;
  return sequencer_.next_event(next_deadline());
}

std::optional<Ticks> Pursuit::next_deadline() const {
  if (roster_) return roster_->next_deadline();
  return session_ ? session_->next_deadline() : std::nullopt;
}

bool Pursuit::let_time_pass(Instant now, std::optional<Ticks> complete_until) {
  if (!sequencer_.reach(now, complete_until)) return false;
  bool has_moved = check_due_rows();
  if (!session_ && !roster_) return has_moved;
  // The first of those rows may have set the origin.
  const Ticks time = sequencer_.reach(now, complete_until).value();
  // To go no further than the last deadline makes the fewest rows late, but is slow for many.
  constexpr int kMostSteps = 64;
  for (int step = 0; !is_over(); ++step) {
    const std::optional<Ticks> deadline = next_deadline();
    if (!deadline || *deadline > time) break;
    const Ticks to = step < kMostSteps ? *deadline : time;
    if (roster_) {
      roster_->advance(to);
    } else {
      session_->advance(to);
    }
    sequencer_.note_passed(to);
    has_moved = true;
  }
  is_in_step_ = !is_over();
  herald_.flush();
  return has_moved;
}

void Pursuit::hasten() {
  if (roster_ && !is_over()) roster_->hasten();
  if (!session_ || !options_.each || is_over() || !session_->may_withhold()) return;
  if (!watching_.follows && !watching_.saving) return;
  is_in_step_ = session_->hasten() && is_in_step_;
  herald_.flush();
}

std::vector<Figures::Property> Pursuit::standings() const {
  if (roster_) return roster_->standings();
  std::vector<Figures::Property> all;
  for (const run::Standing& standing :
       session_ ? session_->standings() : std::vector<run::Standing>(plan_.properties.size())) {
    all.push_back(figures_of(plan_.properties[all.size()], standing));
  }
  return all;
}

Figures Pursuit::figures() const {
  Figures figures{result_.rows};
  if (source_) {
    figures.omissions = source_->omissions();
    figures.lag_bytes = source_->backlog();
  }
  if (roster_) figures.changes = roster_->changes();
  figures.late_rows = sequencer_.late_rows();
  if (sequencer_.has_started()) figures.last_row_seconds = sequencer_.latest_seconds();
  return figures;
}

Checkpoint Pursuit::checkpoint() {
  Checkpoint checkpoint{.mark = mark_};
  if (sequencer_.has_started()) checkpoint.progress = sequencer_.progress();
  if (session_) checkpoint.session = session_->save();
  if (roster_) checkpoint.roll = stored(roster_->save());
  return checkpoint;
}

report::Status Pursuit::conclude() {
  try {
    // With a checkpoint, rows that are held wait for the next run, which may bring earlier ones.
    if (!is_over() && !watching_.saving) {
      sequencer_.end();
      check_due_rows();
    }
    if (!is_over() && source_) source_->conclude();
    if (!is_over() && !session_ && !roster_) start_session(false);
  } catch (const trace::Error& error) {
    fail(error);
  }
  if (session_) std::move(*session_).conclude(request_.end);
  if (source_) {
    result_.absent_events = source_->absent_events();
    result_.omissions = source_->omissions();
    if (result_.error && session_) run::forget_unfounded(plan_, *source_, is_disordered_, result_);
  }
  const report::Status own =
      roster_ ? roster_->conclude(request_.end, is_disordered_) : report::Status::Passed;
  const report::Timed timed{result_, Instant::clock::now() - request_.start};
  roster_ ? herald_.summarise(timed, roster_->stints()) : herald_.summarise(timed);
  if (result_.error) herald_.say(*result_.error + "\n");
  return std::max(own, report::status_of(result_, request_.fail_on));
}

}  // namespace vigil::live

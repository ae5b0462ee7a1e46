// Takes a source's rows through a sequencer to a session or a roster, and keeps the three in step.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/live/herald.h"
#include "vigil/live/metrics.h"
#include "vigil/live/roster/roster.h"
#include "vigil/live/sequencer.h"
#include "vigil/live/watch.h"
#include "vigil/run/session.h"

namespace vigil::live {

/// What it finds has been written by the time that a call returns.
class Pursuit {
 public:
  /// All must outlive it.
  Pursuit(const run::Plan& plan, const run::Engine& engine, const report::Request& request,
          const Watching& watching, Herald& herald, std::function<void(std::string_view)> say);

  /// Before `open`. Throws a std::runtime_error that says why it cannot.
  void resume(const Checkpoint& checkpoint);
  void open(Waiter& waiter);

  /// Waits for a batch, and checks it. False at the end. Throws trace::Error and Stopped.
  bool read();
  /// For a fault that ends the reading.
  void fail(const trace::Error& error);
  /// Whether the session has given up, or found what it was to stop at.
  [[nodiscard]] bool is_over() const { return result_.is_partial(); }

  /// When the wall clock next has something to do.
  [[nodiscard]] std::optional<Instant> next_event() const;
  /// Does what is due by then, and says whether anything was. See Note [The wall clock].
  bool let_time_pass(Instant now, std::optional<Ticks> complete_until = std::nullopt);
  /// As for a session.
  void hasten();

  /// Null unless the requirements may change.
  [[nodiscard]] Roster* roster() { return roster_ ? &*roster_ : nullptr; }

  [[nodiscard]] std::int64_t rows() const { return result_.rows; }
  [[nodiscard]] std::vector<Figures::Property> standings() const;
  /// Those of the rows.
  [[nodiscard]] Figures figures() const;

  /// For a lull, as a source may move on with no row. Says whether it has.
  bool note_mark();
  /// Not if it stopped within a batch.
  [[nodiscard]] bool can_be_saved() const {
    return source_ && is_in_step_ && (!roster_ || roster_->can_be_saved());
  }
  /// Without the automata and the handler's backlog.
  Checkpoint checkpoint();

  [[nodiscard]] bool has_error() const { return result_.error.has_value(); }
  /// Writes the summary, and gives the exit status.
  report::Status conclude();

 private:
  void start_session(bool has_rows = true);
  bool check_due_rows();
  [[nodiscard]] std::optional<Ticks> next_deadline() const;

  const run::Plan& plan_;
  const run::Engine& engine_;
  const Watching& watching_;
  Herald& herald_;
  const report::Request& request_;
  Terms terms_;
  run::Options options_;
  run::TraceResult result_;
  Sequencer sequencer_;
  std::unique_ptr<Source> source_;
  std::optional<run::Session> session_;
  std::optional<Roster> roster_;  ///< In its place.
  std::string mark_;
  bool is_in_step_ = true;
  bool is_disordered_ = false;
};

}  // namespace vigil::live

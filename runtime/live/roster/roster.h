// The requirements of a check with `--watch`, which come and go between batches.
//
// Note [Changing requirements]. Each is a Sentry, with its own code, reading of the rows and
// session, so none depends on which others there are. A Reviser makes the new ones and a Porter
// takes away the old, each on its own thread. The checking thread only moves pointers.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vigil/live/metrics.h"
#include "vigil/live/roster/porter.h"
#include "vigil/live/roster/reviser.h"

namespace vigil::live {

/// What a source must be asked for, given the first specification's plan and the fields of
/// `--where`. The others only help it to tell the rows. It has no properties.
run::Plan plan_of_whole_rows(run::Plan first, const trace::RowFilter* where);

/// What it finds has been written by the time that a call returns.
class Roster {
 public:
  /// All must outlive it. It takes the first draft out of `revising`, and keeps the rows and
  /// the clock of `whole` up to date.
  Roster(Revising& revising, const report::Request& request, run::TraceResult& whole,
         Herald& herald);

  /// Before `open`. Throws a std::runtime_error.
  void restore(const Roll& roll, const std::optional<trace::TimeBase>& clock);
  /// Before the first row.
  void open();

  /// It can be read while `attend` has something to do.
  [[nodiscard]] int descriptor() const { return bell_.descriptor(); }
  /// Makes the changes that are ready.
  void attend();

  /// Of whole rows.
  void read(const trace::Batch& batch, const trace::TimeBase& clock);
  // As for a session.
  void advance(Ticks now);
  [[nodiscard]] std::optional<Ticks> next_deadline() const;
  void hasten();
  [[nodiscard]] std::vector<Figures::Property> standings() const;
  [[nodiscard]] Figures::Changes changes() const;

  /// Not while it has yet to hear the last of some requirement that has gone, which `settle`
  /// awaits.
  [[nodiscard]] bool can_be_saved() const { return porter_.is_idle(); }
  void settle() { bury(true); }
  [[nodiscard]] Roll save() const;

  /// Once `whole` is complete. Gives the exit status, as far as the requirements bear on it.
  report::Status conclude(End end, bool is_disordered);
  /// After that, of all the requirements.
  [[nodiscard]] const report::Stints& stints() const { return past_.former; }

 private:
  struct Post {
    std::string name;
    std::unique_ptr<Sentry> sentry;  ///< Null if it is stopped.
  };

  void apply(Revision revision);
  void hear_all();
  void gather();
  void tell(std::vector<Tiding>& tidings);
  void bury(bool waits);
  void note_stopped();
  void note_names(const Sentry& sentry);

  const Revising& revising_;
  const Duty duty_;
  run::TraceResult& whole_;
  Herald& herald_;
  std::string text_;
  std::vector<Post> posts_;
  Roll::Past past_;
  std::chrono::nanoseconds paused_ = {};
  trace::Sheet sheet_;
  std::vector<Tiding> tidings_;
  Bell bell_;
  Porter porter_;
  Reviser reviser_;
};

}  // namespace vigil::live

// The part of a live monitor that is the checking thread's: the lineup in force, and its rows.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/host/live/lineup.h"
#include "vigil/host/live/sweeper.h"
#include "vigil/host/timeline.h"

namespace vigil::host {

/// Its functions are as LiveMonitor's.
class Stage {
 public:
  /// Of the options, which must outlive it, only the callbacks and `remembered` count.
  Stage(const LiveOptions& options, const trace::TimeBase& clock, std::unique_ptr<Lineup> first);

  /// Requires a lineup that is descended from the one in force, and no `finish` yet. The callback
  /// hears of it at the end of the next call that succeeds. See Note [The swap].
  void swap_in(std::unique_ptr<Lineup> next);

  /// `row` is whatever Lineup::load takes.
  template <class Values>
  std::optional<Error> push(std::int64_t time, const Values& row) {
    if (counts_rows_) time = rows_;
    std::optional<std::string> fault = fault_in(time);
    if (!fault) fault = lineup_->load(row);
    if (fault) return fault_of_row(*fault);
    timeline_.move_to(time);
    timeline_.mark_row();
    lineup_->read(time);
    ++rows_;
    if (!tidings_.empty() || sweeper_.has_tidings()) deliver();
    return std::nullopt;
  }
  [[nodiscard]] Error fault_of_row(const std::string& fault) const {
    return {"row " + std::to_string(rows_) + ": " + fault};
  }

  std::optional<Error> advance_to(std::int64_t time);
  void finish(End end);
  std::vector<Standing> results();
  Retired retired();

 private:
  [[nodiscard]] std::optional<std::string> fault_in(std::int64_t time) const {
    if (final_) return "the monitor has finished";
    return timeline_.fault_in(time);
  }
  Tidings* violations_go_to() { return options_.on_violation ? &tidings_ : nullptr; }
  std::vector<Standing> judge(End end, Tidings* tidings) const;
  void deliver();

  const LiveOptions& options_;
  bool counts_rows_;
  Timeline timeline_;
  RowNumber rows_ = 0;
  Tidings tidings_;
  std::unique_ptr<Lineup> lineup_;
  std::optional<std::vector<Standing>> final_;
  Sweeper sweeper_;
};

}  // namespace vigil::host

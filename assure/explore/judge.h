// Judges paths by the compiled monitor, a new one for each.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vigil/explore/event_rows.h"
#include "vigil/explore/explore.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/pipeline/row.h"

namespace vigil::explore {

/// Note [Failing is for good]. If a path fails when it is cut after some step, so does each path
/// that begins with those steps. The search's claims of shortest and covered rest on this. So a
/// path that has not run to its end has an open end; its probability bounds are not judged, since
/// more rows may mend a share; and an assumption takes back nothing that came before it.
class Judge {
 public:
  /// The spec and the setup must outlive it. Throws Error.
  Judge(const logic::Spec& spec, const runner::Setup& setup, const std::string& event_field);

  /// A violation comes with no more than its requirement's name.
  std::optional<Finding> judge(const runner::Path& path);

  /// Completes what `judge` has found on this path.
  void explain(const runner::Path& path, Finding& finding);

  [[nodiscard]] std::string json_lines_of(const runner::Path& path) const;

  /// Adds what the paths so far leave in doubt.
  void add_doubts(Result& result) const;

 private:
  [[nodiscard]] const std::string& feature_of(const runner::Path& path, runner::TaskId task) const;
  /// Gives each event as a batch, and then any time that passed after the last; or stops at an
  /// event that makes no row.
  template <class Read, class Advance>
  std::optional<Finding> feed(const runner::Path& path, Read read, Advance advance);

  const logic::Spec& spec_;
  const runner::Setup& setup_;
  std::string event_field_;
  trace::TimeBase clock_;
  pipeline::Checker checker_;  ///< Empty if there is no property.
  std::vector<TickRange> ranges_;
  std::vector<std::string> names_;
  std::vector<pipeline::TypedRow::Source> sources_;
  pipeline::TypedRow row_;
  EventRows rows_;

  std::vector<bool> triggered_;  ///< By property.
  std::set<std::string, std::less<>> events_;
  std::int64_t silent_paths_ = 0;
  std::int64_t latest_start_ = 0;  ///< The time of a path's first event.
};

}  // namespace vigil::explore

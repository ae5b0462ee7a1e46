// One requirement of a check with `--watch`. It judges the rows from its first as a trace of their
// own, in which places and times count from that row. Only the rows' numbers are the log's.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vigil/live/herald.h"
#include "vigil/live/roster/revising.h"
#include "vigil/live/roster/roll.h"
#include "vigil/run/session.h"
#include "vigil/trace/whole/recutter.h"

namespace vigil::live {

/// What all the sentries of a check have in common. It never changes, so any thread may read it.
struct Duty {
  std::string trace;  ///< Its name.
  const report::Request* request;
  Herald::Wants wants;
};

/// One thread uses it at a time.
class Sentry {
 public:
  /// The duty must outlive it. `names_seen` is as for a Recutter.
  Sentry(Requirement requirement, const Duty& duty, const std::set<std::string>& names_seen);
  Sentry(const Sentry&) = delete;
  Sentry& operator=(const Sentry&) = delete;

  [[nodiscard]] const Requirement& requirement() const { return requirement_; }

  /// Does now what its first row would otherwise wait for, and tries its fields on `sample`, which
  /// it does not judge. Gives why it does not suit the trace, if so.
  std::optional<std::string> prepare(const trace::TimeBase& clock, const trace::Sheet* sample);
  /// The check has had so many rows, which are not this one's.
  void begin_after(std::int64_t rows) { reach_.rows_before = rows; }

  /// The sheet is part of the batch.
  void read(const trace::Sheet& sheet, const trace::Batch& whole, const trace::TimeBase& clock);
  // These are as for a session, on the check's clock.
  void advance(Ticks now);
  [[nodiscard]] std::optional<Ticks> next_deadline() const;
  void hasten();
  [[nodiscard]] run::Standing standing() const;

  /// Whether it has met a fault, and reads no more.
  [[nodiscard]] const std::optional<std::string>& fault() const { return result_.error; }
  [[nodiscard]] std::vector<std::string> names_read() const { return recutter_.names_read(); }
  /// Moves what it has found, and what it has to say, to the ends of these.
  void hand_over(std::vector<Tiding>& tidings, std::vector<trace::Notice>& notices);

  /// Requires that it has no fault.
  [[nodiscard]] Roll::Entry save() const;
  /// Throws a std::runtime_error.
  void restore(const Roll::Entry& entry, const trace::TimeBase& clock);

  /// `error` is that which has ended the whole check. Afterwards it can only hand over.
  report::Stint conclude(End end, const std::optional<std::string>& error = std::nullopt,
                         bool is_disordered = false);

 private:
  void start(const trace::TimeBase& clock, bool has_rows = true);
  void set_origin(Ticks time);
  void judge(std::span<const trace::Column> columns, std::span<const std::size_t> places,
             const trace::Batch& whole);
  [[nodiscard]] std::string placed(const trace::Recutter::Remark& remark,
                                   const trace::Batch* whole) const;
  void take_remarks(const trace::Batch* whole);
  void hear(const run::Finding& finding);

  Requirement requirement_;
  const Duty& duty_;
  std::vector<std::string> names_seen_;
  trace::Recutter recutter_;
  report::ViolationLines lines_;
  run::Options options_;
  run::TraceResult result_;
  std::optional<run::Session> session_;
  report::Reach reach_;
  Ticks origin_ = 0;
  std::int64_t warns_at_ = 1;  ///< Rows.

  std::vector<Ticks> times_;
  std::vector<std::int64_t> row_lines_;
  std::vector<RowNumber> numbers_;
  std::vector<Tiding> tidings_;
  std::vector<trace::Notice> notices_;
};

}  // namespace vigil::live

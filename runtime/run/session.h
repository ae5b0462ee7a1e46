// A check that goes on batch by batch, and can be looked at, saved and resumed on the way.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/run/monitor.h"
#include "vigil/run/options.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"
#include "vigil/trace/reader.h"

namespace vigil::run {

/// How a property stands, with an open end.
struct Standing {
  std::int64_t violations = 0;
  std::int64_t pending = 0;
  std::int64_t live_keys = 0;
};

/// Whether a violation may wait behind the answer for an earlier row, or for the end. It cannot
/// where one operator decides the obligation.
bool may_be_late(const Property& property, std::span<const TickRange> ranges);

class Driver;

class Session {
 public:
  /// All must outlive it. `result` has its path and its clock, and is kept up to date in its rows,
  /// ranges, error and `stopped_at`, and in its rotations if those are set. Throws trace::Error if
  /// a bound does not suit the clock. A trace that ended with no rows needs no clock.
  Session(const Plan& plan, const Engine& engine, const Options& options, TraceResult& result,
          bool has_rows = true);
  ~Session();

  /// False if nothing more is to be read.
  bool read(const trace::Batch& batch);

  /// As for a Monitor. What fails is described as having failed in silence. It does nothing before
  /// the first row, or for a time that has passed. False as for `read`.
  bool advance(Ticks now);
  /// The time of the last row, or that of `advance` if it is later. No row to come may be earlier.
  [[nodiscard]] Ticks now() const;
  [[nodiscard]] std::optional<Ticks> next_deadline() const;

  /// Whether some property may know of a violation that it does not report until later.
  [[nodiscard]] bool may_withhold() const;
  /// Tells Options::each of those violations now, and not again. It takes as long as `standings`.
  /// False as for `read`, since Options::fail_fast stops at them too.
  bool hasten();

  /// It takes time for each key and each obligation that waits.
  [[nodiscard]] std::vector<Standing> standings() const;

  /// The monitor's state, the counts so far, and all that a report may yet say. See
  /// Note [Saved sessions]. Throws BadState once a call has returned false.
  [[nodiscard]] std::string save() const;
  /// Only before the first row, and on the same clock. Throws BadState, and is then of no use.
  void restore(std::string_view saved);

  /// Completes the result.
  void conclude(End end) &&;

 private:
  std::unique_ptr<Driver> driver_;
};

/// For a result with an error. What fails for want of a field that was never there says nothing
/// about the system. Nor does what a row that came late might have prevented.
void forget_unfounded(const Plan& plan, const trace::Reader& reader, bool is_disordered,
                      TraceResult& result);

}  // namespace vigil::run

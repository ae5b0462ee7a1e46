// A check that goes on batch by batch, and can be looked at, saved and resumed on the way.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/run/monitor.h"
#include "vigil/run/options.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::run {

/// How a property stands, with an open end.
struct Standing {
  std::int64_t violations = 0;
  std::int64_t pending = 0;
  std::int64_t live_keys = 0;
};

class Session {
 public:
  /// All must outlive it. `result` has its path and its clock, and is kept up to date in its rows,
  /// ranges, error and `stopped_at`. Throws trace::Error if a bound does not suit the clock.
  Session(const Plan& plan, const Engine& engine, const Options& options, TraceResult& result);
  ~Session();

  /// False if nothing more is to be read.
  bool read(const trace::Batch& batch);

  /// As for a Monitor. What fails is described as having failed in silence. False as for `read`.
  bool advance(Ticks now);
  [[nodiscard]] std::optional<Ticks> next_deadline() const;

  /// Whether some property may know of a violation that it does not report until later.
  [[nodiscard]] bool may_withhold() const;
  /// Tells Options::each of those violations now, and not again. It takes as long as `standings`.
  void hasten();

  /// It takes time for each key and each obligation that waits.
  [[nodiscard]] std::vector<Standing> standings() const;

  /// The monitor's state, the counts so far, and all that a report may yet say.
  [[nodiscard]] std::string save() const;
  /// Only before the first row, and on the same clock. Throws BadState.
  void restore(std::string_view saved);

  /// Completes the result.
  void conclude(End end) &&;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

}  // namespace vigil::run

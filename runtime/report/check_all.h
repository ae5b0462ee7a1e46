// Checks several traces and reports on them: all of `vigil check` that comes after compiling.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/report/verdicts.h"
#include "vigil/run/monitor.h"
#include "vigil/run/options.h"
#include "vigil/run/plan.h"
#include "vigil/trace/options.h"

namespace vigil::report {

enum class Format : std::uint8_t { Text, Json, Junit };

/// The exit status.
enum class Status : std::uint8_t { Passed = 0, Violated = 1, Failed = 2 };

struct Request {
  std::vector<std::string> traces;  ///< Files, folders, or `-`.
  Format format = Format::Text;
  End end = End::Closed;
  std::size_t show = 3;
  bool explains_all = false;  ///< Requires a monitor that was compiled for it.
  bool by_key = false;
  /// Every violation is written as a line of JSON, and the text report goes with the messages.
  bool all = false;
  /// Likewise each row's truth, as CSV or JSON Lines. See row_verdicts.h for what that requires.
  bool verdicts = false;
  bool fail_fast = false;
  FailOn fail_on;
  trace::ReadOptions reading;
  bool merge = false;  ///< The files are one trace.
  std::shared_ptr<const run::WarmUp> warm_up;
  bool colour = false;
  std::size_t threads = 0;  ///< For several traces, or the chunks of one; 0 for one on each core.
  /// The time that is reported for the first trace counts from here, so it includes compiling.
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

  /// Whether the text report makes way for lines that are written as the trace is read.
  [[nodiscard]] bool streams() const { return all || verdicts; }
};

struct Streams {
  /// False if nothing reads them any more, which ends the check.
  std::function<bool(std::string_view)> results;
  std::function<void(std::string_view)> messages;
  /// If it is set, it gets each violation as a line of JSON, whatever else is written.
  std::function<void(std::string_view)> violations = {};
};

Status status_of(const run::TraceResult& result, FailOn fail_on);

/// A folder stands for the files under it that are not hidden, in the order of their names.
std::vector<std::string> files_of(const std::vector<std::string>& traces);

/// A trace that cannot be read is reported, and the others are still checked. The streams are
/// called on this thread only, and get the same text however many threads there are, times apart.
Status check_and_report(const run::Plan& plan, const run::Engine& engine, const Request& request,
                        const Streams& streams);

}  // namespace vigil::report

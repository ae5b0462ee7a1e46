// The third check: whether implementations meet their requirements on every path.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/explore/finding.h"
#include "vigil/logic/spec.h"
#include "vigil/runner/runner.h"

namespace vigil::explore {

struct Bounds {
  std::uint32_t steps = 1000;                               ///< On one path.
  std::optional<std::uint32_t> preemptions = std::nullopt;  ///< On one path.
  std::int64_t paths = 1'000'000;
  std::chrono::milliseconds time{10'000};
  /// Another thread may set it, which ends the search as `time` does.
  const std::atomic<bool>* stop = nullptr;
  /// With more forks than this waiting, the deepest go first. It limits memory, and cuts nothing.
  std::size_t waiting = std::size_t{1} << 21;
};

/// What keeps paths from a search. `Chance` is the real clock or random numbers, if code reads
/// them.
enum class Bound : std::uint8_t { Steps, Preemptions, Paths, Time, Size, Stop, Chance };

struct Result {
  enum class Verdict : std::uint8_t {
    Holds,    ///< On every path, of which at least one ran to its end.
    Fails,    ///< There is a finding.
    CutOff,   ///< No path that was tried fails, but there are others.
    Vacuous,  ///< No path fails, since each was assumed away.
    Passes,   ///< Only from `replay`: the one path does not fail.
  };
  Verdict verdict = Verdict::Holds;
  std::optional<Finding> finding;
  /// The path of the finding, or the one that was replayed.
  std::optional<Trail> trail;
  bool is_shortest = false;  ///< No path fails in fewer steps.

  Bounds bounds;
  std::vector<Bound> cut_by;  ///< Ascending.
  std::int64_t paths = 0;     ///< Different ones that were run; the next two are among them.
  std::int64_t assumed = 0;
  std::int64_t cut = 0;       ///< Before their ends, and so judged with an open end.
  std::uint32_t longest = 0;  ///< The most steps on one of them.
  std::uint32_t covered = 0;  ///< If cut off: every path was checked for so many steps.
  std::int64_t repeated = 0;  ///< Passing paths that were run again, and did the same.
  std::chrono::nanoseconds elapsed{};

  /// The requirements that no path triggered, which therefore show nothing. Each has a warning.
  std::vector<std::string> untriggered;
  std::vector<std::string> warnings;      ///< A line each, safe to print, with no `warning:`.
  std::vector<std::string> context_read;  ///< These three are as runner::Runner gives them.
  std::vector<std::string> files;
  bool reads_outside = false;

  /// Whether every path was run to its end.
  [[nodiscard]] bool is_complete() const {
    return cut_by.empty() && (verdict == Verdict::Holds || verdict == Verdict::Vacuous);
  }
};

/// The requirements cannot be judged on paths, or a token is not valid. It names place and cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The spec may have no property, and the setup no entry. Each of the spec's functions must have
/// its code. `event_field` is the one that the spec declares with `event`. Throws Error and
/// runner::Error.
Result explore(const logic::Spec& spec, const runner::Setup& setup, const Bounds& bounds = {},
               const std::string& event_field = "event");

/// Runs the one path of a Trail::token. The verdict is Fails or Passes; if the code no longer takes
/// that path, the finding is Diverged, and says where. Throws as `explore` does.
Result replay(const logic::Spec& spec, const runner::Setup& setup, std::string_view token,
              const std::string& event_field = "event");

}  // namespace vigil::explore

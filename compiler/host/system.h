// Runs the features that were admitted, in this process, under the monitor of their requirements.
// See docs/systems.md. It is C++17.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/host/evolution.h"
#include "vigil/host/live.h"

namespace vigil::host {

/// What a feature emitted. Its views and values last until the callback returns.
struct Event {
  struct Field {
    std::string_view name;
    Value value;
  };
  std::string_view name;
  std::vector<Field> fields;
  std::string_view feature;
  std::string_view task;
  RowNumber row = 0;  ///< As a LiveViolation counts.
  std::chrono::nanoseconds time{};
  std::string json;  ///< The row, as a line that `vigil check` reads.
};

/// A call of `choose`.
struct Choice {
  std::string_view feature;
  std::string_view task;
  std::string_view file;
  std::uint32_t line = 0;
  std::uint32_t count = 0;
};

/// The decisions up to this number have taken effect.
struct Handover {
  std::size_t decision = 0;
  Names stopped;
  Names started;
  RowNumber row = 0;  ///< That of the next event, from which new requirements count.
  std::chrono::nanoseconds time{};
  /// No safe point came in time, so a feature was stopped with a mutex, or an obligation, in hand.
  bool forced = false;
};

/// What the checks rule out, if they were complete and the features started together.
struct Fault {
  enum class Kind : std::uint8_t {
    Stopped,   ///< By an assertion, an assumption, an exception or a misuse of the header.
    Deadlock,  ///< Tasks wait, and none can run until the next handover.
    BadEvent,  ///< It does not fit the requirements' fields, and so made no row.
  };
  Kind kind = Kind::Stopped;
  std::string feature;
  std::string text;  ///< One line, with the place.
};

struct SystemOptions : EvolutionOptions {
  /// If false, the clock is the host's: time passes only by `run_for`, which does not wait.
  bool real_time = true;
  /// Of the generator that picks the next task, and makes the choices that the host does not.
  std::uint64_t seed = 0;
  /// Gives one of 0 to `count` - 1, or leaves it to the generator. It runs on the task's stack, and
  /// must not use the system.
  std::function<std::optional<std::uint32_t>(const Choice&)> choose = {};

  /// How long a handover waits for a safe point.
  std::chrono::nanoseconds grace = std::chrono::seconds(1);
  /// Each change starts all features afresh, so that every run is a path of the third check.
  bool restart_all = false;

  // These run within `run_for` and `finish`, between two steps. They may call anything but those.
  std::function<void(const Event&)> on_event = {};
  std::function<void(const LiveViolation&)> on_violation = {};
  std::function<void(const Handover&)> on_handover = {};
  std::function<void(const Fault&)> on_fault = {};
};

class System {
 public:
  /// Nothing runs yet. It throws as an Evolution does.
  System(const Catalog& catalog, const Context& context, SystemOptions options = {});
  /// No other thread may be using either. The source can then only be destroyed or assigned to.
  System(System&& other) noexcept;
  System& operator=(System&& other) noexcept;
  /// Drops the tasks where they stand, and unloads the libraries.
  ~System();

  // These are as Evolution's, for any thread. Each makes its checks, loads the code and compiles
  // the monitor on that thread, while the features run on. `run_for` then hands over.
  Decision start(const Names& wants);
  Decision set_context(const Context& context);
  Decision want(const std::string& what);
  Decision drop(const std::string& what);
  [[nodiscard]] Context context() const;

  // These are for one thread, which is the same throughout.

  /// Runs the features, and lets so much time pass. What a callback throws comes out of it, and the
  /// next call goes on from there.
  [[nodiscard]] std::optional<Error> run_for(std::chrono::nanoseconds time);
  /// Stops all the features, and ends the trace. Only the first call has an effect.
  void finish(End end = End::Open);

  /// The features that have been started and not stopped, though their tasks may have ended.
  [[nodiscard]] Names running() const;
  /// As LiveMonitor's.
  [[nodiscard]] std::vector<Standing> results();
  [[nodiscard]] Retired retired();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace vigil::host

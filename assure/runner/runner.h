// Runs implementations in a child process, a path at a time, each from fresh state.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "vigil/runner/path.h"

namespace vigil::runner {

struct Entry {
  std::string feature;  ///< Names its task.
  std::filesystem::path library;
  std::string symbol;  ///< As given to VIGIL_FEATURE.
};

using ContextValue = std::variant<bool, std::int64_t, double, std::string>;

struct Setup {
  std::vector<Entry> entries;
  std::map<std::string, ContextValue> context;
  /// How long a task may run without calling the header, in time that it spends on a CPU or
  /// blocked in the system. Time that it waits for a CPU does not count.
  std::chrono::milliseconds hang{2000};
  /// The same, for a library to load.
  std::chrono::milliseconds loading{5000};
};

struct Limits {
  std::uint32_t steps = 1000;
  std::uint32_t events = 100'000;
  bool keep_output = false;  ///< Slower; for a path that will be shown.
};

/// What to take at each step that has several alternatives. After the last, a path takes 0.
using Decisions = std::vector<std::uint32_t>;

/// The child could not be started, or an implementation could not be loaded.
class Error : public std::runtime_error {
 public:
  static constexpr std::size_t kNoEntry = SIZE_MAX;
  explicit Error(const std::string& message, std::size_t at = kNoEntry)
      : std::runtime_error(message), entry(at) {}
  std::size_t entry;  ///< The index of the one at fault.
};

/// For one thread at a time. A child that a path has killed is replaced. All calls may throw Error.
class Runner {
 public:
  /// Loads the libraries.
  explicit Runner(Setup setup);
  Runner(Runner&&) noexcept;
  Runner& operator=(Runner&&) noexcept;
  ~Runner();

  const Path& run(std::span<const std::uint32_t> prefix, const Limits& limits = {});

  /// Gives `visit` each prefix's index and path, in order, until it returns false. It must not call
  /// the runner. The processes take turns once for many paths, so this is far faster than `run`,
  /// above all on a busy machine. Some 64 to 256 prefixes at a time are enough.
  void run_each(std::span<const Decisions> prefixes, const Limits& limits,
                const std::function<bool(std::size_t, const Path&)>& visit);

  /// The next path runs in a new child, with the libraries loaded anew.
  void restart();

  /// The names that paths have asked of the context, sorted. No other can have mattered to them.
  [[nodiscard]] std::vector<std::string> context_read() const;

  /// Each shared object that the child loaded at its start: the libraries, and all that they link.
  [[nodiscard]] std::vector<std::string> files() const;

  /// Whether paths were seen to use the system, its clock, randomness or the environment, so that
  /// they might go otherwise another time. What a library reads from files as it loads is not seen.
  [[nodiscard]] bool reads_outside() const;

  /// Whether they read the real clock or random numbers, whose other values no path has tried.
  [[nodiscard]] bool depends_on_chance() const;

  /// What a report should add, such as that paths use files, which are not restored.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace vigil::runner

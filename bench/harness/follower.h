// A `vigil check --follow` that runs while the benchmark writes its log.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "harness/contest.h"
#include "harness/files.h"
#include "harness/process.h"

namespace vigil::bench {

using Clock = std::chrono::steady_clock;

class Follower {
 public:
  /// `trace` may be `-`.
  Follower(const Settings& settings, const std::filesystem::path& spec,
           const std::filesystem::path& trace, const std::vector<std::string>& flags);
  Follower(const Follower&) = delete;
  Follower& operator=(const Follower&) = delete;
  ~Follower();

  Output& input() { return *input_; }

  /// When its violation of this number, from 0, was read from its output. Throws if none comes.
  Clock::time_point arrival(std::int64_t number);

  /// So far, of all its threads.
  [[nodiscard]] double cpu_seconds() const;

  [[nodiscard]] double resident_megabytes() const;
  /// One with no labels. Requires `--metrics 0`, and that vigil has printed something.
  [[nodiscard]] double metric(const std::string& name) const;

  /// Sends SIGTERM.
  void interrupt() const;

  /// After `interrupt`. Throws unless the summary is the answer, and it printed so many violations.
  Cost finish(const Answer& answer, std::int64_t printed);

 private:
  void listen(int output);

  std::filesystem::path errors_;
  std::optional<Output> input_;
  std::optional<Child> child_;
  std::mutex mutex_;
  std::condition_variable heard_;
  std::vector<Clock::time_point> arrivals_;
  std::string last_line_;
  bool has_ended_ = false;
  std::jthread listener_;
};

}  // namespace vigil::bench

// Writes a log that vigil follows, and keeps count of what vigil must find.
#pragma once

#include <fcntl.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/follower.h"
#include "harness/system.h"
#include "workloads/traffic.h"

namespace vigil::bench {

enum class Way : std::uint8_t { File, Pipe };

/// vigil and the log that it follows, in a folder of their own. vigil has read a row when this is
/// made. With a file, it keeps a checkpoint.
class Rig {
 public:
  Rig(const Settings& settings, Way way, std::int64_t deadline, std::vector<std::string> flags)
      : scratch_(settings.folder), settings_(settings), way_(way), flags_(std::move(flags)) {
    settings_.folder = scratch_.path();
    write_file(path("live.vigil"), traffic_spec(deadline));
    if (way == Way::File) {
      open_log();
      flags_.insert(flags_.end(), {"--checkpoint", path("state")});
    }
    start();
    if (way == Way::Pipe) log().write(kTrafficHeader);
    ping(0);
  }

  [[nodiscard]] std::filesystem::path path(const char* name) const {
    return scratch_.path() / name;
  }
  Follower& vigil() { return *vigil_; }
  Output& log() { return file_ ? *file_ : vigil_->input(); }

  void start() {
    vigil_.emplace(settings_, path("live.vigil"), way_ == Way::File ? path("app.log") : "-",
                   flags_);
    printed_ = 0;
  }

  void rotate() {
    log().flush();
    std::filesystem::rename(path("app.log"), path("app.log.1"));
    open_log();
  }

  /// Of the rows that were written to `log`, and the replies that they show to be late.
  void expect(std::int64_t rows, std::int64_t late) {
    answer_.rows += rows;
    answer_.violations[0] += late;
    printed_ += late;
  }

  /// When the last violation that is expected came.
  Clock::time_point await() {
    log().flush();
    return vigil_->arrival(printed_ - 1);
  }

  /// When vigil had read all that has been written.
  Clock::time_point ping(std::int64_t time) {
    write_traffic_row(log(), time, "ping", 0);
    ++answer_.rows;
    ++answer_.violations[1];
    ++printed_;
    return await();
  }

  Cost finish() { return vigil_->finish(answer_, printed_); }

  Cost stop() {
    vigil_->interrupt();
    return finish();
  }

 private:
  void open_log() {
    const int file = open(path("app.log").c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (file < 0) throw_errno("cannot create the log");
    file_.emplace(file).write(kTrafficHeader);
  }

  Scratch scratch_;
  Settings settings_;
  Way way_;
  std::vector<std::string> flags_;
  std::optional<Output> file_;
  std::optional<Follower> vigil_;
  Answer answer_{0, {0, 0}};
  std::int64_t printed_ = 0;
};

}  // namespace vigil::bench

#include "vigil/runner/runner.h"

#include <sys/syscall.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "vigil/runner/death.h"
#include "vigil/runner/decoder.h"
#include "vigil/runner/load.h"
#include "vigil/runner/process.h"

namespace vigil::runner {
namespace {

std::string what_call_does(int number) {
  switch (number) {
    case SYS_openat: return "opens a file";
    case SYS_read:
    case SYS_write: return "reads or writes a descriptor";
    case SYS_socket: return "opens a socket";
    case SYS_getrandom: return "draws real random numbers";
    case SYS_mmap: return "maps memory";
    case SYS_nanosleep:
    case SYS_clock_nanosleep: return "sleeps in real time";
    case SYS_rt_sigaction:
    case SYS_rt_sigprocmask: return "handles signals";
    default: return "makes system call " + std::to_string(number);
  }
}

void check_prefix_was_used(Path& path, std::size_t decisions) {
  if (path.ending.kind != EndingKind::Done) return;
  const auto made = static_cast<std::size_t>(
      std::ranges::count_if(path.steps, [](const Step& step) { return step.alternatives > 1; }));
  if (made >= decisions) return;
  path.ending.kind = EndingKind::Diverged;
  path.ending.message =
      "it ends after " + std::to_string(made) + " of " + std::to_string(decisions) + " decisions";
}

}  // namespace

class Runner::State {
 public:
  using Visit = std::function<bool(std::size_t, const Path&)>;

  explicit State(Setup setup) : setup_(std::move(setup)), decoder_(setup_.entries.size()) {
    std::error_code ignored;
    folder_ = std::filesystem::current_path(ignored);
    if (folder_.empty()) folder_ = ".";
    start_if_gone();
  }

  void run_each(std::span<const Decisions> prefixes, const Limits& limits, const Visit& visit) {
    for (std::size_t next = 0; next < prefixes.size();) {
      start_if_gone();
      const std::size_t end = next + write_request(prefixes.subspan(next), limits);
      const Process::Outcome outcome = process_.ask(setup_.hang);
      wire::Reader log(process_.log());
      for (const std::size_t first = next; next < end; ++next) {
        // A turn may end early, as when the child has logged its own crash.
        if (log.at_end() && next > first) break;
        const Reading reading = read_path(log, outcome);
        if (reading == Reading::RunAgain) break;
        Path& path = decoder_.path();
        if (limits.keep_output) path.output = process_.output();
        check_prefix_was_used(path, prefixes[next].size());
        if (!visit(next, path)) return;
        if (reading == Reading::Last) {
          ++next;
          break;
        }
      }
    }
  }

  void restart() { process_.stop(); }
  [[nodiscard]] const Decoder& decoder() const { return decoder_; }
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  [[nodiscard]] std::uint32_t outside() const { return process_.board().outside; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  enum class Reading : std::uint8_t { Whole, Last, RunAgain };

  void warn(std::string warning) {
    if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(std::move(warning));
  }

  void start_if_gone() {
    if (process_.running()) return;
    Loaded loaded = load(process_, setup_, folder_, forking_);
    for (std::string& warning : loaded.warnings) warn(std::move(warning));
    files_ = std::move(loaded.files);
  }

  /// Returns how many it has asked for.
  std::size_t write_request(std::span<const Decisions> prefixes, const Limits& limits) {
    constexpr std::size_t kMostPaths = 1024;
    const std::span<std::byte> room = process_.board().request;
    // What is printed does not say which path it is from.
    const std::size_t most = std::min(prefixes.size(), limits.keep_output ? 1 : kMostPaths);
    wire::Writer request(room.subspan(sizeof(wire::Batch)));
    std::uint32_t count = 0;
    for (const Decisions& prefix : prefixes.first(most)) {
      const std::size_t size = prefix.size() * sizeof(std::uint32_t);
      if (sizeof(wire::Batch) + request.size() + sizeof count + size > room.size()) break;
      request.put(static_cast<std::uint32_t>(prefix.size()));
      request.bytes(prefix.data(), size);
      ++count;
    }
    if (count == 0) throw Error("a path has too many decisions to run");
    wire::Writer(room).put(wire::Batch{count, limits.steps, limits.events, limits.keep_output});
    return count;
  }

  Reading read_path(wire::Reader& log, Process::Outcome outcome) {
    const wire::Board& board = process_.board();
    try {
      if (decoder_.read(log)) return Reading::Whole;
      if (outcome == Process::Outcome::Answered) throw CorruptLog{};
    } catch (const CorruptLog&) {
      process_.stop();
      decoder_.end(EndingKind::Crash, "it overwrites memory that is not its own", SIGSEGV,
                   board.task, board.spot);
      return Reading::Last;
    }

    if (board.trapped != 0 && !forking_) {
      forking_ = true;
      warn("an implementation " + what_call_does(board.trapped - 1) +
           ", so each path takes a process of its own, which is slower; what it does outside that "
           "process, as to files, is not undone");
      return Reading::RunAgain;
    }
    if (board.unable != 0) {
      throw Error("cannot start a process for a path: " +
                  std::generic_category().message(board.unable));
    }
    if (outcome == Process::Outcome::Hung) {
      decoder_.end(EndingKind::Hang, describe_hang(process_, setup_.hang), 0, board.task,
                   board.spot);
    } else {
      const Death death = death_by(process_.status());
      decoder_.end(death.kind, death.message.data(), death.code, board.task, board.spot);
    }
    return Reading::Last;
  }

  Setup setup_;
  std::filesystem::path folder_;
  Process process_;
  Decoder decoder_;
  bool forking_ = false;  ///< See Note [Fresh state] in child/snapshot.h.
  std::vector<std::string> warnings_, files_;
};

Runner::Runner(Setup setup) : state_(std::make_unique<State>(std::move(setup))) {}
Runner::Runner(Runner&&) noexcept = default;
Runner& Runner::operator=(Runner&&) noexcept = default;
Runner::~Runner() = default;

const Path& Runner::run(std::span<const std::uint32_t> prefix, const Limits& limits) {
  const Decisions decisions(prefix.begin(), prefix.end());
  const Path* result = nullptr;
  state_->run_each({&decisions, 1}, limits, [&](std::size_t, const Path& path) {
    result = &path;
    return false;
  });
  return *result;
}

void Runner::run_each(std::span<const Decisions> prefixes, const Limits& limits,
                      const std::function<bool(std::size_t, const Path&)>& visit) {
  state_->run_each(prefixes, limits, visit);
}

void Runner::restart() { state_->restart(); }

std::vector<std::string> Runner::context_read() const {
  const auto& names = state_->decoder().context_read();
  return {names.begin(), names.end()};
}

std::vector<std::string> Runner::files() const { return state_->files(); }

bool Runner::reads_outside() const { return state_->outside() != 0; }

bool Runner::depends_on_chance() const {
  return (state_->outside() & (wire::ReadsClock | wire::ReadsRandom)) != 0;
}

std::vector<std::string> Runner::warnings() const {
  std::vector<std::string> warnings = state_->warnings();
  if ((state_->outside() & wire::ReadsClock) != 0) {
    warnings.emplace_back("an implementation reads the real clock, whose values are not explored");
  }
  if ((state_->outside() & wire::ReadsRandom) != 0) {
    warnings.emplace_back(
        "an implementation draws real random numbers, which are not explored as those of choose "
        "are");
  }
  if ((state_->outside() & wire::ReadsEnvironment) != 0) {
    warnings.emplace_back(
        "an implementation reads the environment, of which only the present one is explored");
  }
  return warnings;
}

}  // namespace vigil::runner

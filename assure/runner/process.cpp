#include "vigil/runner/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <vector>

#include "vigil/runner/runner.h"
#include "vigil/runner/watchdog.h"

namespace vigil::runner {
namespace {

constexpr std::size_t kOutputKept = 4096;

[[noreturn]] void cannot_start(int number) {
  throw Error("cannot start a process to run implementations: " +
              std::generic_category().message(number));
}

int executable_memory() {
  constexpr unsigned kExecutable = 0x10;  // MFD_EXEC, which kernels before 6.3 refuse.
  const int file = memfd_create("vigil-paths", MFD_CLOEXEC | kExecutable);
  return file >= 0 || errno != EINVAL ? file : memfd_create("vigil-paths", MFD_CLOEXEC);
}

std::vector<std::string> child_environment() {
  // Symbols are bound before the snapshot, and the kernel writes to no memory that it restores.
  std::vector<std::string> variables{"LD_BIND_NOW=1", "GLIBC_TUNABLES=glibc.pthread.rseq=0"};
  for (char** at = environ; at != nullptr && *at != nullptr; ++at) {
    const std::string_view variable = *at;
    const std::string_view name = variable.substr(0, variable.find('='));
    // What is preloaded is most often another malloc, or a sanitizer.
    if (name == "LD_PRELOAD" || name == "LD_BIND_NOW" || name == "GLIBC_TUNABLES") continue;
    variables.emplace_back(variable);
  }
  return variables;
}

/// `channels` become the child's, from wire::Memory on, and must all lie above those.
pid_t spawn_child(std::span<const int> channels) {
  std::vector<std::string> variables = child_environment();
  std::vector<char*> environment(variables.size() + 1);
  std::ranges::transform(variables, environment.begin(), [](auto& text) { return text.data(); });
  std::string name = "vigil-paths";
  const std::array<char*, 2> arguments{name.data(), nullptr};
  const std::string path = "/proc/self/fd/" + std::to_string(wire::Program);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int target = wire::Memory;
  for (const int channel : channels) posix_spawn_file_actions_adddup2(&actions, channel, target++);
  posix_spawn_file_actions_adddup2(&actions, wire::Nowhere, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, wire::Output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, wire::Output, STDERR_FILENO);

  // In a group of its own, so that Ctrl-C is not taken for a crash, and one kill ends all.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t id = -1;
  const int fault =
      posix_spawn(&id, path.c_str(), &actions, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (fault != 0) cannot_start(fault);
  return id;
}

}  // namespace

Process::Handle::Handle(int number) : number_(number) {
  if (number < 0) cannot_start(errno);
}

Process::Handle::~Handle() {
  if (number_ >= 0) close(number_);
}

Process::Process() : memory_(memfd_create("vigil-board", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  const Handle writable(executable_memory());
  for (std::string_view rest = child_program(); !rest.empty();) {
    const ssize_t written = write(writable.get(), rest.data(), rest.size());
    if (written < 0 && errno != EINTR) cannot_start(errno);
    rest.remove_prefix(std::max<ssize_t>(written, 0));
  }
  // Some kernels will not run a file that is open for writing.
  const std::string path = "/proc/self/fd/" + std::to_string(writable.get());
  program_ = Handle(open(path.c_str(), O_RDONLY | O_CLOEXEC));

  if (ftruncate(memory_.get(), sizeof(wire::Board)) != 0 ||
      fcntl(memory_.get(), F_ADD_SEALS, F_SEAL_SHRINK) != 0) {
    cannot_start(errno);
  }
  void* const memory =
      mmap(nullptr, sizeof(wire::Board), PROT_READ | PROT_WRITE, MAP_SHARED, memory_.get(), 0);
  if (memory == MAP_FAILED) cannot_start(errno);
  board_ = static_cast<wire::Board*>(memory);
}

Process::~Process() {
  stop();
  munmap(board_, sizeof(wire::Board));
}

std::span<const std::byte> Process::log() const {
  return std::span(board_->log).first(std::min<std::size_t>(board_->log_size, board_->log.size()));
}

void Process::begin_turn() {
  board_->log_size = 0;
  board_->ended_at = 0;
  board_->trapped = 0;
  board_->unable = 0;
  board_->loading = 0;
  board_->turns = 0;
  board_->task = 0;
  board_->spot = {};
  output_.clear();
}

Process::Outcome Process::start(std::chrono::milliseconds hang) {
  stop();
  begin_turn();
  board_->worker = 0;
  {
    std::vector<Handle> theirs;
    std::vector<int> channels;
    const auto pass = [&](const Handle& handle) {
      theirs.emplace_back(fcntl(handle.get(), F_DUPFD_CLOEXEC, wire::ChannelsEnd));
      channels.push_back(theirs.back().get());
    };
    const auto connect = [&](Handle& ours, int result, int our_end, int their_end) {
      if (result != 0) cannot_start(errno);
      ours = Handle(our_end);
      pass(Handle(their_end));
    };
    std::array<int, 2> ends{};
    pass(memory_);
    int result = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    connect(bell_, result, ends[0], ends[1]);
    result = pipe2(ends.data(), O_CLOEXEC);
    connect(lifeline_, result, ends[1], ends[0]);
    result = pipe2(ends.data(), O_CLOEXEC);
    connect(printed_, result, ends[0], ends[1]);
    fcntl(printed_.get(), F_SETFL, O_NONBLOCK);
    pass(Handle(open("/dev/null", O_RDWR | O_CLOEXEC)));
    pass(program_);
    id_ = spawn_child(channels);
  }
  return await(hang);
}

Process::Outcome Process::ask(std::chrono::milliseconds hang) {
  begin_turn();
  const char byte = 0;
  // If the child has died, `await` will see that.
  while (send(bell_.get(), &byte, 1, MSG_NOSIGNAL) < 0 && errno == EINTR) {
  }
  return await(hang);
}

/// False once the pipe has closed.
bool Process::read_output() {
  std::array<char, std::size_t{64} << 10> buffer;  // A whole pipe's worth.
  const ssize_t got = read(printed_.get(), buffer.data(), buffer.size());
  if (got > 0) output_.append(buffer.data(), got);
  if (output_.size() > kOutputKept) output_.erase(0, output_.size() - kOutputKept);
  return got != 0;
}

Process::Outcome Process::await(std::chrono::milliseconds hang) {
  Watchdog watchdog(hang);
  std::array<pollfd, 2> watched{{{bell_.get(), POLLIN, 0}, {printed_.get(), POLLIN, 0}}};
  for (;;) {
    if (poll(watched.data(), watched.size(), watchdog.period()) > 0) {
      if (watched[1].revents != 0 && !read_output()) watched[1].fd = -1;
      if (watched[0].revents != 0) {
        std::array<char, 64> bytes{};
        const ssize_t got = read(bell_.get(), bytes.data(), bytes.size());
        if (got > 0 && board_->turns != 0) return Outcome::Answered;
        if (got == 0 || (got < 0 && errno != EINTR)) {
          stop();
          read_output();
          return Outcome::Died;
        }
      }
    }
    const pid_t worker = board_->worker;
    if (watchdog.sees_hang(board_->progress, worker > 0 ? worker : id_)) {
      blocked_ = watchdog.was_blocked();
      stop();
      read_output();
      return Outcome::Hung;
    }
  }
}

void Process::stop() {
  if (!running()) return;
  // A process that is already ending keeps its own status.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  status_ = W_EXITCODE(0, SIGKILL);
  while (waitpid(id_, &status_, 0) < 0 && errno == EINTR) {
  }
  id_ = -1;
  // A forked worker may outlast it for a moment, and must not write to the next child's board.
  pollfd closed{bell_.get(), POLLRDHUP, 0};
  while (poll(&closed, 1, 1000) < 0 && errno == EINTR) {
  }
}

}  // namespace vigil::runner

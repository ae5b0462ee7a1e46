// The child: loads implementations, and runs the paths that it is asked for. See Note [Turns] in
// wire.h, and Note [Fresh state] in snapshot.h.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cfenv>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "escapes.h"
#include "log.h"
#include "program.h"
#include "snapshot.h"
#include "stacks.h"
#include "vigil/runner/death.h"
#include "walk.h"

namespace vigil::runner::child {
namespace {

constexpr std::size_t kSpawnedTasks = 128;
/// Past this, a fork is faster than a copy.
constexpr std::size_t kLargestSnapshot = std::size_t{4} << 20;
/// A turn ends early at either, so that the log stays in the cache and the parent can watch the
/// time.
constexpr std::size_t kLogPerTurn = std::size_t{512} << 10;
constexpr std::chrono::milliseconds kTimePerTurn{50};

[[noreturn]] void cannot(const char* what) {
  std::perror(what);
  quit(1);
}

void set_up_process() {
  // When the parent's end of the pipe closes, the kernel kills this group. A death signal would
  // come too soon: when the thread that started the child ends.
  if (fcntl(wire::Lifeline, F_SETOWN, -getpid()) != 0 ||
      fcntl(wire::Lifeline, F_SETSIG, SIGKILL) != 0 ||
      fcntl(wire::Lifeline, F_SETFL, O_ASYNC | O_NONBLOCK) != 0) {
    cannot("cannot watch the parent");
  }
  if (char byte = 0; read(wire::Lifeline, &byte, 1) == 0) quit(1);
  close_range(STDERR_FILENO + 1, wire::Memory - 1, 0);
  closefrom(wire::Program);
  prctl(PR_SET_NAME, "vigil-paths");
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);

  void* const memory = mmap(reinterpret_cast<void*>(std::size_t{0x28} << 32), sizeof(wire::Board),
                            PROT_READ | PROT_WRITE, MAP_SHARED, wire::Memory, 0);
  if (memory == MAP_FAILED) cannot("cannot map the shared memory");
  board = static_cast<wire::Board*>(memory);
  // What was printed before a crash is not lost, and no buffer makes a system call of its own.
  std::setvbuf(stdout, nullptr, _IONBF, 0);

  // `setenv` writes to this array, which would otherwise be on the main stack.
  auto* const copy = new std::vector<char*>;
  for (char** variable = environ; *variable != nullptr; ++variable) copy->push_back(*variable);
  copy->push_back(nullptr);
  environ = copy->data();
}

/// By a call that outside.cpp does not take for an implementation's.
std::chrono::nanoseconds real_time() {
  timespec time{};
  syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void send_output_to(int channel) {
  dup3(channel, STDOUT_FILENO, 0);
  dup3(channel, STDERR_FILENO, 0);
}

void take_turns() {
  char byte = 0;
  ++board->turns;
  if (write(wire::Bell, &byte, 1) != 1) quit(0);
  for (;;) {
    const ssize_t got = read(wire::Bell, &byte, 1);
    if (got == 1) return;
    if (got == 0 || errno != EINTR) quit(0);
  }
}

template <class Walk>
void walk_in_fork(const Walk& walk_here) {
  const std::size_t log_size = board->log_size;
  const pid_t worker = _Fork();
  if (worker < 0) {
    board->unable = errno;
    quit(1);
  }
  if (worker == 0) {
    board->worker = getpid();
    walk_here();
    quit(0);
  }
  int status = 0;
  while (waitpid(worker, &status, 0) < 0 && errno == EINTR) {
  }
  board->worker = getpid();
  if (board->ended_at > log_size) return;
  const Death death = death_by(status);
  log_ending(death.kind, {death.message.data()}, death.code);
}

/// None if each path must have a fork. It logs what a report should say.
std::optional<Snapshot> take_snapshot(Stacks& stacks, bool must_fork) {
  const Survey survey = survey_memory(stacks.reserved());
  const int lowest_free = fcntl(STDIN_FILENO, F_DUPFD, 0);
  close(lowest_free);
  if (survey.shares_memory || lowest_free > STDERR_FILENO + 1) {
    board->outside |= wire::Unwatched;
    log_text(wire::Tag::Warning,
             "a library opens a file or maps shared memory as it loads, and what a path does to "
             "that is not undone");
  }
  if (must_fork) return std::nullopt;
  if (survey.bytes > kLargestSnapshot) {
    log_text(wire::Tag::Warning,
             "the libraries have over 4 MiB of data, so each path takes a "
             "process of its own, which is slower");
    return std::nullopt;
  }
  stacks.open_all();
  const Snapshot snapshot(survey);
  if (!survey.regions.empty() && trap_system_calls()) return snapshot;
  log_text(wire::Tag::Warning,
           "this system has no seccomp filters, so each path takes a process of its own, which is "
           "slower");
  return std::nullopt;
}

[[noreturn]] void serve() {
  set_up_process();
  wire::Reader setup(board->request);
  const bool must_fork = setup.get<std::uint8_t>() != 0;
  const auto entries = setup.get<std::uint32_t>();
  // On the heap, so that which are free is restored.
  Stacks& stacks = *new Stacks(entries + kSpawnedTasks + 1);
  catch_escapes(stacks);
  const Program program = load_program(setup, entries);
  catch_escapes(stacks);
  std::signal(SIGCHLD, SIG_DFL);
  send_output_to(wire::Nowhere);

  std::fenv_t rounding{};
  std::fegetenv(&rounding);
  const std::optional<Snapshot> snapshot = take_snapshot(stacks, must_fork);
  if (!snapshot) board->outside |= wire::Unwatched;

  for (;;) {
    take_turns();
    wire::Reader request(board->request);
    const auto batch = request.get<wire::Batch>();
    const auto start = real_time();
    if (batch.keep_output != 0) send_output_to(wire::Output);
    for (std::uint32_t i = 0; i < batch.paths; ++i) {
      const wire::Reader prefix(
          request.bytes(request.get<std::uint32_t>() * sizeof(std::uint32_t)));
      const auto walk_here = [&] { walk(program, stacks, batch, prefix); };
      if (snapshot) {
        walk_here();
        snapshot->restore();
        std::fesetenv(&rounding);
      } else {
        walk_in_fork(walk_here);
      }
      if (board->log_size > kLogPerTurn || real_time() - start > kTimePerTurn) {
        break;
      }
    }
    if (batch.keep_output != 0) send_output_to(wire::Nowhere);
  }
}

}  // namespace
}  // namespace vigil::runner::child

int main() { vigil::runner::child::serve(); }

#include "harness/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <exception>

#include "harness/system.h"

namespace vigil::bench {
namespace {

namespace fs = std::filesystem;

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Child start_program(std::vector<std::string> command, int input, const fs::path& output,
                    const fs::path& errors) {
  Child child{0, std::chrono::steady_clock::now()};
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  constexpr int kReplace = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), kReplace, 0644);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), kReplace, 0644);

  // The signals that this process defers must reach the child at once.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  const int code =
      posix_spawnp(&child.id, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(input);
  if (code != 0) throw_errno("cannot run " + command[0], code);
  return child;
}

Run await_program(const Child& child) {
  int status = 0;
  rusage usage{};
  if (wait4(child.id, &status, 0, &usage) < 0) throw_errno("cannot wait for a program");
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - child.start;
  const Cost cost{elapsed.count(), seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
                  static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
  return {cost, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), {}, {}};
}

Run run_program(const std::vector<std::string>& command, const fs::path& folder,
                const Writer& input) {
  const fs::path output = folder / "stdout";
  const fs::path errors = folder / "stderr";
  std::array<int, 2> pipe{};
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");

  Child child;
  std::string write_error;
  {
    Output feed(pipe[1]);
    child = start_program(command, pipe[0], output, errors);
    try {
      if (input) input(feed);
      feed.flush();
    } catch (const std::exception& error) {
      write_error = error.what();
    }
  }
  Run run = await_program(child);

  stop_if_interrupted();
  if (!write_error.empty()) {
    throw std::runtime_error(command[0] + ": " + write_error + "\n" + read_file(errors));
  }
  run.output = read_file(output);
  run.errors = read_file(errors);
  return run;
}

}  // namespace vigil::bench

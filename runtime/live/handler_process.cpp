#include "vigil/live/handler_process.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "vigil/live/background.h"

#ifndef __GLIBC__
extern char** environ;
#endif

namespace vigil::live {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

void require(int error, const char* what = "cannot run /bin/sh") {
  if (error != 0) throw std::system_error(error, std::generic_category(), what);
}

File nameless_file() {
#ifdef MFD_CLOEXEC
  // This needs no folder that can be written.
  if (const int descriptor = memfd_create("violation", MFD_CLOEXEC); descriptor >= 0) {
    if (File file{fdopen(descriptor, "w+")}) return file;
    close(descriptor);
  }
#endif
  return File(std::tmpfile());
}

/// Unlike a pipe, a file never waits for its reader, and is whole even if this process is killed.
File file_with(std::string_view text) {
  File file = nameless_file();
  if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() ||
      std::fflush(file.get()) != 0 || lseek(fileno(file.get()), 0, SEEK_SET) != 0) {
    require(errno, "cannot store its input");
  }
  return file;
}

/// Not all that a library opens, or that was inherited, is closed on exec.
void close_other_descriptors(posix_spawn_file_actions_t& actions) {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)
  require(posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1));
#else
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd")) {
    const int descriptor = std::atoi(entry.path().filename().c_str());
    if (descriptor > STDERR_FILENO)
      require(posix_spawn_file_actions_addclose(&actions, descriptor));
  }
#endif
}

pid_t spawn(const std::string& command, const File& input) {
  posix_spawn_file_actions_t actions;
  require(posix_spawn_file_actions_init(&actions));
  const std::shared_ptr<void> free_actions(&actions, posix_spawn_file_actions_destroy);
  require(posix_spawn_file_actions_adddup2(&actions, fileno(input.get()), STDIN_FILENO));
  require(posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO));
  close_other_descriptors(actions);

  posix_spawnattr_t attributes;
  require(posix_spawnattr_init(&attributes));
  const std::shared_ptr<void> free_attributes(&attributes, posix_spawnattr_destroy);
  sigset_t signals;
  sigemptyset(&signals);
  require(posix_spawnattr_setsigmask(&attributes, &signals));
  sigfillset(&signals);
  require(posix_spawnattr_setsigdefault(&attributes, &signals));
  require(posix_spawnattr_setpgroup(&attributes, 0));
  require(posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP));

  const std::array<const char*, 4> words{"sh", "-c", command.c_str(), nullptr};
  pid_t pid = 0;
  require(posix_spawn(&pid, "/bin/sh", &actions, &attributes, const_cast<char**>(words.data()),
                      environ));
  return pid;
}

/// Leaves the child to be reaped, so that its number is not yet given to another process.
bool has_ended(pid_t pid, int flags) {
  siginfo_t info{};
  while (waitid(P_PID, pid, &info, WEXITED | WNOWAIT | flags) != 0) {
    if (errno != EINTR) return true;
  }
  return info.si_pid != 0;
}

}  // namespace

ShellProcess::ShellProcess(const std::string& command, std::string_view input,
                           std::function<void()> ended)
    : pid_(spawn(command, file_with(input))) {
  // POSIX has no wait for a child with a time limit, and SIGCHLD belongs to the whole process.
  try {
    watcher_ = in_background([pid = pid_, ended = std::move(ended)] {
      has_ended(pid, 0);
      ended();
    });
  } catch (...) {
    kill(-pid_, SIGKILL);
    reap();
    throw;
  }
}

ShellProcess::~ShellProcess() {
  if (is_reaped_) return;
  kill(-pid_, SIGKILL);
  reap();
}

std::optional<int> ShellProcess::reap() {
  if (watcher_.joinable()) watcher_.join();
  is_reaped_ = true;
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

std::optional<std::string> ShellProcess::failure() {
  const std::optional<int> status = reap();
  if (!status) return "ended with a status that could not be read";
  if (WIFSIGNALED(*status)) {
    return fmt::format("was ended by signal {} ({})", WTERMSIG(*status),
                       strsignal(WTERMSIG(*status)));
  }
  if (WEXITSTATUS(*status) == 0) return std::nullopt;
  return fmt::format("exited with status {}", WEXITSTATUS(*status));
}

void ShellProcess::stop(std::chrono::milliseconds grace) {
  kill(-pid_, SIGTERM);
  kill(-pid_, SIGCONT);  // One that reads the terminal has been stopped.
  const auto deadline = std::chrono::steady_clock::now() + grace;
  // The shell may go before the rest of its group, for which there is no call to wait.
  while (std::chrono::steady_clock::now() < deadline) {
    if (!is_reaped_ && has_ended(pid_, WNOHANG)) reap();
    if (is_reaped_ && kill(-pid_, 0) != 0) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  kill(-pid_, SIGKILL);
  if (!is_reaped_) reap();
}

void keep_statuses_of_children() {
  struct sigaction action{};
  if (sigaction(SIGCHLD, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) {
    std::signal(SIGCHLD, SIG_DFL);
  }
}

}  // namespace vigil::live

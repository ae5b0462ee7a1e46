#include "vigil/mine_loop/rig/child.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>
#include <system_error>
#include <thread>

namespace vigil::mine {
namespace {

void require_of_spawn(int error) {
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run /bin/sh");
}

pid_t spawn_shell(const std::string& command, int input, int output) {
  posix_spawn_file_actions_t actions;
  require_of_spawn(posix_spawn_file_actions_init(&actions));
  const std::shared_ptr<void> free_actions(&actions, posix_spawn_file_actions_destroy);
  require_of_spawn(posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO));
  require_of_spawn(posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO));
  require_of_spawn(posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1));

  posix_spawnattr_t attributes;
  require_of_spawn(posix_spawnattr_init(&attributes));
  const std::shared_ptr<void> free_attributes(&attributes, posix_spawnattr_destroy);
  sigset_t signals;
  sigemptyset(&signals);
  require_of_spawn(posix_spawnattr_setsigmask(&attributes, &signals));
  sigfillset(&signals);
  require_of_spawn(posix_spawnattr_setsigdefault(&attributes, &signals));
  require_of_spawn(posix_spawnattr_setpgroup(&attributes, 0));
  require_of_spawn(posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP));

  const std::array<const char*, 4> words{"sh", "-c", command.c_str(), nullptr};
  pid_t pid = 0;
  require_of_spawn(posix_spawn(&pid, "/bin/sh", &actions, &attributes,
                               const_cast<char**>(words.data()), environ));
  return pid;
}

}  // namespace

void PipedChild::Descriptor::close() {
  if (number >= 0) ::close(number);
  number = -1;
}

void PipedChild::open_pipe(Descriptor& reading, Descriptor& writing) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) require_of_spawn(errno);
  reading.number = ends[0];
  writing.number = ends[1];
}

PipedChild::PipedChild(const std::string& command) {
  Descriptor far_end_of_output;
  open_pipe(far_end_of_input_, input_);
  open_pipe(output_, far_end_of_output);
  for (const int ours : {input_.number, output_.number}) {
    if (fcntl(ours, F_SETFL, O_NONBLOCK) != 0) require_of_spawn(errno);
  }
  pid_ = spawn_shell(command, far_end_of_input_.number, far_end_of_output.number);
}

bool PipedChild::pump(std::string& unsent, std::string& received,
                      std::chrono::milliseconds patience) {
  if (!unsent.empty()) {
    const auto sent = write(input_.number, unsent.data(), unsent.size());
    if (sent > 0) unsent.erase(0, static_cast<std::size_t>(sent));
  }
  std::array<pollfd, 2> watched{
      {{output_.number, POLLIN, 0}, {unsent.empty() ? -1 : input_.number, POLLOUT, 0}}};
  if (poll(watched.data(), watched.size(), static_cast<int>(patience.count())) <= 0) return false;
  if (watched[0].revents == 0) return false;
  std::array<char, 65536> buffer;
  const auto got = read(output_.number, buffer.data(), buffer.size());
  if (got > 0) received.append(buffer.data(), static_cast<std::size_t>(got));
  if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) output_.close();
  return got > 0;
}

std::optional<PipedChild::Ending> PipedChild::ending() const {
  // It is left to be reaped, so that its number is not yet given to another process.
  siginfo_t info{};
  if (waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOWAIT | WNOHANG) != 0) {
    return Ending{true, "ended"};  // SIGCHLD is ignored, so there is no status.
  }
  if (info.si_pid == 0) return std::nullopt;
  const int status = info.si_status;
  if (info.si_code == CLD_EXITED) {
    return Ending{status == 0, fmt::format("exited with status {}", status)};
  }
  return Ending{false, fmt::format("was ended by signal {} ({})", status, strsignal(status))};
}

void PipedChild::stop() {
  if (pid_ < 0) return;
  kill(-pid_, SIGTERM);
  kill(-pid_, SIGCONT);  // One that reads the terminal has been stopped.
  input_.close();
  output_.close();
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  bool is_reaped = false;
  bool is_gone = false;
  // The shell may go before the rest of its group, for which there is no call to wait.
  while (!is_gone && std::chrono::steady_clock::now() < deadline) {
    is_reaped = is_reaped || waitpid(pid_, nullptr, WNOHANG) != 0;
    is_gone = is_reaped && kill(-pid_, 0) != 0;
    if (!is_gone) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  if (!is_gone) kill(-pid_, SIGKILL);
  while (!is_reaped && waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  pid_ = -1;
}

}  // namespace vigil::mine

#include "vigil/solver/smt/process.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "vigil/trace/printable.h"

namespace vigil::solver {
namespace {

constexpr std::string_view kHowToGetZ3 =
    "\n  help: install it (on Debian, `apt install z3`), or set VIGIL_Z3 to the program's path";

std::string environment_or(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  return value != nullptr && *value != '\0' ? value : otherwise;
}

bool is_runnable(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::string path_of_program(const std::string& program) {
  const bool is_path = program.find('/') != std::string::npos;
  if (is_path && is_runnable(program)) return program;
  const std::string folders = is_path ? "" : environment_or("PATH", "/usr/local/bin:/usr/bin");
  for (std::size_t start = 0; start < folders.size();) {
    const std::size_t end = std::min(folders.find(':', start), folders.size());
    std::string path = folders.substr(start, end - start) + "/" + program;
    if (end > start && is_runnable(path)) return path;
    start = end + 1;
  }
  throw Error(fmt::format("this needs the solver Z3, but there is no program '{}'{}{}",
                          trace::printable(program), is_path ? "" : " on the PATH", kHowToGetZ3));
}

/// Runs between fork and exec, so it allocates nothing. posix_spawn cannot ask for the death
/// signal, without which a Z3 that is deep in thought would outlive a parent that is killed.
[[noreturn]] void become_z3(const char* path, int socket, pid_t parent) {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent) {
    const int copy = dup(socket);  // The socket itself may be one of the three, and closes on exec.
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(copy, standard);
    closefrom(STDERR_FILENO + 1);
    execl(path, path, "-in", "-smt2", nullptr);
  }
  _exit(127);
}

}  // namespace

Z3Process::Z3Process(const std::string& program)
    : program_(path_of_program(program.empty() ? environment_or("VIGIL_Z3", "z3") : program)) {
  const auto refusal = [](int number) {
    return Error("cannot start Z3: " + std::generic_category().message(number));
  };
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw refusal(errno);
  const pid_t parent = getpid();
  const pid_t child = fork();
  const int fault = errno;
  if (child == 0) become_z3(program_.c_str(), ends[1], parent);
  close(ends[1]);
  if (child < 0) {
    close(ends[0]);
    throw refusal(fault);
  }
  child_ = child;
  socket_ = ends[0];
}

int Z3Process::stop() {
  if (child_ < 0) return 0;
  kill(child_, SIGKILL);
  int status = 0;
  while (waitpid(child_, &status, 0) < 0 && errno == EINTR) {
  }
  close(socket_);
  child_ = -1;
  return status;
}

void Z3Process::mourn(std::string_view last_words) {
  constexpr std::size_t kMostQuoted = 200;
  const int status = stop();
  const std::string how = WIFSIGNALED(status) ? fmt::format("on signal {}", WTERMSIG(status))
                                              : fmt::format("with status {}", WEXITSTATUS(status));
  last_words = last_words.substr(0, std::min(last_words.find('\n'), kMostQuoted));
  throw Error(fmt::format("the solver '{}' ended {} before it answered{}{}",
                          trace::printable(program_), how, last_words.empty() ? "" : ": ",
                          trace::printable(last_words)));
}

std::string Z3Process::exchange(std::string commands, const Budget& budget) {
  constexpr std::string_view kLastLine = "%done%\n";
  constexpr int kMillisecondsBetweenLooks = 10;
  constexpr std::size_t kLongestReply = std::size_t{256} << 20;
  if (child_ < 0) {
    budget.heed();
    throw Error("the solver has already ended");
  }
  commands += "(echo \"%done%\")\n";
  std::string_view unsent = commands;
  std::string reply;
  std::array<char, 16384> buffer{};
  while (!reply.ends_with(kLastLine)) {
    if (budget.is_spent()) {
      stop();
      throw OutOfTime();
    }
    pollfd watch{socket_, static_cast<short>(unsent.empty() ? POLLIN : POLLIN | POLLOUT), 0};
    if (poll(&watch, 1, kMillisecondsBetweenLooks) <= 0) continue;
    if ((watch.revents & POLLOUT) != 0) {
      const auto sent = send(socket_, unsent.data(), unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      if (sent > 0) unsent.remove_prefix(static_cast<std::size_t>(sent));
    }
    const auto got = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (got > 0) reply.append(buffer.data(), static_cast<std::size_t>(got));
    const bool has_ended = got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR);
    if (has_ended || reply.size() > kLongestReply) mourn(reply);
  }
  reply.resize(reply.size() - kLastLine.size());
  return reply;
}

}  // namespace vigil::solver

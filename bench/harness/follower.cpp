#include "harness/follower.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "harness/system.h"

namespace vigil::bench {

namespace fs = std::filesystem;

Follower::Follower(const Settings& settings, const fs::path& spec, const fs::path& trace,
                   const std::vector<std::string>& flags)
    : errors_(settings.folder / "stderr") {
  std::vector<std::string> command{settings.vigil, "check", spec, trace};
  command.insert(command.end(), {"--follow", "--format", "json"});
  command.insert(command.end(), flags.begin(), flags.end());

  std::array<int, 2> in{};
  std::array<int, 2> out{};
  if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0) {
    throw_errno("cannot make a pipe");
  }
  input_.emplace(in[1]);
  const Output closed_at_the_end(out[1]);
  child_ = start_program(command, in[0], fmt::format("/dev/fd/{}", out[1]), errors_);
  listener_ = std::jthread([this, output = out[0]] { listen(output); });
}

Follower::~Follower() {
  if (!child_) return;
  kill(child_->id, SIGKILL);
  waitpid(child_->id, nullptr, 0);
}

void Follower::listen(int output) {
  std::array<char, 1 << 16> block;
  std::string line;
  for (ssize_t size = 0; (size = read(output, block.data(), block.size())) > 0;) {
    const auto now = Clock::now();
    const std::scoped_lock lock(mutex_);
    for (const char byte : std::string_view(block.data(), size)) {
      line += byte;
      if (byte != '\n') continue;
      arrivals_.push_back(now);
      last_line_ = std::exchange(line, {});
    }
    heard_.notify_one();
  }
  close(output);
  const std::scoped_lock lock(mutex_);
  has_ended_ = true;
  heard_.notify_one();
}

Clock::time_point Follower::arrival(std::int64_t number) {
  std::unique_lock lock(mutex_);
  const auto has_come = [&] { return number < std::ssize(arrivals_); };
  heard_.wait_for(lock, std::chrono::minutes(1), [&] { return has_come() || has_ended_; });
  stop_if_interrupted();
  if (has_come()) return arrivals_[number];
  throw std::runtime_error(fmt::format("vigil printed only {} violations of {}\n{}",
                                       arrivals_.size(), number + 1, read_file(errors_)));
}

double Follower::cpu_seconds() const {
  clockid_t clock{};
  timespec time{};
  if (const int code = clock_getcpuclockid(child_->id, &clock)) throw_errno("no CPU clock", code);
  if (clock_gettime(clock, &time) != 0) throw_errno("no CPU clock");
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double Follower::resident_megabytes() const {
  std::ifstream sizes(fmt::format("/proc/{}/statm", child_->id));
  double pages = 0;
  if (!(sizes >> pages >> pages)) throw std::runtime_error("cannot read vigil's size");
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

double Follower::metric(const std::string& name) const {
  const auto number_after = [](const std::string& text, const std::string& lead) {
    const std::size_t at = text.find(lead);
    if (at == std::string::npos) throw std::runtime_error("vigil has not written " + lead);
    return std::stod(text.substr(at + lead.size()));
  };
  const auto port = number_after(read_file(errors_), "metrics are at http://127.0.0.1:");
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  Output request(server);
  if (connect(server, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw_errno("cannot reach vigil's metrics");
  }
  request.write("GET /metrics HTTP/1.0\r\n\r\n");
  request.flush();
  std::string reply;
  std::array<char, 4096> block;
  for (ssize_t size = 0; (size = read(server, block.data(), block.size())) > 0;) {
    reply.append(block.data(), size);
  }
  return number_after(reply, '\n' + name + ' ');
}

void Follower::interrupt() const { kill(child_->id, SIGTERM); }

Cost Follower::finish(const Answer& answer, std::int64_t printed) {
  Run run = await_program(*std::exchange(child_, std::nullopt));
  listener_.join();
  run.output = last_line_;
  run.errors = read_file(errors_);
  const Cost cost = cost_if_right(run, answer);
  if (std::ssize(arrivals_) != printed + 1) {
    throw std::runtime_error(
        fmt::format("vigil printed {} violations, not {}", arrivals_.size() - 1, printed));
  }
  return cost;
}

}  // namespace vigil::bench

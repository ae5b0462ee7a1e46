#include "vigil/evolve/log.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "vigil/trace/printable.h"

namespace vigil::evolve {
namespace {

std::string time_of_day() {
  const auto now = std::chrono::system_clock::now();
  const auto milliseconds = now.time_since_epoch() / std::chrono::milliseconds(1) % 1000;
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(now)),
                     milliseconds);
}

}  // namespace

Log::Log(std::string path) : path_(std::move(path)) {
  std::error_code absent;
  if (std::filesystem::is_regular_file(path_, absent)) {
    constexpr std::string_view kOpening = R"({"version":)";
    std::ifstream file(path_, std::ios::binary);
    std::string opening(kOpening.size(), ' ');
    opening.resize(
        static_cast<std::size_t>(file.read(opening.data(), std::ssize(opening)).gcount()));
    if (!kOpening.starts_with(opening)) {
      throw LogError(trace::printable(path_) + " holds something other than decisions");
    }
    // A line that was cut short must not spoil the next.
    file.clear();
    if (!opening.empty() && file.seekg(-1, std::ios::end).get() != '\n') unwritten_ = "\n";
  }
  flush();
}

void Log::append(const Decision& decision) {
  unwritten_ += as_json(decision, time_of_day()) + "\n";
  flush();
}

void Log::flush() {
  const int file = open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  int error = file < 0 ? errno : 0;
  while (error == 0 && !unwritten_.empty()) {
    const ssize_t written = write(file, unwritten_.data(), unwritten_.size());
    if (written >= 0) unwritten_.erase(0, static_cast<std::size_t>(written));
    if (written < 0 && errno != EINTR) error = errno;
  }
  if (file >= 0 && close(file) != 0 && error == 0) error = errno;
  if (error != 0) {
    throw LogError(fmt::format("cannot write {}: {}", trace::printable(path_),
                               std::generic_category().message(error)));
  }
}

}  // namespace vigil::evolve

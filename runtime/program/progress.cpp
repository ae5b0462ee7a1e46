#include "vigil/program/progress.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "vigil/program/terminal.h"

namespace vigil::program {
namespace {

constexpr std::chrono::milliseconds kFirstPause{500};
constexpr std::chrono::milliseconds kPause{200};

std::string size_words(double bytes) {
  const char* prefix = "kMGT";
  bytes /= 1000;
  for (; bytes >= 999.5 && prefix[1] != '\0'; ++prefix) bytes /= 1000;
  return fmt::format("{:.{}f} {}B", bytes, bytes < 9.95 ? 1 : 0, *prefix);
}

std::string time_words(double seconds) {
  const std::int64_t whole = std::llround(std::ceil(std::min(seconds, 1e9)));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

/// Nothing if one of them is a pipe.
std::optional<std::uint64_t> total_size(const std::vector<std::string>& files) {
  std::uint64_t total = 0;
  for (const std::string& file : files) {
    struct stat status{};
    if ((file == "-" ? fstat(STDIN_FILENO, &status) : stat(file.c_str(), &status)) != 0) continue;
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    total += static_cast<std::uint64_t>(status.st_size);
  }
  return total;
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : 80;
}

bool is_in_background() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

std::string behind_bar(const std::string& line, double share, std::size_t width) {
  constexpr std::size_t kCells = 20;
  const auto filled = static_cast<std::size_t>(kCells * share);
  const std::string bar = "[" + std::string(filled, '#') + std::string(kCells - filled, '-') + "]";
  return bar.size() + line.size() <= width ? bar + line : line.substr(0, width);
}

}  // namespace

std::string progress_line(std::uint64_t done, std::optional<std::uint64_t> total, double seconds,
                          std::size_t width) {
  const auto bytes = static_cast<double>(done);
  const std::string rate = size_words(bytes / seconds) + "/s";
  // A file may grow while it is read.
  if (!total || done > *total || *total == 0) {
    return fmt::format("{} read  {}", size_words(bytes), rate).substr(0, width);
  }
  const double share = bytes / static_cast<double>(*total);
  std::string line = fmt::format("{:3}%  {} of {}  {}", static_cast<int>(100 * share),
                                 size_words(bytes), size_words(static_cast<double>(*total)), rate);
  if (done != 0 && done != *total) line += "  " + time_words(seconds / share - seconds) + " left";
  return behind_bar(line, share, width);
}

ProgressBar::ProgressBar(const std::vector<std::string>& files) {
  const bool is_typed = std::ranges::count(files, "-") != 0 && isatty(STDIN_FILENO) != 0;
  if (!takes_escapes(stderr) || is_typed) return;
  total_ = total_size(files);
  thread_ = std::thread([this] { draw_until_stopped(); });
}

ProgressBar::~ProgressBar() {
  make_way([&] { is_stopped_ = true; });
  stopped_.notify_all();
  if (thread_.joinable()) thread_.join();
}

void ProgressBar::make_way(const std::function<void()>& write) {
  const std::scoped_lock lock(mutex_);
  erase();
  write();
}

void ProgressBar::erase() {
  if (is_drawn_) say("\r\x1b[K");
  is_drawn_ = false;
}

void ProgressBar::draw_until_stopped() {
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  for (auto pause = kFirstPause; !stopped_.wait_for(lock, pause, [&] { return is_stopped_; });
       pause = kPause) {
    if (is_in_background()) continue;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    // Text in the last column would wrap on some terminals.
    say("\r" + progress_line(done_, total_, elapsed.count(), terminal_width() - 1) + "\x1b[K");
    is_drawn_ = true;
  }
}

StageBar::StageBar()
    : can_draw_(takes_escapes(stderr)), next_(std::chrono::steady_clock::now() + kFirstPause) {}

void StageBar::show(std::string_view stage, double share) {
  if (!can_draw_ || std::chrono::steady_clock::now() < next_) return;
  next_ = std::chrono::steady_clock::now() + kPause;
  if (is_in_background()) return;
  share = share > 0 ? std::min(share, 1.0) : 0;
  const std::string line = fmt::format("{:3}%  {}", static_cast<int>(100 * share), stage);
  say("\r" + behind_bar(line, share, terminal_width() - 1) + "\x1b[K");
  is_drawn_ = true;
}

void StageBar::erase() {
  if (is_drawn_) say("\r\x1b[K");
  is_drawn_ = false;
}

}  // namespace vigil::program

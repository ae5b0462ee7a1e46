// A line on the terminal that says how far a long check has come.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace vigil::program {

/// Such as `[#####---------------] 25%  1.0 GB of 4.0 GB  500 MB/s  6 s left`, in at most `width`
/// columns. `seconds` must be positive.
std::string progress_line(std::uint64_t done, std::optional<std::uint64_t> total, double seconds,
                          std::size_t width);

/// Draws on standard error, from half a second on, if that is a terminal that can redraw a line.
class ProgressBar {
 public:
  explicit ProgressBar(const std::vector<std::string>& files);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// For ReadOptions::bytes_read. Null if nothing will be drawn.
  std::atomic<std::uint64_t>* counter() { return thread_.joinable() ? &done_ : nullptr; }

  /// Erases the bar, and keeps it away while `write` runs.
  void make_way(const std::function<void()>& write);

 private:
  void draw_until_stopped();
  void erase();

  std::atomic<std::uint64_t> done_ = 0;
  std::optional<std::uint64_t> total_;
  std::mutex mutex_;
  std::condition_variable stopped_;
  bool is_stopped_ = false;
  bool is_drawn_ = false;
  std::thread thread_;
};

/// The same for work that says itself how far each of its stages is. It draws only when told.
class StageBar {
 public:
  StageBar();
  StageBar(const StageBar&) = delete;
  StageBar& operator=(const StageBar&) = delete;
  ~StageBar() { erase(); }

  /// Such as `[#####---------------] 25%  reading`. `share` runs from 0 to 1.
  void show(std::string_view stage, double share);
  /// Before anything else is written.
  void erase();

 private:
  bool can_draw_;
  bool is_drawn_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace vigil::program

// Gives a reader the lines of one generation, each only once all of it has been written.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/live/log/log.h"
#include "vigil/trace/input/feed.h"
#include "vigil/trace/messenger.h"

namespace vigil::live::log {

class WholeLines {
 public:
  /// `start` goes before the generation's own bytes. `before_wait` may throw.
  WholeLines(Log& log, Waiter& waiter, std::string_view start, std::function<void()> before_wait);

  /// It must not outlive this.
  std::unique_ptr<trace::Feed> feed();

  /// What it has read and not given: in the end, half a line.
  [[nodiscard]] std::string_view held() const { return {bytes_.data() + begin_, end_ - begin_}; }
  /// Whether it has had a whole line.
  [[nodiscard]] bool has_begun() const { return has_begun_; }

  /// For each batch that is handed over. Without one, it pauses now and then.
  void note_batch() { unpaused_ = 0; }

 private:
  class Tap;

  std::size_t read(std::span<char> room);
  bool wait(trace::Feed::Patience patience);
  bool fill();
  void make_room();
  void find_line_end();
  void release_lines(std::size_t fresh);

  Log& log_;
  Waiter& waiter_;
  std::function<void()> before_wait_;
  std::vector<char> bytes_;
  std::size_t begin_ = 0;
  std::size_t ready_ = 0;  ///< The end of the whole lines.
  std::size_t end_ = 0;
  std::string line_end_ = "\n";  ///< Empty for an array, whose rows have ends of their own.
  bool has_begun_ = false;
  std::size_t unpaused_ = 0;  ///< Bytes.
  trace::Feed::Patience patience_left_ = trace::kMoment;
};

}  // namespace vigil::live::log

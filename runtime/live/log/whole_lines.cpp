#include "vigil/live/log/whole_lines.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "vigil/trace/input/signatures.h"
#include "vigil/trace/input/size_limits.h"

namespace vigil::live::log {
namespace {

using Patience = trace::Feed::Patience;

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kLinesPiece = std::size_t{128} << 10;
constexpr std::size_t kBytesBetweenPauses = std::size_t{1} << 20;

/// A JSON array may be all on one line.
bool opens_array(std::string_view start) {
  if (!start.starts_with('[')) return false;
  return start.substr(std::min(start.find_first_not_of(' ', 1), start.size())).starts_with("{\"");
}

}  // namespace

class WholeLines::Tap final : public trace::Feed {
 public:
  explicit Tap(WholeLines& lines) : lines_(lines) {}

  std::size_t read(std::span<char> room) override { return lines_.read(room); }
  bool wait(Patience patience) override { return lines_.wait(patience); }

 private:
  WholeLines& lines_;
};

WholeLines::WholeLines(Log& log, Waiter& waiter, std::string_view start,
                       std::function<void()> before_wait)
    : log_(log),
      waiter_(waiter),
      before_wait_(std::move(before_wait)),
      bytes_(start.begin(), start.end()),
      end_(start.size()) {}

std::unique_ptr<trace::Feed> WholeLines::feed() { return std::make_unique<Tap>(*this); }

std::size_t WholeLines::read(std::span<char> room) {
  while (!fill()) {
    before_wait_();
    log_.wait();
    patience_left_ = trace::kMoment;
  }
  const std::size_t count = std::min(room.size(), ready_ - begin_);
  std::memcpy(room.data(), bytes_.data() + begin_, count);
  begin_ += count;
  return count;
}

/// A file already has all that was written to it, but a pipe may be fed from one. Several stages
/// would each wait for a moment, so they share one. Whoever asks for longer awaits the writer.
bool WholeLines::wait(Patience patience) {
  constexpr Patience kGlance{5};
  if (patience <= trace::kMoment) {
    patience = log_.is_pipe() ? std::min(patience, patience_left_) : Patience{};
  }
  for (; !fill(); patience -= kGlance, patience_left_ -= kGlance) {
    if (patience <= Patience{}) return false;
    waiter_.pause(kGlance);
  }
  return true;
}

/// False if there is no whole line now, and the generation has not ended.
bool WholeLines::fill() {
  while (begin_ == ready_) {
    if (unpaused_ >= kBytesBetweenPauses) {
      unpaused_ = 0;
      waiter_.pause({});
    }
    make_room();
    const std::size_t count = log_.read(std::span(bytes_).subspan(end_, kLinesPiece));
    if (count == 0) {
      const std::optional<Ending> ending = log_.ending();
      if (ending == Ending::LeftBehind || ending == Ending::Final) ready_ = end_;
      return ending.has_value();
    }
    end_ += count;
    unpaused_ += count;
    if (!has_begun_) find_line_end();
    release_lines(has_begun_ ? count : end_);
    has_begun_ = has_begun_ || ready_ != 0;
  }
  return true;
}

void WholeLines::make_room() {
  if (begin_ != 0) std::memmove(bytes_.data(), bytes_.data() + begin_, end_ - begin_);
  end_ -= begin_;
  begin_ = ready_ = 0;
  if (bytes_.size() < end_ + kLinesPiece) bytes_.resize(end_ + 2 * kLinesPiece);
}

void WholeLines::find_line_end() {
  const std::string_view start = held().substr(0, trace::kSampleSize);
  line_end_ = opens_array(start) ? "" : "\n";
  if (const std::optional<std::string> wide = trace::wide_encoding(start)) {
    line_end_.assign(wide->starts_with("UTF-32") ? 4 : 2, '\0');
    (wide->ends_with("LE") ? line_end_.front() : line_end_.back()) = '\n';
  } else if (start.find('\n') == kNowhere &&
             start.find_first_not_of('\r', start.find('\r')) != kNowhere) {
    line_end_ = "\r";
  }
}

/// Only the last `fresh` bytes can end one.
void WholeLines::release_lines(std::size_t fresh) {
  // A row that long is for the reader to refuse.
  if (line_end_.empty() || end_ > trace::kLongestRow) {
    ready_ = end_;
    return;
  }
  const std::size_t width = line_end_.size();
  for (std::size_t at = end_ - end_ % width; at > end_ - fresh; at -= width) {
    if (bytes_[at - width] == line_end_[0] && held().substr(at - width, width) == line_end_) {
      ready_ = at;
      return;
    }
  }
}

}  // namespace vigil::live::log

#include "vigil/trace/input/window.h"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "vigil/trace/input/size_limits.h"

namespace vigil::trace {
namespace {

// Small enough that the text is still in the second-level cache when it is converted.
constexpr std::size_t kFirstCapacity = std::size_t{128} << 10;

}  // namespace

Window::Window(std::unique_ptr<ByteSource> source, const Messenger& messenger)
    : source_(std::move(source)), messenger_(messenger), bytes_(kFirstCapacity + kPadding) {}

bool Window::extend(std::int64_t line) {
  if (ended_) return false;
  if (begin_ != 0) {
    std::memmove(bytes_.data(), bytes_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
  }
  if (end_ >= kLongestRow) {
    messenger_.fail(line, fmt::format("the row is longer than the limit of {} MiB; is a closing "
                                      "quote or a line break missing? It starts {}",
                                      kLongestRow >> 20, excerpt(text())));
  }
  if (end_ + kPadding == bytes_.size()) bytes_.resize(2 * end_ + kPadding);

  std::size_t count = source_->read({bytes_.data() + end_, bytes_.size() - kPadding - end_});
  ended_ = count == 0;
  if (ended_ && line_open_) bytes_[end_ + count++] = '\n';
  end_ += count;
  line_open_ = count != 0 && bytes_[end_ - 1] != '\n';
  std::memset(bytes_.data() + end_, 0, kPadding);
  return count != 0;
}

}  // namespace vigil::trace

#include "vigil/trace/input/window.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "vigil/trace/input/size_limits.h"

namespace vigil::trace {
namespace {

// Small enough that the text is still in the second-level cache when it is converted.
constexpr std::size_t kFirstCapacity = std::size_t{128} << 10;
constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kMargins = kPadding + kCacheLine + kPadding;

}  // namespace

Window::Window(std::unique_ptr<ByteSource> source, const Messenger& messenger)
    : source_(as_feed(std::move(source))),
      messenger_(messenger),
      bytes_(kFirstCapacity + kMargins),
      begin_(kPadding),
      end_(kPadding) {}

std::size_t Window::capacity() const { return bytes_.size() - kMargins; }

std::optional<Verbatim> Window::verbatim() const {
  std::optional<Verbatim> file = ended_ ? std::nullopt : source_->verbatim();
  if (!file || file->offset < text().size()) return std::nullopt;
  // Some stage may have changed the text on its way here.
  file->offset -= text().size();
  std::string original(text().size(), '\0');
  original.resize(file->file->read_at(file->offset, original));
  return original == text() ? file : std::nullopt;
}

void Window::skip(std::size_t count) {
  const std::size_t beyond = count - std::min(count, text().size());
  consume(count - beyond);
  if (beyond == 0) return;
  source_->skip(beyond);
  bytes_read_ += beyond;
  line_open_ = false;
}

bool Window::extend(std::int64_t line) {
  if (ended_) return false;
  const std::size_t size = text().size();
  if (size >= kLongestRow) {
    messenger_.fail(line, fmt::format("the row is longer than the limit of {} MiB, and cannot be "
                                      "skipped; is a closing quote or a line break missing? It "
                                      "starts {}",
                                      kLongestRow >> 20, excerpt(text())));
  }
  try {
    if (!read()) return false;
  } catch (const Damage& damage) {
    has_blamed_damage_ = true;
    messenger_.fail(line + std::ranges::count(text(), '\n'), damage.what());
  }
  // A long row is scanned anew after each call, so it must not grow by a pipe's small pieces.
  if (size >= kFirstCapacity) read_ahead({capacity(), [](std::string_view) { return true; }});
  return true;
}

void Window::read_ahead(Sampling sampling) {
  while (!ended_ && sampling.wants_more(text(), *source_)) {
    try {
      read();
    } catch (const Damage&) {
      return;
    }
  }
}

void Window::blame_damage() {
  if (ended_ || std::exchange(has_blamed_damage_, true)) return;
  try {
    source_->look_for_damage();
  } catch (const Damage& damage) {
    messenger_.fail(Messenger::kNoLine, damage.what());
  }
}

bool Window::read() {
  const std::size_t size = text().size();
  if (size == capacity()) bytes_.resize(2 * size + kMargins);

  // New bytes go to the same place in a cache line that they have in the file. On AMD's Zen 3, the
  // kernel's copy is four times slower if it would move them just a little further along a page.
  const std::size_t begin =
      kPadding +
      (bytes_read_ - size - reinterpret_cast<std::uintptr_t>(bytes_.data())) % kCacheLine;
  if (begin != begin_) std::memmove(bytes_.data() + begin, bytes_.data() + begin_, size);
  begin_ = begin;
  end_ = begin + size;
  std::memset(bytes_.data() + end_, 0, kPadding);  // In case the source throws.

  std::size_t count = source_->read({bytes_.data() + end_, capacity() - size});
  bytes_read_ += count;
  ended_ = count == 0;
  if (ended_ && line_open_) bytes_[end_ + count++] = '\n';
  end_ += count;
  line_open_ = count != 0 && bytes_[end_ - 1] != '\n';
  std::memset(bytes_.data() + end_, 0, kPadding);
  return count != 0;
}

}  // namespace vigil::trace

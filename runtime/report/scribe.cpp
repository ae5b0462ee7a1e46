#include "vigil/report/scribe.h"

#include <fmt/compile.h>

#include <algorithm>

namespace vigil::report {

char* part::put(char* out, std::int64_t number) {
  return fmt::format_to(out, FMT_COMPILE("{}"), number);
}

void Scribe::clear() {
  if (blocks_.empty()) return;
  blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  next_ = blocks_.back().data();
}

void Scribe::add_block(std::size_t room) {
  constexpr std::size_t kLeast = 1024;
  const std::size_t size = std::max(room, blocks_.empty() ? kLeast : 2 * blocks_.back().size());
  next_ = blocks_.emplace_back(size).data();
  end_ = next_ + size;
}

void Page::grow(std::size_t room) { chars_.resize(2 * (size_ + room)); }

}  // namespace vigil::report

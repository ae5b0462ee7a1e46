// Storage for the text and items of one batch, freed all at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "vigil/monitor/value.h"
#include "vigil/trace/input/size_limits.h"

namespace vigil::trace {

/// What it hands out never moves, and is padded (see Note: Padding).
class Arena {
 public:
  char* allocate(std::size_t size) {
    size = (size + alignof(Value) - 1) / alignof(Value) * alignof(Value);
    if (blocks_.empty() || used_ + size + kPadding > blocks_.back().size()) {
      const std::size_t last = blocks_.empty() ? 0 : blocks_.back().size();
      blocks_.emplace_back(std::max(size + kPadding, 2 * last));
      used_ = 0;
    }
    used_ += size;
    return blocks_.back().data() + used_ - size;
  }

  std::string_view copy(std::string_view text) {
    char* const chars = allocate(text.size());
    return {chars, text.copy(chars, text.size())};
  }

  Value* copy(std::span<const Value> values) {
    auto* const items = reinterpret_cast<Value*>(allocate(values.size_bytes()));
    std::uninitialized_copy(values.begin(), values.end(), items);
    return items;
  }

  /// Keeps the largest block for the next batch.
  void clear() {
    if (blocks_.size() > 1) blocks_.erase(blocks_.begin(), blocks_.end() - 1);
    used_ = 0;
  }

 private:
  std::vector<std::vector<char>> blocks_;
  std::size_t used_ = 0;
};

}  // namespace vigil::trace

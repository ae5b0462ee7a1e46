// A set of rows, a bit for each. It uses the heap.
#ifndef VIGIL_MONITOR_ROW_SET_H
#define VIGIL_MONITOR_ROW_SET_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "types.h"

namespace vigil {

class RowSet {
 public:
  /// False if it was there already.
  bool add(RowNumber row) {
    const auto word = static_cast<std::size_t>(row / 64);
    const std::uint64_t bit = std::uint64_t{1} << (row % 64);
    if (word >= words_.size()) words_.resize(2 * word + 1);
    const bool is_new = (words_[word] & bit) == 0;
    words_[word] |= bit;
    return is_new;
  }

  void clear() { words_.clear(); }

  [[nodiscard]] std::size_t heap_bytes() const { return words_.capacity() * sizeof(std::uint64_t); }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_ROW_SET_H

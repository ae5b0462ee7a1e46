// Numbers things in the order in which they are first seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace vigil::mine {

/// Spreads a word's bits. No two words give the same result.
constexpr std::uint64_t scramble(std::uint64_t word) {
  word = (word ^ (word >> 32)) * 0x9e3779b97f4a7c15;
  return word ^ (word >> 29);
}

/// A hash table of words. It is open, since a node for each of a million keys would be too slow.
class WordIndex {
 public:
  /// The word's number, from 0; a new one gets `size()`. Where a word is only the hash of a thing,
  /// `is_it` says whether the thing with some number is the one sought.
  template <class Test>
  std::uint32_t number(std::uint64_t word, Test is_it) {
    if (4 * size_ >= 2 * slots_.size()) grow();
    for (std::size_t at = home(word);; at = (at + 1) & (slots_.size() - 1)) {
      Slot& slot = slots_[at];
      if (slot.number == kFree)
        slot = {word, static_cast<std::uint32_t>(size_++)};
      else if (slot.word != word || !is_it(slot.number))
        continue;
      return slot.number;
    }
  }
  std::uint32_t number(std::uint64_t word) {
    return number(word, [](std::uint32_t) { return true; });
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;
  struct Slot {
    std::uint64_t word = 0;
    std::uint32_t number = kFree;
  };

  [[nodiscard]] std::size_t home(std::uint64_t word) const {
    return (scramble(word) * 0xd6e8feb86659fd93 >> 32) & (slots_.size() - 1);
  }

  void grow() {
    const std::size_t room = slots_.empty() ? 256 : 2 * slots_.size();
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(room))) {
      if (slot.number == kFree) continue;
      std::size_t at = home(slot.word);
      while (slots_[at].number != kFree) at = (at + 1) & (room - 1);
      slots_[at] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace vigil::mine

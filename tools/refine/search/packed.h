// Words that lie close together, kept in fewer bytes. Most of the cost of keeping a trace is in
// touching new memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "vigil/jit/keys/pages.h"

namespace vigil::refine::seek {

/// What it hands out never moves, and is padded (see Note: Padding).
class Store {
 public:
  char* allocate(std::size_t size);

 private:
  std::vector<jit::Pages> pages_;
  std::size_t used_ = 0;
};

class Packed {
 public:
  Packed() = default;
  /// Requires a word.
  Packed(std::span<const std::uint64_t> words, Store& store);

  /// The same for words that never fall, and may well be multiples of one number, as ticks are.
  static Packed of_multiples(std::span<const std::uint64_t> words, Store& store,
                             std::vector<std::uint64_t>& scratch);

  /// Gives the words from `first` on, which it may write into `room`.
  const std::uint64_t* unpack(std::size_t first, std::size_t count, std::uint64_t* room) const;
  [[nodiscard]] std::uint64_t operator[](std::size_t index) const;

 private:
  std::uint64_t base_ = 0;
  std::uint64_t stride_ = 0;  ///< With no width, what each word adds to the one before.
  const char* data_ = nullptr;
  std::uint32_t factor_ = 1;  ///< Of each distance.
  int width_ = 0;             ///< In bytes, of a word's distance from the base.
};

}  // namespace vigil::refine::seek

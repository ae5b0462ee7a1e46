// Sets of rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace vigil::mine::rules {

/// Both sides of an operation must have the same size.
class Bits {
 public:
  explicit Bits(std::size_t rows = 0) : words_((rows + 63) / 64) {}
  /// The rows whose byte lies from `first` to `last`.
  static Bits where(std::span<const std::uint8_t> bytes, unsigned first, unsigned last);

  void set(std::size_t row) { words_[row / 64] |= std::uint64_t{1} << (row % 64); }
  [[nodiscard]] bool has(std::size_t row) const {
    return (words_[row / 64] >> (row % 64) & 1) != 0;
  }
  [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::size_t count_shared(const Bits& other) const;
  [[nodiscard]] bool is_within(const Bits& other) const;
  /// How often a row of this set is followed by one of `other` before another of its own. The two
  /// must share no row.
  [[nodiscard]] std::size_t count_turns_to(const Bits& other) const;

  Bits& operator&=(const Bits& other);
  Bits& operator|=(const Bits& other);
  Bits& operator-=(const Bits& other);

 private:
  std::vector<std::uint64_t> words_;
};

inline Bits operator&(Bits left, const Bits& right) {
  left &= right;
  return left;
}
inline Bits operator-(Bits left, const Bits& right) {
  left -= right;
  return left;
}

}  // namespace vigil::mine::rules

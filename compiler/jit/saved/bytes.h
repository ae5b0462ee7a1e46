// The numbers, texts and values of a saved state. See Note [The saved state].
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/monitor/value.h"

namespace vigil::jit::saved {

/// Makes integers near 0 into small numbers.
constexpr std::uint64_t folded(std::int64_t n) {
  return static_cast<std::uint64_t>(n) << 1 ^ static_cast<std::uint64_t>(n >> 63);
}
constexpr std::int64_t unfolded(std::uint64_t n) {
  return static_cast<std::int64_t>(n >> 1 ^ (0 - (n & 1)));
}

class Writer {
 public:
  void number(std::uint64_t n) {
    char* const start = room(kMostBytes);
    char* next = start;
    for (; n >= 0x80; n >>= 7) *next++ = static_cast<char>(n | 0x80);
    *next++ = static_cast<char>(n);
    size_ += static_cast<std::size_t>(next - start);
  }
  void integer(std::int64_t n) { number(folded(n)); }
  void flag(bool truth) { number(truth ? 1 : 0); }
  void word(std::uint64_t bits);
  void text(std::string_view bytes) {
    number(bytes.size());
    size_ += bytes.copy(room(bytes.size()), bytes.size());
  }
  void value(Value value);

  std::string take() &&;

 private:
  static constexpr std::size_t kMostBytes = 10;

  char* room(std::size_t bytes) {
    if (bytes_.size() - size_ < bytes) bytes_.resize(size_ + size_ / 2 + bytes + 256);
    return bytes_.data() + size_;
  }

  std::string bytes_;
  std::size_t size_ = 0;
};

/// Throws run::BadState.
[[noreturn]] void refuse(const std::string& why);

/// Each member refuses bytes that are too few, or are not what it reads.
class Reader {
 public:
  /// The bytes must outlive it, and the texts that it gives.
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }

  std::uint64_t number();
  std::int64_t integer() { return unfolded(number()); }
  std::size_t below(std::size_t limit);
  bool flag() { return below(2) == 1; }
  /// A number of things that follow, and that each take a byte at least.
  std::size_t count();
  std::uint64_t word();
  std::string_view text() { return take(count()); }
  /// Its items last until `forget_items`.
  Value value() { return value_at(0); }
  void forget_items() { items_.clear(); }

 private:
  std::string_view take(std::size_t size);
  Value value_at(int depth);

  std::string_view rest_;
  std::vector<std::vector<Value>> items_;
};

}  // namespace vigil::jit::saved

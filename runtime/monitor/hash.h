// Hashes of keys. Their high bits are the best.
#ifndef VIGIL_MONITOR_HASH_H
#define VIGIL_MONITOR_HASH_H

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "compare.h"
#include "value.h"

namespace vigil {

class Hash {
 public:
  void add(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15U;
    state_ ^= state_ >> 32;
  }

  void add(std::string_view text) {
    const auto load = [&](auto word, std::size_t at) -> std::uint64_t {
      __builtin_memcpy(&word, text.data() + at, sizeof word);
      return word;
    };
    const std::size_t size = text.size();
    state_ += size;
    // The last load overlaps the one before, which spares a loop over the odd bytes.
    if (size >= 8) {
      for (std::size_t at = 0; at + 8 < size; at += 8) add(load(std::uint64_t{}, at));
      add(load(std::uint64_t{}, size - 8));
    } else if (size >= 4) {
      add(load(std::uint32_t{}, 0) << 32 | load(std::uint32_t{}, size - 4));
    } else if (size > 0) {
      add(load(std::uint8_t{}, 0) << 24 | load(std::uint8_t{}, size / 2) << 16 |
          load(std::uint8_t{}, size - 1) << 8);
    }
  }

  /// Values that are equal by `==` add the same.
  void add_value(Value value) {
    value = detail::whole_as_integer(detail::bool_as_number(value));
    if (value.tag == Tag::Text) return add(value.text());
    std::uint64_t bits = value.has_items() ? value.size : 0;
    if (value.is_number()) __builtin_memcpy(&bits, &value.integer, sizeof bits);
    add(bits);
    if (!value.has_items()) return;
    for (std::uint32_t i = 0; i < value.size; ++i) add_value(value.items[i]);
  }

  [[nodiscard]] std::uint32_t value() const {
    return static_cast<std::uint32_t>(state_ * 0xd6e8feb86659fd93U >> 32);
  }

 private:
  std::uint64_t state_ = 0;
};

inline std::uint32_t hash_of(std::string_view key) {
  Hash hash;
  hash.add(key);
  return hash.value();
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_HASH_H

// The hash of a key's bytes.
#ifndef VIGIL_MONITOR_HASH_H
#define VIGIL_MONITOR_HASH_H

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace vigil {

/// Its high bits are the best.
inline std::uint32_t hash_of(std::string_view key) {
  std::uint64_t hash = key.size();
  const auto mix = [&](std::uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 32;
  };
  const auto load = [&](auto word, std::size_t at) -> std::uint64_t {
    __builtin_memcpy(&word, key.data() + at, sizeof word);
    return word;
  };
  const std::size_t size = key.size();
  // The last load overlaps the one before, which spares a loop over the odd bytes.
  if (size >= 8) {
    for (std::size_t at = 0; at + 8 < size; at += 8) mix(load(std::uint64_t{}, at));
    mix(load(std::uint64_t{}, size - 8));
  } else if (size >= 4) {
    mix(load(std::uint32_t{}, 0) << 32 | load(std::uint32_t{}, size - 4));
  } else if (size > 0) {
    mix(load(std::uint8_t{}, 0) << 24 | load(std::uint8_t{}, size / 2) << 16 |
        load(std::uint8_t{}, size - 1) << 8);
  }
  return static_cast<std::uint32_t>(hash * 0xd6e8feb86659fd93U >> 32);
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_HASH_H

// Rows as short strings of bytes, for as long as they wait for their turn. Checkpoints store
// them, so a change here needs a migration.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "vigil/trace/batch.h"
#include "vigil/trace/fields/arena.h"

namespace vigil::trace {

static_assert(std::endian::native == std::endian::little);

/// Note [Packed numbers]. A number is a byte with its length and a tag, and then its bytes without
/// the leading zeros. Whole words are stored and loaded, so that no branch depends on the length;
/// a buffer must have this much room wherever a number starts.
inline constexpr std::size_t kRoomForNumber = 9;

inline std::size_t packed_size(std::uint64_t number) {
  return 1 + (static_cast<std::size_t>(std::bit_width(number)) + 7) / 8;
}

inline char* pack_number(char* out, std::uint64_t number, Tag tag = {}) {
  const std::size_t size = packed_size(number);
  out[0] = static_cast<char>((size - 1) << 3 | static_cast<std::size_t>(tag));
  std::memcpy(out + 1, &number, sizeof number);
  return out + size;
}

inline std::uint64_t unpack_number(const char*& in) {
  const unsigned length = static_cast<unsigned char>(in[0]) >> 3;
  std::uint64_t word = 0;
  std::memcpy(&word, in + 1, sizeof word);
  in += 1 + length;
  // Two shifts, since one of 64 bits is undefined.
  return word & ((std::uint64_t{1} << 4 * length << 4 * length) - 1);
}

/// Makes numbers that are just below zero short.
inline std::uint64_t zigzag(std::int64_t number) {
  return static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
}
inline std::int64_t unzigzag(std::uint64_t bits) {
  return static_cast<std::int64_t>(bits >> 1 ^ -(bits & 1));
}

std::size_t room_for_items(Value value);
char* pack_items(char* out, Value value);
const Value* unpack_items(const char*& in, std::uint32_t count, Arena& arena);

/// Enough for `pack_value`.
inline std::size_t room_for(Value value) {
  if (value.has_items()) return kRoomForNumber + room_for_items(value);
  return kRoomForNumber + (value.tag == Tag::Text ? value.size : 0);
}

inline char* pack_value(char* out, Value value) {
  if (value.tag < Tag::Text) {
    return pack_number(out, value.is_number() ? zigzag(value.integer) : 0, value.tag);
  }
  out = pack_number(out, value.size, value.tag);
  if (value.has_items()) return pack_items(out, value);
  return out + value.text().copy(out, value.size);
}

/// Its text and items are copied to the arena.
inline Value unpack_value(const char*& in, Arena& arena) {
  Value value;
  value.tag = static_cast<Tag>(in[0] & 7);
  const std::uint64_t number = unpack_number(in);
  if (value.tag < Tag::Text) {
    value.integer = unzigzag(number);
    return value;
  }
  value.size = static_cast<std::uint32_t>(number);
  if (value.has_items()) {
    value.items = unpack_items(in, value.size, arena);
  } else {
    value.chars = arena.copy(std::string_view(in, value.size)).data();
    in += value.size;
  }
  return value;
}

}  // namespace vigil::trace

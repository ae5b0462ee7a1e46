// Reads digits eight at a time. All text here must be padded (see Note: Padding).
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace vigil::trace {

static_assert(std::endian::native == std::endian::little, "words hold their first byte lowest");

inline constexpr std::array<std::uint64_t, 20> kPowersOfTen = [] {
  std::array<std::uint64_t, 20> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr std::uint64_t each_byte(std::uint8_t byte) { return 0x0101010101010101U * byte; }

template <class Word = std::uint64_t>
Word load_word(const char* chars) {
  Word word = 0;
  std::memcpy(&word, chars, sizeof word);
  return word;
}

/// The word that `load_word` gives for a short literal followed by zeros.
consteval std::uint64_t word_of(const char* text) {
  std::uint64_t word = 0;
  for (int i = 0; text[i] != 0; ++i)
    word |= std::uint64_t{static_cast<std::uint8_t>(text[i])} << (8 * i);
  return word;
}

/// The top bit of the word's first byte that is `byte`, and maybe of some after it.
constexpr std::uint64_t bytes_equal(std::uint64_t word, char byte) {
  const std::uint64_t others = word ^ each_byte(static_cast<std::uint8_t>(byte));
  return (others - each_byte(1)) & ~others & each_byte(0x80);
}

/// The last `count` bytes of the result are the characters less '0'; zeros lead them. Requires a
/// count from 1 to 8.
inline std::uint64_t load_digits(const char* chars, std::size_t count) {
  return (load_word(chars) ^ each_byte('0')) << (64 - 8 * count);
}

/// Zero if every byte is below ten. Otherwise its lowest bit is the top bit of the first that
/// isn't.
constexpr std::uint64_t non_digits(std::uint64_t digits) {
  return (digits | (digits + each_byte(0x80 - 10))) & each_byte(0x80);
}

/// Joins neighbours into pairs, then fours, then all eight.
constexpr std::uint64_t value_of_digits(std::uint64_t digits) {
  digits = ((digits * (1 + (10 << 8))) >> 8) & 0x00ff00ff00ff00ffU;
  digits = ((digits * (1 + (100 << 16))) >> 16) & 0x0000ffff0000ffffU;
  return (digits * (1 + (std::uint64_t{10'000} << 32))) >> 32;
}

/// Reads 1 to 19 digits. Gives false for any other text.
[[gnu::always_inline]] inline bool read_digits(const char* chars, std::size_t count,
                                               std::uint64_t& value) {
  if (count - 1 < 8) {
    const std::uint64_t digits = load_digits(chars, count);
    value = value_of_digits(digits);
    return non_digits(digits) == 0;
  }
  if (count - 1 >= 19) return false;
  const std::uint64_t low = load_digits(chars + count - 8, 8);
  if (count <= 16) {
    const std::uint64_t high = load_digits(chars, count - 8);
    value = value_of_digits(high) * kPowersOfTen[8] + value_of_digits(low);
    return (non_digits(high) | non_digits(low)) == 0;
  }
  const std::uint64_t high = load_digits(chars, count - 16);
  const std::uint64_t middle = load_digits(chars + count - 16, 8);
  value = value_of_digits(high) * kPowersOfTen[16] + value_of_digits(middle) * kPowersOfTen[8] +
          value_of_digits(low);
  return (non_digits(high) | non_digits(middle) | non_digits(low)) == 0;
}

/// How many digits the text starts with, up to `most`.
inline std::size_t count_digits(const char* chars, std::size_t most) {
  for (std::size_t count = 0; count < most; count += 8) {
    if (const std::uint64_t others = non_digits(load_digits(chars + count, 8)); others != 0) {
      count += std::countr_zero(others) / 8;
      return count < most ? count : most;
    }
  }
  return most;
}

/// Reads a fraction's digits as billionths, rounding at the tenth. Requires at least one digit.
inline std::uint64_t billionths_of(const char* digits, std::size_t count) {
  std::uint64_t value = 0;
  read_digits(digits, count < 9 ? count : 9, value);
  return count <= 9 ? value * kPowersOfTen[9 - count] : value + (digits[9] >= '5' ? 1 : 0);
}

}  // namespace vigil::trace

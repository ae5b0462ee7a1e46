// Short cuts for one cell. Each gives what `convert` would, or declines; and avoids branching on
// what varies from row to row in ordinary data: a number's length, or which Boolean it is.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "vigil/trace/fields/cells.h"
#include "vigil/trace/fields/columns.h"
#include "vigil/trace/fields/digits.h"

namespace vigil::trace::short_cuts {

using Writer = ColumnStore::Writer;

inline constexpr std::array<double, 19> kScales = [] {
  std::array<double, 19> scales{};
  for (std::size_t i = 0; i < scales.size(); ++i) scales[i] = static_cast<double>(kPowersOfTen[i]);
  return scales;
}();

/// `[-]digits[.digits]`, worth `digits / 10^decimals`.
struct PlainNumber {
  std::uint64_t digits = 0;
  std::size_t decimals = 0;
  bool negative = false;

  [[nodiscard]] std::int64_t integer() const {
    return static_cast<std::int64_t>(negative ? -digits : digits);
  }
  /// Both operands are exact, so the quotient is correctly rounded (Clinger, 1990).
  [[nodiscard]] double real() const {
    const double size = static_cast<double>(static_cast<std::int64_t>(digits)) / kScales[decimals];
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | std::uint64_t{negative}
                                                                          << 63);
  }
};

inline constexpr std::uint64_t kExactInDouble = std::uint64_t{1} << 53;

/// Takes up to 18 digits, or 15 if there is a point, which a double holds exactly.
[[gnu::always_inline]] inline bool read_plain_number(const Cell& cell, PlainNumber& number) {
  number.negative = cell.chars[0] == '-';
  const char* const chars = cell.chars + (number.negative ? 1 : 0);
  const std::size_t size = std::size_t{cell.size} - (number.negative ? 1 : 0);
  if (size - 1 < 8) [[likely]] {
    std::uint64_t digits = load_digits(chars, size);
    if (const std::uint64_t others = non_digits(digits); others != 0) {
      const int shift = std::countr_zero(others) - 7;
      if (shift == 56 || ((digits >> shift) & 0xff) != ('.' ^ '0')) return false;
      const std::uint64_t whole_part = (std::uint64_t{1} << shift) - 1;
      digits = ((digits & whole_part) << 8) | (digits & (~whole_part << 8));
      if (non_digits(digits) != 0) return false;
      number.decimals = 7 - shift / 8;
    }
    number.digits = value_of_digits(digits);
    return true;
  }
  if (size > 18) return false;
  const std::size_t whole = count_digits(chars, size);
  if (size == 0 || (whole != size && size > 16) ||
      (whole != 0 && !read_digits(chars, whole, number.digits)))
    return false;
  if (whole == size) return true;
  number.decimals = size - whole - 1;
  std::uint64_t fraction = 0;
  if (chars[whole] != '.' || !read_digits(chars + whole + 1, number.decimals, fraction))
    return false;
  number.digits = number.digits * kPowersOfTen[number.decimals] + fraction;
  return true;
}

inline void put_int(Writer out, std::size_t row, std::int64_t integer) {
  out.tags[row] = Tag::Int;
  out.payloads[row] = static_cast<std::uint64_t>(integer);
}

inline void put_float(Writer out, std::size_t row, double real) {
  out.tags[row] = Tag::Float;
  out.payloads[row] = std::bit_cast<std::uint64_t>(real);
}

/// `[-]digits.` and whatever may follow that in a finite number.
bool put_long_float(Cell cell, Writer out, std::size_t row);

[[gnu::always_inline]] inline bool put_number(const Cell& cell, Writer out, std::size_t row) {
  PlainNumber number;
  if (!read_plain_number(cell, number)) return put_long_float(cell, out, row);
  if (number.decimals == 0) {
    put_int(out, row, number.integer());
  } else {
    put_float(out, row, number.real());
  }
  return true;
}

/// `0`, `1`, and `true` and `false` in any case. The length alone says which to expect.
[[gnu::always_inline]] inline bool put_bool(const Cell& cell, Writer out, std::size_t row) {
  struct Spelling {
    std::uint64_t care = 0;
    std::uint64_t word = 1;
  };
  static constexpr std::array<Spelling, 6> kByLength{
      {{}, {0xfe, '0'}, {}, {}, {0xdfdfdfdf, word_of("TRUE")}, {0xdfdfdfdfdf, word_of("FALSE")}}};
  if (cell.size >= kByLength.size()) return false;
  const std::uint64_t word = load_word(cell.chars);
  if ((word & kByLength[cell.size].care) != kByLength[cell.size].word) return false;
  // Of the four first characters, `1` and `t` have bit 4 set and bit 0 or 2; `0` and `f` do not.
  const unsigned truth = (word >> 4) & (word | word >> 2) & 1;
  out.tags[row] = static_cast<Tag>(static_cast<unsigned>(Tag::False) + truth);
  return true;
}

/// Whether a cell that is not empty is ASCII with no space at either end.
[[gnu::always_inline]] inline bool is_plain_text(const Cell& cell) {
  if (cell.chars[0] <= ' ' || cell.chars[cell.size - 1] <= ' ') return false;
  // The bytes after the text are tested too, which can only cause a needless refusal.
  std::uint64_t bits = load_word(cell.chars) | load_word(cell.chars + 8);
  for (const char* at = cell.chars + 16; at < cell.chars + cell.size; at += 32) {
    bits |= load_word(at) | load_word(at + 8) | load_word(at + 16) | load_word(at + 24);
  }
  return (bits & each_byte(0x80)) == 0;
}

/// Whether it is UTF-8 with no space at either end.
bool is_trimmed_text(Cell cell);

[[gnu::always_inline]] inline bool put_text(const Cell& cell, Writer out, std::size_t row) {
  if (cell.kind != Cell::Kind::String && (cell.size == 0 || cell.kind == Cell::Kind::Compound ||
                                          !(is_plain_text(cell) || is_trimmed_text(cell)))) {
    return false;
  }
  out.set(row, cell.text());
  return true;
}

/// Whether its start shows that it is neither a number nor a Boolean: a letter, or as in `007`.
[[gnu::always_inline]] inline bool starts_as_word(const Cell& cell) {
  const char first = static_cast<char>(cell.chars[0] | 0x20);
  if (first == 't') return cell.size != 4;
  if (first == 'f') return cell.size != 5;
  const bool is_code = (load_word(cell.chars) & 0xf0ff) == word_of("00") && cell.size > 1;
  return (is_code || (first >= 'a' && first <= 'z')) && cell.kind != Cell::Kind::Literal;
}

/// Whether it has a letter that no finite number has.
bool has_letter(Cell cell);

/// For a field of no known kind.
[[gnu::always_inline]] inline bool put_scalar(const Cell& cell, Writer out, std::size_t row) {
  if (starts_as_word(cell)) return put_text(cell, out, row);
  return put_number(cell, out, row) || put_bool(cell, out, row) ||
         (has_letter(cell) && put_text(cell, out, row));
}

}  // namespace vigil::trace::short_cuts

// The sum of a window, which does not drift however many values have passed through it.
#ifndef VIGIL_MONITOR_EXACT_SUM_H
#define VIGIL_MONITOR_EXACT_SUM_H

#include <cstdint>

#include "value.h"

namespace vigil {

/// Its bytes depend only on the numbers that are in it, and are all zero when it is empty.
///
/// Note [A long accumulator]. Every double is a multiple of 2^-1074 below 2^1024, so a fixed-point
/// number of 34 words holds the sum of 2^63 of them without rounding. Only the words from `begin_`
/// up to `end_` are in use, as a two's complement number with no word to spare, and the rest are 0.
/// Numbers of like magnitude so touch two or three words.
struct ExactSum {
  /// Requires a number.
  void add(Value number) { change(number, 1); }
  /// Requires a number that was added.
  void remove(Value number) { change(number, -1); }

  /// Rounded once. An Int if all the numbers are and it fits; missing if both infinities are in.
  [[nodiscard]] Value sum() const {
    if (is_one_integer()) return static_cast<std::int64_t>(words_[kUnits]);
    return rounded();
  }

  [[nodiscard]] Value average() const {
    if (count_ == 0) return {};
    const double total = is_one_integer()
                             ? static_cast<double>(static_cast<std::int64_t>(words_[kUnits]))
                             : rounded();
    return total / static_cast<double>(count_);
  }

  template <class Visit>
  void parts(Visit& visit) {
    visit(count_, floats_, infinities_[0], infinities_[1], begin_, end_);
    for (Word& word : words_) visit(word);
    // A forged state must not lead outside the words.
    if (begin_ > end_ || end_ > kWords) begin_ = end_ = 0;
  }

 private:
  using Word = std::uint64_t;
  static constexpr unsigned kWords = 34;
  static constexpr unsigned kUnits = 17;                ///< The word whose lowest bit is worth 1.
  static constexpr int kLeastBit = 64 * kUnits - 1074;  ///< Where the least double falls.
  static constexpr unsigned kFractionBits = 52;
  static constexpr Word kHiddenBit = Word{1} << kFractionBits;
  static constexpr int kInfiniteExponent = 0x7FF;

  /// The word that would stand above this one in a two's complement number.
  static constexpr Word sign_of(Word word) { return Word{0} - (word >> 63); }

  [[nodiscard]] bool is_one_integer() const { return floats_ == 0 && end_ <= kUnits + 1; }

  void change(Value number, int by) {
    count_ += by;
    if (number.tag == Tag::Int) return change_by_integer(number.integer, by);
    change_by_float(number.real, by);
  }

  void change_by_float(double number, int by) {
    floats_ += by;
    Word bits = 0;
    __builtin_memcpy(&bits, &number, sizeof bits);
    const auto exponent = static_cast<int>(bits >> kFractionBits & kInfiniteExponent);
    const bool negative = bits >> 63 != 0;
    if (exponent == kInfiniteExponent) {
      infinities_[negative ? 1 : 0] += by;
      return;
    }
    const Word significand = (bits & (kHiddenBit - 1)) | (exponent > 0 ? kHiddenBit : 0);
    const auto place = static_cast<unsigned>(kLeastBit + (exponent > 0 ? exponent - 1 : 0));
    const bool subtract = negative != (by < 0);
    if (!accumulate_nearby(significand, place, subtract)) accumulate(significand, place, subtract);
  }

  void change_by_integer(std::int64_t number, int by) {
    const auto before = static_cast<std::int64_t>(words_[kUnits]);
    std::int64_t after = 0;
    if (is_one_integer() && !(by > 0 ? __builtin_add_overflow(before, number, &after)
                                     : __builtin_sub_overflow(before, number, &after))) {
      words_[kUnits] = static_cast<Word>(after);
      begin_ = after == 0 ? 0 : kUnits;
      end_ = after == 0 ? 0 : kUnits + 1;
      return;
    }
    const auto bits = static_cast<Word>(number);
    accumulate(number < 0 ? Word{0} - bits : bits, 64 * kUnits, (number < 0) != (by < 0));
  }

  /// Does what `accumulate` does, if the sum lies in the same two words as the significand and
  /// stays there. So it is for floats from about 10^-3 to 10^15.
  bool accumulate_nearby(Word significand, unsigned place, bool subtract) {
    const unsigned first = place / 64;
    if (begin_ < first || end_ != first + 2) return false;
    const Word flip = Word{0} - Word{subtract};
    const Word term = (significand ^ flip) - flip;
    const auto high_term = static_cast<std::int64_t>(term) >> 1 >> (63 - place % 64);
    Word low = 0;
    const bool carry = __builtin_add_overflow(words_[first], term << place % 64, &low);
    std::int64_t high = 0;
    if (__builtin_add_overflow(static_cast<std::int64_t>(words_[first + 1]), high_term + carry,
                               &high) ||
        static_cast<Word>(high) == sign_of(low)) {
      return false;
    }
    words_[first] = low;
    words_[first + 1] = static_cast<Word>(high);
    begin_ = low == 0 ? first + 1 : first;
    return true;
  }

  /// Adds or subtracts `magnitude`, shifted left by `place` bits. Out of line, so that the short
  /// ways are not.
  [[gnu::noinline]] void accumulate(Word magnitude, unsigned place, bool subtract) {
    if (magnitude == 0) return;
    const unsigned first = place / 64;
    const bool was_zero = begin_ == end_;
    unsigned begin = was_zero || first < begin_ ? first : begin_;
    unsigned end = was_zero ? first : end_;

    // Makes room for both words of the term and for a carry.
    const Word sign = was_zero ? 0 : sign_of(words_[end - 1]);
    const unsigned room = end > first + 1 ? end + 1 : first + 2;
    for (; end < room && end < kWords; ++end) words_[end] = sign;

    // To subtract, adds the complement and 1.
    const Word flip = subtract ? ~Word{0} : 0;
    Word term = magnitude << place % 64;
    Word next_term = magnitude >> 1 >> (63 - place % 64);
    bool carry = subtract;
    for (unsigned i = first; i < end; ++i) {
      Word total = 0;
      const bool overflow = __builtin_add_overflow(words_[i], term ^ flip, &total);
      carry = __builtin_add_overflow(total, Word{carry}, &words_[i]) || overflow;
      term = next_term;
      next_term = 0;
    }

    while (begin < end && words_[begin] == 0) ++begin;
    while (end > begin + 1 && words_[end - 1] == sign_of(words_[end - 2])) words_[--end] = 0;
    begin_ = begin == end ? 0 : begin;
    end_ = begin == end ? 0 : end;
  }

  [[nodiscard]] double rounded() const {
    if (infinities_[0] != 0) return infinities_[1] != 0 ? __builtin_nan("") : __builtin_inf();
    if (infinities_[1] != 0) return -__builtin_inf();
    if (begin_ == end_) return 0;

    const Word sign = sign_of(words_[end_ - 1]);
    // The lowest word is not 0, so negating it carries nothing into the others.
    const auto magnitude = [&](unsigned i) {
      return (words_[i] ^ sign) - (i == begin_ ? sign : 0);
    };
    unsigned top = end_ - 1;
    if (top > begin_ && magnitude(top) == 0) --top;
    const Word high = magnitude(top);
    const Word low = top > begin_ ? magnitude(top - 1) : 0;
    const int zeros = __builtin_clzll(high | 1);
    const Word leading = high << zeros | low >> 1 >> (63 - zeros);
    const bool inexact = low << zeros != 0 || top > begin_ + 1;

    const int lowest_kept = static_cast<int>(64 * top + 63 - kFractionBits) - zeros;
    const Word bits = pack(leading | Word{inexact}, lowest_kept - kLeastBit + 1) | sign << 63;
    double result = 0;
    __builtin_memcpy(&result, &bits, sizeof result);
    return result;
  }

  /// The nearest double, ties to even, given the 64 leading bits and the biased exponent.
  static constexpr Word pack(Word leading, int exponent) {
    constexpr int kDropped = 63 - kFractionBits;
    constexpr Word kHalf = Word{1} << (kDropped - 1);
    if (exponent >= kInfiniteExponent) return Word{kInfiniteExponent} << kFractionBits;
    if (exponent < 1) return leading >> kDropped >> ((1 - exponent) & 63);  // Subnormals are exact.
    const Word significand = leading >> kDropped;
    const bool up = (leading & (2 * kHalf - 1)) + (significand & 1) > kHalf;
    // The hidden bit, and any carry from rounding, add to the exponent.
    return (static_cast<Word>(exponent - 1) << kFractionBits) + significand + Word{up};
  }

  std::int64_t count_ = 0;
  std::int64_t floats_ = 0;
  std::int64_t infinities_[2] = {};  ///< Positive, then negative.
  std::uint32_t begin_ = 0;
  std::uint32_t end_ = 0;
  Word words_[kWords] = {};
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_EXACT_SUM_H

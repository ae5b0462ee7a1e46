// Checks JSON strings and numbers with vectors. Highway includes it once for each target.
//
// Each function gives the end of its token, or null if it cannot vouch for it. None tests bounds:
// see Note: Padding.
#if defined(VIGIL_TRACE_JSON_SCALARS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_SCALARS_INL_H
#undef VIGIL_TRACE_JSON_SCALARS_INL_H
#else
#define VIGIL_TRACE_JSON_SCALARS_INL_H
#endif

#include <array>
#include <bit>

#include "vigil/trace/byte_masks-inl.h"
#include "vigil/trace/json/escapes-inl.h"
#include "vigil/trace/json/tokens.h"
#include "vigil/trace/utf8.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

/// Checks a `\u` escape that may be half of a pair; `at` is at its `u`. `low_due` is where the last
/// pair's second half is.
HWY_INLINE bool is_paired_if_surrogate(const char* at, const char*& low_due) {
  const std::int32_t unit = read_hex4(at + 1);
  if (is_low_surrogate(unit)) return at == low_due;
  if (!is_high_surrogate(unit)) return true;
  low_due = at + 6;
  return at[5] == '\\' && at[6] == 'u' && is_low_surrogate(read_hex4(at + 7));
}

/// Vouches for UTF-8 sequences of two and three bytes, but for those whose second byte is
/// restricted. Any other text is left to the library, a call to which costs more than a short
/// string.
class Utf8Check {
 public:
  /// Not zero if the next block must be added, even if it is ASCII.
  [[nodiscard]] std::uint64_t due() const { return due_; }

  /// `inside` has the bytes of the string in this block, and its closing quote.
  HWY_INLINE void add(const Bytes<64>& bytes, std::uint64_t non_ascii, std::uint64_t inside) {
    const std::uint64_t followers = bytes.below('\xc0');
    const std::uint64_t of_two = ~bytes.outside('\xc2', '\xdf');
    const std::uint64_t of_three = ~(bytes.outside('\xe1', '\xef') | bytes.any_of('\xed'));
    const std::uint64_t leaders = of_two | of_three;
    doubts_ |= inside & (followers ^ (leaders << 1 | of_three << 2 | due_));
    doubts_ |= inside & non_ascii & ~(followers | leaders);
    due_ = leaders >> 63 | of_three >> 62;
  }

  [[nodiscard]] HWY_INLINE bool passes(std::string_view text) const {
    return doubts_ == 0 || is_utf8(text);
  }

 private:
  std::uint64_t due_ = 0;
  std::uint64_t doubts_ = 0;
};

struct StringEnd {
  const char* quote = nullptr;
  bool has_escapes = false;
};

inline HWY_NOINLINE StringEnd end_of_any_string(const char* begin) {
  // By where a `u` is in a block's last four bytes.
  static constexpr std::array<std::uint8_t, 16> kDigitsDue{0,  1,  3,  3,  7,  7,  7,  7,
                                                           15, 15, 15, 15, 15, 15, 15, 15};
  std::uint64_t all_escapes = 0;
  Utf8Check utf8;
  std::uint64_t carry = 0;
  std::uint64_t digits_due = 0;  // Of a `\u` at the end of the previous block.
  const char* low_due = nullptr;
  for (const char* at = begin;; at += 64) {
    const Bytes<64> bytes(at);
    const ProseBlock block(at);
    const std::uint64_t starts = escape_starts(block.backslashes & ~carry);
    const std::uint64_t escaped = starts << 1 | carry;
    const std::uint64_t closers = bytes.any_of('"') & ~escaped;
    const std::uint64_t inside = before_first(closers);
    const std::uint64_t not_plain = bytes.below(' ') & inside;
    if (HWY_UNLIKELY((not_plain | utf8.due()) != 0)) {
      const std::uint64_t non_ascii = bytes.below(0);
      if ((not_plain & ~non_ascii) != 0) return {};
      utf8.add(bytes, non_ascii, inside << 1 | 1);
    }

    // Which blocks have escapes cannot be predicted, so all are checked.
    const std::uint64_t letters = escaped & inside & ~block.letters;
    const std::uint64_t us = letters & bytes.any_of('u');
    const std::uint64_t pairs = us | us << 1;
    const std::uint64_t not_digits = bytes.outside('0', '9');
    const std::uint64_t not_hex = not_digits & bytes.outside('a', 'f', 0x20);
    if (((pairs << 1 | pairs << 3 | digits_due) & not_hex) != 0) return {};
    digits_due = kDigitsDue[us >> 60];
    if (const std::uint64_t rare = letters & ~us; HWY_UNLIKELY(rare != 0)) {
      if ((rare & ~bytes.any_of('b')) != 0) return {};
    }
    // A surrogate starts with a letter, as few other escapes do.
    std::uint64_t ds = us & (not_digits >> 1 | std::uint64_t{1} << 63);
    for (; HWY_UNLIKELY(ds != 0); ds &= ds - 1) {
      if (!is_paired_if_surrogate(at + std::countr_zero(ds), low_due)) return {};
    }
    carry = starts >> 63;
    all_escapes |= starts & inside;
    if (closers != 0) {
      const char* const quote = at + std::countr_zero(closers);
      if (!utf8.passes({begin, quote})) return {};
      return {quote, all_escapes != 0};
    }
  }
}

/// `begin` is just past the opening quote.
HWY_INLINE StringEnd end_of_string(const char* begin) {
  for (const char* at = begin;; at += 32) {
    const Bytes<32> bytes(at);
    const std::uint64_t stops = bytes.any_of('"', '\\') | bytes.below(' ');
    if (stops == 0) continue;
    const char* const stop = at + std::countr_zero(stops);
    return HWY_LIKELY(*stop == '"') ? StringEnd{stop} : end_of_any_string(begin);
  }
}

/// The next value cannot be read until this one's size is known, so the way from the load to the
/// size is kept short, and the checks branch off it.
HWY_INLINE const char* end_of_plain_number(const char* begin) {
  constexpr std::size_t kWidth = 16;
  if (HWY_UNLIKELY(*begin < '0')) {
    if (*begin != '-') return nullptr;
    if (*++begin == '-') return nullptr;
  }
  const std::uint64_t others = Bytes<kWidth>(begin).outside('0', '9') | ~std::uint64_t{0} << kWidth;
  std::size_t size = std::countr_zero(others);
  if (HWY_UNLIKELY(size - 1 >= (*begin == '0' ? 1 : kWidth - 1))) return end_of_number(begin);
  if (begin[size] == '.') {
    const std::size_t point = size;
    size = std::countr_zero((others & (others - 1)) | std::uint64_t{1} << kWidth);
    if (HWY_UNLIKELY(size == point + 1)) return end_of_number(begin);
    if (size == kWidth) size += count_digits(begin + kWidth, SIZE_MAX);
  }
  return HWY_UNLIKELY((begin[size] | 0x20) == 'e') ? end_of_number(begin) : begin + size;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

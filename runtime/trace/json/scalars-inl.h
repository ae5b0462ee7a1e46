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

#include <bit>

#include "vigil/trace/byte_masks-inl.h"
#include "vigil/trace/json/tokens.h"
#include "vigil/trace/utf8.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

/// Of a mask of backslashes, those that start an escape: the first, third and so on of each run.
HWY_INLINE std::uint64_t escape_starts(std::uint64_t backslashes) {
  constexpr std::uint64_t kOddPlaces = 0xaaaaaaaaaaaaaaaaU;
  const std::uint64_t run_starts = backslashes & ~(backslashes << 1);
  // Adding a run's first bit carries through the run, and clears it.
  const std::uint64_t odd_runs = backslashes & ~(backslashes + (run_starts & kOddPlaces));
  return (odd_runs & kOddPlaces) | (backslashes & ~odd_runs & ~kOddPlaces);
}

/// Checks the `\u` escape whose `u` is at `at`. `low_due` is where the last pair's second half is.
HWY_INLINE bool is_unicode_escape(const char* at, const char*& low_due) {
  if (*at != 'u') return false;
  const std::int32_t unit = read_hex4(at + 1);
  if (is_low_surrogate(unit)) return at == low_due;
  if (!is_high_surrogate(unit)) return unit >= 0;
  low_due = at + 6;
  return at[5] == '\\' && at[6] == 'u' && is_low_surrogate(read_hex4(at + 7));
}

struct StringEnd {
  const char* quote = nullptr;
  bool has_escapes = false;
};

inline HWY_NOINLINE StringEnd end_of_any_string(const char* begin) {
  std::uint64_t all_escapes = 0;
  std::uint64_t all_non_ascii = 0;
  std::uint64_t carry = 0;
  const char* low_due = nullptr;
  for (const char* at = begin;; at += 64) {
    const Bytes<64> bytes(at);
    const std::uint64_t starts = escape_starts(bytes.any_of('\\') & ~carry);
    const std::uint64_t escaped = starts << 1 | carry;
    const std::uint64_t closers = bytes.any_of('"') & ~escaped;
    const std::uint64_t inside = before_first(closers);
    const std::uint64_t non_ascii = bytes.below(0);
    if ((bytes.below(' ') & ~non_ascii & inside) != 0) return {};

    std::uint64_t others =
        escaped & inside & ~bytes.any_of('"', '\\', '/', 'b', 'f', 'n', 'r', 't');
    for (; others != 0; others &= others - 1) {
      if (!is_unicode_escape(at + std::countr_zero(others), low_due)) return {};
    }
    carry = starts >> 63;
    all_escapes |= starts & inside;
    all_non_ascii |= non_ascii & inside;
    if (closers != 0) {
      const char* const quote = at + std::countr_zero(closers);
      if (all_non_ascii != 0 && !is_utf8({begin, quote})) return {};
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

HWY_INLINE const char* end_of_plain_number(const char* begin) {
  const Bytes<32> bytes(begin);
  const std::uint64_t minus = *begin == '-' ? 1 : 0;
  // The bits past the vector are set, so there is always a first and a second.
  std::uint64_t others = (bytes.below('0') | ~bytes.below('9' + 1)) & ~minus;
  std::size_t size = std::countr_zero(others);
  if (HWY_UNLIKELY((size == minus) | ((begin[minus] == '0') & (size > minus + 1)))) return nullptr;
  if (begin[size] == '.') {
    const std::size_t point = size;
    size = std::countr_zero(others & (others - 1));
    if (HWY_UNLIKELY(size == point + 1)) return end_of_number(begin);
  }
  if (HWY_UNLIKELY(size >= 32 || (begin[size] | 0x20) == 'e')) return end_of_number(begin);
  return begin + size;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

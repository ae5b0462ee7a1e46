// Finds and undoes the escapes in JSON strings. Highway includes it once for each target.
#if defined(VIGIL_TRACE_JSON_ESCAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_ESCAPES_INL_H
#undef VIGIL_TRACE_JSON_ESCAPES_INL_H
#else
#define VIGIL_TRACE_JSON_ESCAPES_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "vigil/trace/byte_masks-inl.h"
#include "vigil/trace/fields/arena.h"
#include "vigil/trace/json/tokens.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

inline constexpr std::uint64_t kOddPlaces = 0xaaaaaaaaaaaaaaaaU;

template <class Lanes>
HWY_INLINE std::uint64_t mask_bits(Lanes lanes, hn::Mask<Lanes> mask) {
  std::uint64_t word = 0;
  hn::StoreMaskBits(lanes, mask, reinterpret_cast<std::uint8_t*>(&word));
  return word;
}

/// Of a mask of backslashes, those that start an escape: the first, third and so on of each run.
HWY_INLINE std::uint64_t escape_starts(std::uint64_t backslashes) {
  // In a run that starts on an even place, the first bit borrows through the rest and sets them
  // all. In one that starts on an odd place nothing borrows, and all are cleared.
  const std::uint64_t even_runs = (backslashes << 1 | kOddPlaces) - backslashes;
  return (even_runs ^ kOddPlaces) & backslashes;
}

/// The same for a mask in each lane.
template <class Lanes>
HWY_INLINE hn::Vec<Lanes> escape_starts(Lanes lanes, hn::Vec<Lanes> backslashes) {
  const auto odd = hn::Set(lanes, kOddPlaces);
  const auto even_runs = hn::Sub(hn::Or(hn::ShiftLeft<1>(backslashes), odd), backslashes);
  return hn::And(hn::Xor(even_runs, odd), backslashes);
}

/// What matters in 64 bytes of a string.
struct ProseBlock {
  explicit ProseBlock(const char* at);

  std::uint64_t backslashes = 0;
  std::uint64_t stops = 0;    ///< Quotes, controls, and what is not ASCII.
  std::uint64_t letters = 0;  ///< What ends an escape of two bytes, but for `b`.
};

#if HWY_TARGET == HWY_SCALAR  // It cannot look up bytes.

HWY_INLINE ProseBlock::ProseBlock(const char* at)
    : backslashes(Bytes<64>(at).any_of('\\')),
      stops(Bytes<64>(at).any_of('"') | Bytes<64>(at).below(' ')),
      letters(Bytes<64>(at).any_of('"', '\\', '/', 'f', 'n', 'r', 't')) {}

HWY_INLINE void undo_short_escapes(const char* at, std::uint64_t starts, char* out) {
  for (const char* const block = at; at < block + 64;) {
    if ((starts >> (at - block) & 1) != 0) {
      at = undo_escape(at, out);
    } else {
      *out++ = *at++;
    }
  }
}

#else

HWY_INLINE ProseBlock::ProseBlock(const char* at) {
  // But for the quote, the letters differ in their low four bits.
  alignas(16) static constexpr std::array<std::int8_t, 16> kLetters{
      1, 0, 'r', 0, 't', 0, 'f', 0, 0, 0, 0, 0, '\\', 0, 'n', '/'};
  constexpr hn::CappedTag<std::int8_t, 64> kLanes;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < 64; i += hn::Lanes(kLanes)) {
    const auto bytes = hn::LoadU(kLanes, reinterpret_cast<const std::int8_t*>(at + i));
    const auto quotes = hn::Eq(bytes, hn::Set(kLanes, '"'));
    const auto due = hn::TableLookupBytes(hn::LoadDup128(kLanes, kLetters.data()),
                                          hn::And(bytes, hn::Set(kLanes, 15)));
    backslashes |= mask_bits(kLanes, hn::Eq(bytes, hn::Set(kLanes, '\\'))) << i;
    stops |= mask_bits(kLanes, hn::Or(quotes, hn::Lt(bytes, hn::Set(kLanes, ' ')))) << i;
    letters |= mask_bits(kLanes, hn::Or(quotes, hn::Eq(bytes, due))) << i;
  }
}

/// For each mask of 8 bytes, the places of those that it has, and how many they are.
struct Squeeze {
  std::array<std::array<std::uint8_t, 8>, 256> places{};
  std::array<std::uint8_t, 256> counts{};
};
inline constexpr Squeeze kSqueeze = [] {
  Squeeze squeeze;
  for (std::size_t mask = 0; mask < 256; ++mask) {
    for (std::uint8_t place = 0; place < 8; ++place) {
      if ((mask >> place & 1) != 0) squeeze.places[mask][squeeze.counts[mask]++] = place;
    }
  }
  return squeeze;
}();

/// Copies 64 bytes whose escapes all have two, with no branch: each letter becomes what it stands
/// for, and the backslashes are squeezed out.
HWY_INLINE void undo_short_escapes(const char* at, std::uint64_t starts, char* out) {
  // By bits 1 to 4 of a letter. The other three escapes stand for their own second bytes.
  alignas(16) static constexpr std::array<std::uint8_t, 16> kMeanings{0, '\b', 0, '\f', 0,   0,
                                                                      0, '\n', 0, '\r', '\t'};
  constexpr hn::CappedTag<std::uint8_t, 64> kLanes;
  HWY_ALIGN std::array<std::uint8_t, 64> plain;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < 64; i += hn::Lanes(kLanes)) {
    const auto bytes = hn::LoadU(kLanes, reinterpret_cast<const std::uint8_t*>(at + i));
    const std::uint64_t escaped = starts << 1 >> i;
    const auto is_escaped =
        hn::LoadMaskBits(kLanes, reinterpret_cast<const std::uint8_t*>(&escaped));
    const auto meanings =
        hn::TableLookupBytes(hn::LoadDup128(kLanes, kMeanings.data()),
                             hn::And(hn::ShiftRight<1>(bytes), hn::Set(kLanes, 15)));
    const auto is_letter = hn::Gt(bytes, hn::Set(kLanes, 'a'));
    hn::Store(hn::IfThenElse(hn::And(is_escaped, is_letter), meanings, bytes), kLanes, &plain[i]);
  }
  constexpr hn::Full64<std::uint8_t> kEight;
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < 64; i += 8) {
    const std::size_t kept = (~starts >> i) & 0xff;
    hn::StoreU(hn::TableLookupBytes(hn::Load(kEight, &plain[i]),
                                    hn::LoadU(kEight, kSqueeze.places[kept].data())),
               kEight, reinterpret_cast<std::uint8_t*>(out));
    out += kSqueeze.counts[kept];
  }
}

#endif

/// Requires the inside of a string that `end_of_string` has vouched for.
inline HWY_NOINLINE std::string_view unescape(std::string_view text, Arena& arena) {
  // No escape is shorter than what it stands for, and the padding takes a block's overhang.
  char* const begin = arena.allocate(text.size());
  char* out = begin;
  const char* at = text.data();
  const char* const end = at + text.size();
  while (at < end) {
    const Bytes<64> bytes(at);
    const std::uint64_t starts = escape_starts(bytes.any_of('\\'));
    // Up to a `\u`, or else to the last byte, which may start an escape.
    const std::uint64_t stops =
        (starts & bytes.any_of('u') >> 1) | (starts & std::uint64_t{1} << 63);
    const std::size_t size = std::min<std::size_t>(end - at, std::countr_zero(stops));
    const std::uint64_t short_starts =
        starts & (size == 64 ? UINT64_MAX : (std::uint64_t{1} << size) - 1);
    undo_short_escapes(at, short_starts, out);
    out += size - std::popcount(short_starts);
    at += size;
    while (at < end && load_word<std::uint16_t>(at) == word_of("\\u")) at = undo_escape(at, out);
  }
  return {begin, out};
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

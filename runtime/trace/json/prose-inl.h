// Skims the long strings of a group of JSON lines. Highway includes it once for each target.
//
// A loop over one string's blocks is mispredicted where it ends, and late, since that takes all the
// work on the last block. So each round takes one block of every string that goes on.
#if defined(VIGIL_TRACE_JSON_PROSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_PROSE_INL_H
#undef VIGIL_TRACE_JSON_PROSE_INL_H
#else
#define VIGIL_TRACE_JSON_PROSE_INL_H
#endif

#include <array>
#include <bit>

#include "vigil/trace/json/values-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

/// Whether the escape at `at` is a `\u` with four digits, of which the first is not a surrogate's.
HWY_INLINE bool is_simple_code(const char* at) {
  // For each byte, a bit for each place after the backslash at which it may stand.
  static constexpr std::array<std::uint8_t, 256> kPlaces = [] {
    std::array<std::uint8_t, 256> places{};
    for (const char digit : std::string_view("0123456789abcefABCEF")) places[digit] = 0b11110;
    places['d'] = places['D'] = 0b11100;
    places['u'] = 1;
    return places;
  }();
  const auto fits = [at](int place) {
    return kPlaces[static_cast<unsigned char>(at[1 + place])] >> place;
  };
  return (fits(0) & fits(1) & fits(2) & fits(3) & fits(4) & 1) != 0;
}

/// Moves cursors that are in strings, and in no escape, past ASCII and sound escapes. Most come to
/// their closing quotes; `end_of_any_string` can go on from any other. `strings` has a bit for
/// each.
inline HWY_NOINLINE void skim_prose(const char** cursors, std::uint64_t strings) {
  // Where a block has more, `end_of_any_string` is the faster.
  constexpr int kMostCodes = 3;
  constexpr hn::CappedTag<std::uint64_t, 8> kWords;
  using Masks = std::array<std::uint64_t, 64>;
  Masks backslashes{};
  Masks stops{};
  Masks letters{};
  Masks codes;  // Where the escapes start that end in no common letter.
  while (strings != 0) {
    for (const std::size_t i : Bits(strings)) {
      const ProseBlock block(cursors[i]);
      backslashes[i] = block.backslashes;
      stops[i] = block.stops;
      letters[i] = block.letters;
    }
    std::uint64_t go_on = 0;
    std::uint64_t without_codes = 0;
    for (std::size_t i = 0; i < 64; i += hn::Lanes(kWords)) {
      const auto starts = escape_starts(kWords, hn::LoadU(kWords, &backslashes[i]));
      const auto escaped = hn::ShiftLeft<1>(starts);
      const auto ends = hn::AndNot(escaped, hn::LoadU(kWords, &stops[i]));
      const auto inside = hn::AndNot(ends, hn::Sub(ends, hn::Set(kWords, 1)));
      const auto odd = hn::AndNot(hn::LoadU(kWords, &letters[i]), hn::And(escaped, inside));
      hn::StoreU(hn::ShiftRight<1>(odd), kWords, &codes[i]);
      // An escape that starts on the last byte is left for the next round.
      hn::StoreU(hn::OrAnd(ends, starts, hn::Set(kWords, std::uint64_t{1} << 63)), kWords,
                 &stops[i]);
      go_on |= mask_bits(kWords, hn::Eq(ends, hn::Zero(kWords))) << i;
      without_codes |= mask_bits(kWords, hn::Eq(odd, hn::Zero(kWords))) << i;
    }
    for (const std::size_t i : Bits(strings & ~without_codes)) {
      const bool are_many = std::popcount(codes[i]) > kMostCodes;
      for (const std::size_t start : Bits(codes[i])) {
        if (!are_many && is_simple_code(cursors[i] + start)) continue;
        stops[i] |= std::uint64_t{1} << start;
        go_on &= ~(std::uint64_t{1} << i);
        break;
      }
    }
    for (const std::size_t i : Bits(strings)) cursors[i] += std::countr_zero(stops[i]);
    strings &= go_on;
  }
}

/// As `read_value`, for a value that has been skimmed as far as `skimmed` if it is a string.
template <class Out>
HWY_INLINE const char* read_prose(const char* at, const char* skimmed, Out* out, Arena& arena) {
  if (HWY_UNLIKELY(*at != '"')) return nullptr;
  const StringEnd end = *skimmed == '"' ? StringEnd{skimmed} : end_of_any_string(skimmed);
  if (HWY_UNLIKELY(end.quote == nullptr)) return nullptr;
  if constexpr (std::is_same_v<Out, Cell>) {
    const std::string_view text(at + 1, end.quote);
    const bool has_escapes =
        end.has_escapes || std::string_view(at, skimmed).find('\\') != std::string_view::npos;
    *out = {Kind::String, has_escapes ? unescape(text, arena) : text};
  }
  return end.quote + 1;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

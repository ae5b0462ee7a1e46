// Reads a skeleton's Flags in a group of JSON lines. Highway includes it once for each target.
#if defined(VIGIL_TRACE_JSON_FLAGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_FLAGS_INL_H
#undef VIGIL_TRACE_JSON_FLAGS_INL_H
#else
#define VIGIL_TRACE_JSON_FLAGS_INL_H
#endif

#include <array>

#include "vigil/trace/json/values-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

/// Which of the Flags' spellings each line has.
using Falses = std::array<std::uint8_t, kGroupRows>;

template <std::size_t Count, bool Long>
HWY_NOINLINE bool match_spellings(const Skeleton::Flags& flags, const char* const* from,
                                  std::size_t rows, const char** ends, Falses& falses) {
  const auto offsets = flags.offsets;  // A copy, which the stores below cannot alias.
  const std::size_t shortest = flags.spellings[0][0].size + flags.spellings[0][1].size;
  for (std::size_t row = 0; row < rows; ++row) {
    const char* const at = from[row];
    const char* shifted = at;
    std::size_t which = 0;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Count; ++i) {
      // Only `f` has bit 1 set, and it makes the line a byte longer.
      const std::size_t is_false = static_cast<std::uint8_t>(shifted[offsets[i]]) >> 1 & 1;
      shifted += is_false;
      which = 2 * which + is_false;
    }
    const auto& [head, tail] = flags.spellings[which];
    if (HWY_UNLIKELY(!starts_with(at, head))) return false;
    if (Long && HWY_UNLIKELY(!starts_with(at + ShortText::kLongest, tail))) return false;
    falses[row] = static_cast<std::uint8_t>(which);
    ends[row] = shifted + shortest;
  }
  return true;
}

/// Whether each of the lines goes on with one of the spellings.
template <std::size_t Count = Skeleton::Flags::kMost>
bool match_flags(const Skeleton::Flags& flags, const char* const* from, std::size_t rows,
                 const char** ends, Falses& falses) {
  if constexpr (Count > 1) {
    if (flags.count < Count) return match_flags<Count - 1>(flags, from, rows, ends, falses);
  }
  const bool is_long = flags.spellings[(1 << Count) - 1][1].size != 0;
  return is_long ? match_spellings<Count, true>(flags, from, rows, ends, falses)
                 : match_spellings<Count, false>(flags, from, rows, ends, falses);
}

/// It may write a whole group.
inline void write_truths(const Falses& falses, std::size_t bit, std::size_t rows, Tag* tags) {
  constexpr hn::CappedTag<std::uint8_t, 64> kLanes;
  const auto all = [&](auto value)
                       HWY_ATTR { return hn::Set(kLanes, static_cast<std::uint8_t>(value)); };
  for (std::size_t row = 0; row < rows; row += hn::Lanes(kLanes)) {
    const auto is_false = hn::TestBit(hn::LoadU(kLanes, &falses[row]), all(1 << bit));
    hn::StoreU(hn::IfThenElse(is_false, all(Tag::False), all(Tag::True)), kLanes,
               reinterpret_cast<std::uint8_t*>(tags + row));
  }
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

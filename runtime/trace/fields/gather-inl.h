// Loads a few cells of a column into vectors, a word for each. Highway includes it for each target.
#if defined(VIGIL_TRACE_FIELDS_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_FIELDS_GATHER_INL_H
#undef VIGIL_TRACE_FIELDS_GATHER_INL_H
#else
#define VIGIL_TRACE_FIELDS_GATHER_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "vigil/trace/fields/sources.h"

// Other targets cannot split a lane into bytes, keep a vector in a struct, or divide doubles.
#undef VIGIL_GATHERS
#define VIGIL_GATHERS (HWY_TARGET != HWY_SCALAR && !HWY_HAVE_SCALABLE && HWY_HAVE_FLOAT64)

#if VIGIL_GATHERS
HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordLanes = hn::CappedTag<std::uint64_t, 4>;
inline constexpr WordLanes kWords;
inline constexpr hn::Repartition<std::uint8_t, WordLanes> kBytes;
inline constexpr std::size_t kWidth = hn::MaxLanes(kWords);

/// A word for each cell. As a mask, each word is all ones or all zeros.
using Words = hn::Vec<WordLanes>;

HWY_INLINE Words all(std::uint64_t word) { return hn::Set(kWords, word); }
HWY_INLINE Words equal(Words a, Words b) { return hn::VecFromMask(kWords, hn::Eq(a, b)); }

HWY_INLINE std::uint64_t bits_of(Words mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kWords, hn::MaskFromVec(mask), bits.data());
  return bits[0];
}

/// A word from each address. Plain loads are faster than the instruction that gathers.
template <std::size_t Count = kWidth>
HWY_INLINE auto load_each(const char* const* addresses) {
  const hn::CappedTag<std::uint64_t, Count> words;
  if constexpr (Count == 1) {
    const hn::CappedTag<std::uint8_t, 8> bytes;
    return hn::BitCast(words, hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(*addresses)));
  } else {
    return hn::Combine(words, load_each<Count / 2>(addresses + Count / 2),
                       load_each<Count / 2>(addresses));
  }
}

/// Eight bytes of each of the first cells. What lies past a cell's size means nothing.
template <class Source>
HWY_INLINE Words words_of(const Source& cells, std::size_t offset = 0) {
  std::array<const char*, kWidth> addresses;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < kWidth; ++i) addresses[i] = cells[i].chars + offset;
  return load_each(addresses.data());
}

HWY_INLINE Words sizes_of(const Spans& cells) {
  std::array<const char*, kWidth> addresses;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < kWidth; ++i) {
    addresses[i] = reinterpret_cast<const char*>(cells.starts + i * cells.stride);
  }
  const Words starts = load_each(addresses.data());
  return (hn::ShiftRight<16>(starts) + hn::Not(starts)) & all(UINT16_MAX);
}

HWY_INLINE Words sizes_of(const CellRun& cells) {
  static_assert(offsetof(Cell, size) + sizeof(std::uint64_t) <= sizeof(Cell));
  std::array<const char*, kWidth> addresses;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < kWidth; ++i) {
    addresses[i] = reinterpret_cast<const char*>(&cells[i]) + offsetof(Cell, size);
  }
  return load_each(addresses.data()) & all(UINT32_MAX);
}

/// Calls `step(cells from row, row)` for a vector's worth of rows at a time, and joins the masks
/// that it gives. The last call overlaps the one before; if there are too few rows, there is none.
template <class Source, class Step>
HWY_INLINE std::uint64_t for_each_vector(const Source& source, std::size_t count, Step step) {
  if (count < kWidth) return 0;
  const Source cells = source.from(0);
  std::uint64_t bits = 0;
  for (std::size_t row = 0, last = count - kWidth;; row = last) {
    for (Source some = cells.from(row); row <= last; row += kWidth, some = some.from(kWidth)) {
      bits |= bits_of(step(some, row)) << row;
    }
    if (row == count) return bits;
  }
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif

// Turns a comparison of 64 numbers into a mask. Highway includes it once for each target.
#if defined(VIGIL_JIT_LANE_MASKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_JIT_LANE_MASKS_INL_H
#undef VIGIL_JIT_LANE_MASKS_INL_H
#else
#define VIGIL_JIT_LANE_MASKS_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace vigil::jit::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

struct Below {
  HWY_INLINE auto operator()(auto a, auto b) const { return hn::Lt(a, b); }
};
struct Above {
  HWY_INLINE auto operator()(auto a, auto b) const { return hn::Gt(a, b); }
};
struct Same {
  HWY_INLINE auto operator()(auto a, auto b) const { return hn::Eq(a, b); }
};

#if HWY_TARGET == HWY_AVX2

// NOLINTBEGIN(portability-simd-intrinsics): Highway 1.0 cannot pack two masks into one.

/// To move each vector's few bits out costs more than its comparison, so the answers of 32 items
/// are first packed into bytes. That leaves them out of order, which the last steps mend.
template <class T, class Compare>
HWY_INLINE std::uint32_t half_mask_of(const T* items, T pivot, Compare compare) {
  const hn::ScalableTag<T> lanes;
  const auto answers = [&](std::size_t i) HWY_ATTR {
    const auto found =
        compare(hn::LoadU(lanes, items + i * hn::Lanes(lanes)), hn::Set(lanes, pivot));
    return hn::BitCast(hn::ScalableTag<std::int32_t>(), hn::VecFromMask(lanes, found)).raw;
  };
  const auto eight = [&](std::size_t i) HWY_ATTR {
    if constexpr (sizeof(T) == 4) return answers(i);
    return _mm256_blend_epi32(answers(2 * i), answers(2 * i + 1), 0xAA);
  };
  if constexpr (sizeof(T) == 2) {
    const __m256i halves = _mm256_packs_epi16(answers(0), answers(1));
    return _mm256_movemask_epi8(_mm256_permute4x64_epi64(halves, 0xD8));
  }
  const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(eight(0), eight(1)),
                                           _mm256_packs_epi32(eight(2), eight(3)));
  if constexpr (sizeof(T) == 4) {
    const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    return _mm256_movemask_epi8(_mm256_permutevar8x32_epi32(bytes, order));
  }
  const __m256i order = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 2, 8, 10, 1, 3, 9, 11, 4, 6, 12, 14, 5, 7, 13, 15));
  return _mm256_movemask_epi8(_mm256_shuffle_epi8(_mm256_permute4x64_epi64(bytes, 0xD8), order));
}

// NOLINTEND(portability-simd-intrinsics)

#endif

/// Bit i says whether `compare(items[i], pivot)`. The items are only ever read as vectors.
template <class T, class Compare>
HWY_INLINE std::uint64_t mask_of(const void* items, T pivot, Compare compare) {
  const auto* first = static_cast<const T*>(items);
#if HWY_TARGET == HWY_AVX2
  return half_mask_of(first, pivot, compare) |
         std::uint64_t{half_mask_of(first + 32, pivot, compare)} << 32;
#else
  const hn::CappedTag<T, 64> lanes;
  std::uint64_t mask = 0;
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < 64; i += hn::Lanes(lanes)) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(lanes, compare(hn::LoadU(lanes, first + i), hn::Set(lanes, pivot)),
                      reinterpret_cast<std::uint8_t*>(&bits));
    mask |= bits << i;
  }
  return mask;
#endif
}

/// Writes each integer's distance from `centre`, or the nearest that fits. Requires whole words of
/// items, and that the centre is not near either end of its type.
HWY_INLINE void narrow(const void* items, std::size_t size, std::int64_t centre,
                       std::int16_t* out) {
  const hn::CappedTag<std::int64_t, 64> lanes;
  const hn::Rebind<std::uint16_t, decltype(lanes)> shorts;
  const auto least = hn::Set(lanes, centre + INT16_MIN);
  const auto most = hn::Set(lanes, centre + INT16_MAX);
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < size; i += hn::Lanes(lanes)) {
    const auto some = hn::LoadU(lanes, static_cast<const std::int64_t*>(items) + i);
    const auto near = hn::Sub(hn::Min(hn::Max(some, least), most), hn::Set(lanes, centre));
    hn::StoreU(hn::TruncateTo(shorts, hn::BitCast(hn::RebindToUnsigned<decltype(lanes)>(), near)),
               shorts, reinterpret_cast<std::uint16_t*>(out) + i);
  }
}

}  // namespace vigil::jit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

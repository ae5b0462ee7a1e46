// Turns a test on bytes into a mask with a bit for each. Highway includes it once for each target.
#if defined(VIGIL_TRACE_BYTE_MASKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_BYTE_MASKS_INL_H
#undef VIGIL_TRACE_BYTE_MASKS_INL_H
#else
#define VIGIL_TRACE_BYTE_MASKS_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Tests on `Size` bytes, at most 64. Bit i of a mask is about byte i.
template <std::size_t Size>
class Bytes {
 public:
  HWY_INLINE explicit Bytes(const char* chars) : chars_(chars) {}

  template <class... Chars>
  [[nodiscard]] HWY_INLINE std::uint64_t any_of(char first, Chars... others) const {
    std::uint64_t mask = 0;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Size; i += hn::Lanes(kLanes)) {
      const auto bytes = load(chars_ + i);
      auto found = hn::Eq(bytes, hn::Set(kLanes, first));
      ((found = hn::Or(found, hn::Eq(bytes, hn::Set(kLanes, others)))), ...);
      mask |= bits(found) << i;
    }
    return mask;
  }

  /// Bytes count as signed, so those outside ASCII are below every character.
  [[nodiscard]] HWY_INLINE std::uint64_t below(char bound) const {
    std::uint64_t mask = 0;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Size; i += hn::Lanes(kLanes)) {
      mask |= bits(hn::Lt(load(chars_ + i), hn::Set(kLanes, bound))) << i;
    }
    return mask;
  }

  /// Bytes that are not from `first` to `last`, once the bits of `ignored` are set in them.
  [[nodiscard]] HWY_INLINE std::uint64_t outside(char first, char last, char ignored = 0) const {
    // Moving the range to the bottom of the signed bytes leaves one comparison to make.
    const auto shift = hn::Set(kLanes, static_cast<std::int8_t>(INT8_MIN - first));
    const auto top = hn::Set(kLanes, static_cast<std::int8_t>(INT8_MIN + last - first));
    std::uint64_t mask = 0;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Size; i += hn::Lanes(kLanes)) {
      const auto bytes = hn::Or(load(chars_ + i), hn::Set(kLanes, ignored));
      mask |= bits(hn::Gt(hn::Add(bytes, shift), top)) << i;
    }
    return mask;
  }

  [[nodiscard]] HWY_INLINE std::uint64_t same_as(const char* other) const {
    std::uint64_t mask = 0;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Size; i += hn::Lanes(kLanes)) {
      mask |= bits(hn::Eq(load(chars_ + i), load(other + i))) << i;
    }
    return mask;
  }

 private:
  using Lanes = hn::CappedTag<std::int8_t, Size>;
  static constexpr Lanes kLanes{};

  static HWY_INLINE hn::Vec<Lanes> load(const char* chars) {
    return hn::LoadU(kLanes, reinterpret_cast<const std::int8_t*>(chars));
  }
  static HWY_INLINE std::uint64_t bits(hn::Mask<Lanes> mask) {
    std::uint64_t word = 0;
    hn::StoreMaskBits(kLanes, mask, reinterpret_cast<std::uint8_t*>(&word));
    return word;
  }

  const char* chars_;
};

/// The bits below the lowest one of `mask`; all of them if it has none.
HWY_INLINE std::uint64_t before_first(std::uint64_t mask) { return (mask - 1) & ~mask; }

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include "vigil/trace/fields/words.h"

#include <array>

#include "vigil/trace/fields/digits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/fields/words.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint32_t, 8> kFours;
constexpr hn::Rebind<std::int32_t, decltype(kFours)> kSigned;
constexpr hn::Rebind<std::uint8_t, decltype(kFours)> kTags;

/// Four bytes for each cell. As a mask, they are all ones or all zeros.
using Fours = hn::Vec<decltype(kFours)>;

HWY_INLINE Fours all(std::uint64_t four) {
  return hn::Set(kFours, static_cast<std::uint32_t>(four));
}
HWY_INLINE Fours equal(Fours a, std::uint64_t b) {
  return hn::VecFromMask(kFours, hn::Eq(a, all(b)));
}
HWY_INLINE std::uint64_t bits_of(Fours mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kFours, hn::MaskFromVec(mask), bits.data());
  return bits[0];
}
HWY_INLINE auto to_bytes(Fours small) { return hn::DemoteTo(kTags, hn::BitCast(kSigned, small)); }

HWY_INLINE void load_heads(const Block& block, std::size_t i, Fours& low, Fours& high) {
  hn::LoadInterleaved2(kFours, reinterpret_cast<const std::uint32_t*>(&block.heads[i]), low, high);
}

constexpr std::uint64_t kUpperCase = each_byte(0xdf);

HWY_INLINE Fours spell_true(Fours low, Fours size) {
  return hn::And(equal(hn::And(low, all(kUpperCase)), word_of("TRUE")), equal(size, 4));
}
HWY_INLINE Fours spell_false(Fours low, Fours high, Fours size) {
  const Fours starts = equal(hn::And(low, all(kUpperCase)), word_of("FALS"));
  return hn::And(hn::And(starts, equal(hn::And(high, all(0xdf)), 'E')), equal(size, 5));
}

/// The top bit of each byte that is a letter, but for the `e` of an exponent. Requires ASCII.
HWY_INLINE Fours letters_in(Fours text) {
  const Fours lower = hn::Or(hn::And(text, all(each_byte(0x7f))), all(each_byte(0x20)));
  const auto from = [&](std::uint8_t first) {
    return hn::Add(lower, all(each_byte(0x80) - each_byte(first)));
  };
  return hn::Or(hn::AndNot(from('e'), from('a')), hn::AndNot(from('z' + 1), from('f')));
}

/// The top bits of the first `size` bytes, for any size.
HWY_INLINE Fours within(Fours size, int skipped) {
  const auto count = hn::Sub(hn::BitCast(kSigned, size), hn::Set(kSigned, skipped));
  const auto clamped = hn::Min(hn::Max(count, hn::Zero(kSigned)), hn::Set(kSigned, 4));
  const Fours sizes = hn::Mul(hn::BitCast(kFours, clamped), all(each_byte(1)));
  return hn::And(hn::Add(sizes, all(0x7c7d7e7f)), all(each_byte(0x80)));
}

}  // namespace

std::uint64_t booleans_in(const Block& block, bool takes_digits, Tag* tags) {
  std::uint64_t taken = 0;
  for (std::size_t i = 0, count = block.count; i < count; i += hn::Lanes(kFours)) {
    Fours low;
    Fours high;
    load_heads(block, i, low, high);
    const Fours size = hn::Load(kFours, &block.sizes[i]);
    Fours is_true = spell_true(low, size);
    Fours is_bool = hn::Or(is_true, spell_false(low, high, size));
    if (takes_digits) {
      const Fours digit = hn::And(hn::And(low, all(0xff)), equal(size, 1));
      is_true = hn::Or(is_true, equal(digit, '1'));
      is_bool = hn::Or(hn::Or(is_bool, is_true), equal(digit, '0'));
    }
    // A true mask is -1.
    const Fours tag = hn::Sub(all(static_cast<std::uint64_t>(Tag::False)), is_true);
    hn::StoreU(to_bytes(tag), kTags, reinterpret_cast<std::uint8_t*>(tags + i));
    taken |= bits_of(is_bool) << i;
  }
  return ~taken;
}

std::uint64_t others_than_words(const Block& block) {
  std::uint64_t declined = 0;
  for (std::size_t i = 0, count = block.count; i < count; i += hn::Lanes(kFours)) {
    Fours low;
    Fours high;
    load_heads(block, i, low, high);
    const Fours size = hn::Load(kFours, &block.sizes[i]);
    const Fours letters = hn::Or(hn::And(letters_in(low), within(size, 0)),
                                 hn::And(letters_in(high), within(size, 4)));
    const Fours is_bool = hn::Or(spell_true(low, size), spell_false(low, high, size));
    declined |= bits_of(hn::Or(equal(letters, 0), is_bool)) << i;
  }
  return declined;
}

std::uint64_t others_than_empty(const std::uint32_t* sizes, Tag* tags) {
  std::uint64_t empty = 0;
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < kBlockRows; i += hn::Lanes(kFours)) {
    const Fours is_empty = equal(hn::LoadU(kFours, sizes + i), 0);
    auto* const bytes = reinterpret_cast<std::uint8_t*>(tags + i);
    const auto kept = to_bytes(hn::AndNot(is_empty, all(0xff)));
    hn::StoreU(hn::And(hn::LoadU(kTags, bytes), kept), kTags, bytes);
    empty |= bits_of(is_empty) << i;
  }
  return ~empty;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(booleans_in);
HWY_EXPORT(others_than_words);
HWY_EXPORT(others_than_empty);

std::uint64_t convert_booleans(const Block& block, bool takes_digits, Tag* tags) {
  return HWY_DYNAMIC_DISPATCH(booleans_in)(block, takes_digits, tags) & first_bits(block.count);
}

std::uint64_t decline_all_but_words(const Block& block) {
  return HWY_DYNAMIC_DISPATCH(others_than_words)(block) & first_bits(block.count);
}

std::uint64_t mark_missing(const std::uint32_t* sizes, Tag* tags) {
  static_assert(Tag::Missing == Tag{0});
  return HWY_DYNAMIC_DISPATCH(others_than_empty)(sizes, tags);
}

}  // namespace vigil::trace
#endif

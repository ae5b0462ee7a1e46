#include "vigil/trace/fields/numbers.h"

#include <array>
#include <cstring>

#include "vigil/trace/fields/digits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/fields/numbers.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE || !HWY_HAVE_FLOAT64

// These targets cannot split a lane into bytes, keep a vector in a struct, or divide doubles.
std::uint64_t numbers_in(const Block& /*block*/, const NumberRequest& /*request*/, Tag* /*tags*/,
                         std::uint64_t* /*payloads*/) {
  return UINT64_MAX;
}
std::uint64_t ticks_in(const Block& /*block*/, const TickRequest& /*request*/, Ticks* /*times*/) {
  return UINT64_MAX;
}

#else

namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint64_t, 8> kWords;
constexpr hn::Repartition<std::uint8_t, decltype(kWords)> kBytes;
constexpr hn::Repartition<std::uint16_t, decltype(kWords)> kPairs;
constexpr hn::Repartition<std::uint32_t, decltype(kWords)> kFours;
constexpr hn::Rebind<std::int64_t, decltype(kWords)> kIntegers;
constexpr hn::Rebind<double, decltype(kWords)> kReals;
constexpr hn::Rebind<std::uint8_t, decltype(kWords)> kTags;
constexpr hn::Rebind<std::uint32_t, decltype(kWords)> kSizes;

/// A word for each cell. As a mask, each word is all ones or all zeros.
using Words = hn::Vec<decltype(kWords)>;

HWY_INLINE Words all(std::uint64_t word) { return hn::Set(kWords, word); }
HWY_INLINE Words equal(Words a, Words b) { return hn::VecFromMask(kWords, hn::Eq(a, b)); }
HWY_INLINE Words greater(Words a, Words b) {
  const auto is_greater = hn::Gt(hn::BitCast(kIntegers, a), hn::BitCast(kIntegers, b));
  return hn::BitCast(kWords, hn::VecFromMask(kIntegers, is_greater));
}
HWY_INLINE Words choose(Words mask, Words yes, Words no) {
  return hn::IfThenElse(hn::MaskFromVec(mask), yes, no);
}
/// Of the low halves of the words.
HWY_INLINE Words product(Words a, Words b) {
  return hn::MulEven(hn::BitCast(kFours, a), hn::BitCast(kFours, b));
}

/// As `value_of_digits`.
HWY_INLINE Words value_of(Words digits) {
  const auto pairs =
      hn::ShiftRight<8>(hn::BitCast(kPairs, digits) * hn::Set(kPairs, 1 + (10 << 8)));
  const auto fours =
      hn::ShiftRight<16>(hn::BitCast(kFours, pairs) * hn::Set(kFours, 1 + (100 << 16)));
  const Words halves = hn::BitCast(kWords, fours);
  return product(halves, all(10'000)) + hn::ShiftRight<32>(halves);
}

constexpr std::uint64_t kLargestMantissa = (std::uint64_t{1} << 52) - 1;

/// Up to kLargestMantissa, an integer is the mantissa of the double that is 2^52 more.
HWY_INLINE hn::Vec<decltype(kReals)> to_real(Words integer) {
  const auto offset = hn::Set(kReals, 0x1p52);
  return hn::Or(hn::BitCast(kReals, integer), offset) - offset;
}

/// Worth `digits`, over `scale` if there is a point.
struct Decimals {
  Words digits;
  Words scale;
  Words is_whole;
  Words faults;  ///< Not zero if the text is no such number.
};

/// Takes words as `load_digits` gives them.
template <bool AllowsPoint>
HWY_INLINE Decimals read_word(Words text) {
  Words scale = all(0);
  Words is_whole = all(UINT64_MAX);
  if constexpr (AllowsPoint) {
    const auto is_point = hn::Eq(hn::BitCast(kBytes, text), hn::Set(kBytes, '.' ^ '0'));
    const Words points = hn::BitCast(kWords, hn::VecFromMask(kBytes, is_point));
    const Words first_point = points & (all(0) - points);
    is_whole = equal(points, all(0));
    // The digits before the point move up over it. A second point stays, and is a fault.
    const Words through_point = hn::AndNot(is_whole, hn::ShiftLeft<8>(first_point) - all(1));
    text = (hn::ShiftLeft<8>(text) & through_point) | hn::AndNot(through_point, text);
    // Read as digits, a one in the place of the point is the power of ten to divide by.
    scale = value_of(first_point);
  }
  const auto over_nine = hn::SaturatedSub(hn::BitCast(kBytes, text), hn::Set(kBytes, 9));
  return {value_of(text), scale, is_whole, hn::BitCast(kWords, over_nine)};
}

/// `low` is the last eight characters, and `high` is those before them.
HWY_INLINE Decimals join(const Decimals& high, const Decimals& low) {
  const Words eight_places = all(kPowersOfTen[8]);
  const Words low_places = choose(low.is_whole, eight_places, all(kPowersOfTen[7]));
  const Words two_points = hn::Not(high.is_whole | low.is_whole);
  return {product(high.digits, low_places) + low.digits,
          product(high.scale, eight_places) | low.scale, high.is_whole & low.is_whole,
          high.faults | low.faults | two_points};
}

/// Reads up to 8 characters, or 16 if `Long`, with the last in the top byte of the last word.
template <bool AllowsPoint, bool Long>
HWY_INLINE Decimals read_aligned(Words first, Words second, Words size) {
  const Words spare_bits = (all(0) - hn::ShiftLeft<3>(size)) & all(63);
  const Words head = first << spare_bits;
  if constexpr (!Long) return read_word<AllowsPoint>(head);
  // In two steps, since a shift by 64 is not defined.
  const Words carried = hn::ShiftRight<1>(first) >> (all(63) - spare_bits);
  const Words is_long = greater(size, all(8));
  return join(read_word<AllowsPoint>(head & is_long),
              read_word<AllowsPoint>(choose(is_long, (second << spare_bits) | carried, head)));
}

/// The cells from `i` on. `sign` turns a first character into a leading zero.
template <bool AllowsPoint, bool Long>
HWY_INLINE Decimals read_cells(const Block& block, std::size_t i, Words size, Words sign) {
  const Words zeros = all(each_byte('0'));
  const Words second = Long ? hn::Load(kWords, &block.tails[i]) ^ zeros : zeros;
  Decimals number = read_aligned<AllowsPoint, Long>(
      hn::Load(kWords, &block.heads[i]) ^ zeros ^ sign, second, size);
  const Words misfits = hn::AndNot(all((Long ? Block::kLong : Block::kShort) - 1), size - all(1));
  number.faults = number.faults | misfits;
  return number;
}

HWY_INLINE Words sizes_at(const Block& block, std::size_t i) {
  return hn::PromoteTo(kWords, hn::Load(kSizes, &block.sizes[i]));
}

HWY_INLINE std::uint64_t faultless(Words faults) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kWords, hn::Eq(faults, all(0)), bits.data());
  return bits[0];
}

template <FieldType Type, bool Long>
HWY_NOINLINE std::uint64_t convert_lanes(const Block& block, NumberRequest request, Tag* tags,
                                         std::uint64_t* payloads) {
  const bool has_range = request.least != INT64_MIN || request.most != INT64_MAX;
  if constexpr (Type != FieldType::Number) {
    std::memset(tags, static_cast<int>(Type == FieldType::Int ? Tag::Int : Tag::Float), kBlockRows);
  }
  std::uint64_t taken = 0;
  for (std::size_t i = 0, count = block.count; i < count; i += hn::Lanes(kWords)) {
    const Words head = hn::Load(kWords, &block.heads[i]);
    const Words size = sizes_at(block, i);
    const Words negative = equal(head & all(0xff), all('-'));
    const Decimals number = read_cells < Type != FieldType::Int,
                   Long > (block, i, size, negative & all('-' ^ '0'));

    const Words is_single = equal(size, all(1));
    Words faults = number.faults | (negative & is_single);
    if (request.declines_codes) {
      // A zero, and then a character from `0` to `?`.
      faults = faults | hn::AndNot(is_single, equal(head & all(0xf0ff), all(word_of("00"))));
    }
    Words payload = (number.digits ^ negative) - negative;
    if constexpr (Type == FieldType::Int) {
      if (has_range) {
        faults =
            faults | greater(all(request.least), payload) | greater(payload, all(request.most));
      }
    } else {
      // Both operands are exact, so the quotient is correctly rounded (Clinger, 1990).
      const auto quotient = to_real(number.digits) / to_real(number.scale - number.is_whole);
      const Words real = hn::BitCast(kWords, quotient) | hn::ShiftLeft<63>(negative);
      const Words ends_in_point = equal(number.scale, all(1));
      faults = faults | ends_in_point;
      if constexpr (Type == FieldType::Float) {
        // Only a whole number has room for so many digits.
        faults = faults | greater(number.digits, all(kLargestMantissa));
        payload = real;
      } else {
        payload = choose(number.is_whole, payload, real);
        const Words tag = choose(number.is_whole, all(static_cast<std::uint64_t>(Tag::Int)),
                                 all(static_cast<std::uint64_t>(Tag::Float)));
        hn::StoreU(hn::TruncateTo(kTags, tag), kTags, reinterpret_cast<std::uint8_t*>(tags + i));
      }
    }
    hn::StoreU(payload, kWords, payloads + i);
    taken |= faultless(faults) << i;
  }
  return ~taken;
}

template <bool HasPoint, bool Long>
HWY_NOINLINE std::uint64_t time_lanes(const Block& block, TickRequest request, Ticks* times) {
  const Words factor = all(request.factor);
  const Words high_factor = all(request.factor >> 32);
  const Words scale = all(kPowersOfTen[request.decimals]);
  const auto beyond = static_cast<std::int64_t>(kPowersOfTen[Long ? Block::kLong : Block::kShort]);
  const bool has_range = request.least > 0 || request.most < beyond;
  std::uint64_t taken = 0;
  for (std::size_t i = 0, count = block.count; i < count; i += hn::Lanes(kWords)) {
    const Decimals number = read_cells<HasPoint, Long>(block, i, sizes_at(block, i), all(0));
    const Words digits = number.digits;
    Words faults = number.faults;
    if constexpr (HasPoint) faults = faults | (number.scale ^ scale);
    if (has_range) {
      faults = faults | greater(all(request.least), digits) | greater(digits, all(request.most));
    }
    Words crossed = product(digits, high_factor);
    if constexpr (Long) crossed = crossed + product(hn::ShiftRight<32>(digits), factor);
    const Words ticks = product(digits, factor) + hn::ShiftLeft<32>(crossed) - all(request.origin);
    hn::StoreU(hn::BitCast(kIntegers, ticks), kIntegers, times + i);
    taken |= faultless(faults) << i;
  }
  return ~taken;
}

template <FieldType Type>
auto lanes_for(const Block& block) {
  return block.is_long ? convert_lanes<Type, true> : convert_lanes<Type, false>;
}

}  // namespace

std::uint64_t numbers_in(const Block& block, const NumberRequest& request, Tag* tags,
                         std::uint64_t* payloads) {
  using enum FieldType;
  const auto convert = request.type == Int     ? lanes_for<Int>(block)
                       : request.type == Float ? lanes_for<Float>(block)
                                               : lanes_for<Number>(block);
  return convert(block, request, tags, payloads);
}

std::uint64_t ticks_in(const Block& block, const TickRequest& request, Ticks* times) {
  if (request.decimals == 0) {
    return (block.is_long ? time_lanes<false, true> : time_lanes<false, false>)(block, request,
                                                                                times);
  }
  return (block.is_long ? time_lanes<true, true> : time_lanes<true, false>)(block, request, times);
}

#endif

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(numbers_in);
HWY_EXPORT(ticks_in);

std::uint64_t convert_numbers(const Block& block, const NumberRequest& request, Tag* tags,
                              std::uint64_t* payloads) {
  return HWY_DYNAMIC_DISPATCH(numbers_in)(block, request, tags, payloads) & first_bits(block.count);
}

std::uint64_t convert_ticks(const Block& block, const TickRequest& request, Ticks* times) {
  return HWY_DYNAMIC_DISPATCH(ticks_in)(block, request, times) & first_bits(block.count);
}

}  // namespace vigil::trace
#endif

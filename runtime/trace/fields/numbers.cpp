#include "vigil/trace/fields/numbers.h"

#include <cstring>

#include "vigil/trace/fields/digits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/fields/numbers.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vigil/trace/fields/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

// Each gives a bit for each cell that it takes.

#if !VIGIL_GATHERS

std::uint64_t take_numbers(EitherSource /*cells*/, std::size_t /*count*/,
                           const NumberRequest& /*request*/, Tag* /*tags*/,
                           std::uint64_t* /*payloads*/) {
  return 0;
}
std::uint64_t take_ticks(EitherSource /*cells*/, std::size_t /*count*/,
                         const TickRequest& /*request*/, Ticks* /*times*/) {
  return 0;
}

#else

namespace {

constexpr hn::Repartition<std::uint16_t, WordLanes> kPairs;
constexpr hn::Repartition<std::uint32_t, WordLanes> kFours;
constexpr hn::Rebind<std::int64_t, WordLanes> kIntegers;
constexpr hn::Rebind<double, WordLanes> kReals;
constexpr hn::Rebind<std::uint8_t, WordLanes> kTags;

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

/// `first` and `second` are the cells' words.
template <bool AllowsPoint, bool Long>
HWY_INLINE Decimals read_cells(Words first, Words second, Words size) {
  const Words zeros = all(each_byte('0'));
  Decimals number = read_aligned<AllowsPoint, Long>(first ^ zeros, second ^ zeros, size);
  const Words misfits = hn::AndNot(all((Long ? kLongNumber : kShortNumber) - 1), size - all(1));
  number.faults = number.faults | misfits;
  return number;
}

template <FieldType Type, bool Long, class Source>
HWY_NOINLINE std::uint64_t number_lanes(const Source& cells, std::size_t count,
                                        const NumberRequest& request, Tag* tags,
                                        std::uint64_t* payloads) {
  const Words least = all(request.least);
  const Words most = all(request.most);
  const bool has_range = request.least != INT64_MIN || request.most != INT64_MAX;
  const bool declines_codes = request.declines_codes;
  if constexpr (Type != FieldType::Number) {
    std::memset(tags, static_cast<int>(Type == FieldType::Int ? Tag::Int : Tag::Float), kBlockRows);
  }
  return for_each_vector(cells, count, [&](const Source& some, std::size_t row) HWY_ATTR {
    const Words head = words_of(some);
    const Words size = sizes_of(some);
    const Words negative = equal(head & all(0xff), all('-'));
    // The sign becomes a leading zero.
    const Decimals number = read_cells < Type != FieldType::Int,
                   Long > (head ^ (negative & all('-' ^ '0')),
                           Long ? words_of(some, kShortNumber) : head, size);

    const Words is_single = equal(size, all(1));
    Words faults = number.faults | (negative & is_single);
    if (declines_codes) {
      // A zero, and then a character from `0` to `?`.
      faults = faults | hn::AndNot(is_single, equal(head & all(0xf0ff), all(word_of("00"))));
    }
    Words payload = (number.digits ^ negative) - negative;
    if constexpr (Type == FieldType::Int) {
      if (has_range) faults = faults | greater(least, payload) | greater(payload, most);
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
        hn::StoreU(hn::TruncateTo(kTags, tag), kTags, reinterpret_cast<std::uint8_t*>(tags + row));
      }
    }
    hn::StoreU(payload, kWords, payloads + row);
    return equal(faults, all(0));
  });
}

template <bool HasPoint, bool Long, class Source>
HWY_NOINLINE std::uint64_t tick_lanes(const Source& cells, std::size_t count,
                                      const TickRequest& request, Ticks* times) {
  const Words factor = all(request.factor);
  const Words high_factor = all(request.factor >> 32);
  const Words zero = all(request.zero);
  const Words most = all(request.most);
  const Words scale = all(kPowersOfTen[request.decimals]);
  const std::size_t skipped = Long ? request.prefix_size : 0;
  const Words in_prefix = all(skipped == 0 ? 0 : UINT64_MAX >> (64 - 8 * skipped));
  const Words prefix = all(request.prefix);
  return for_each_vector(cells, count, [&](const Source& some, std::size_t row) HWY_ATTR {
    const Words size = sizes_of(some) - all(skipped);
    const Words first = words_of(some, skipped);
    const Decimals number = read_cells<HasPoint, Long>(
        first, Long ? words_of(some, skipped + kShortNumber) : first, size);
    const Words digits = number.digits;
    Words faults = number.faults | greater(digits, most);
    if constexpr (HasPoint) faults = faults | (number.scale ^ scale);
    if (skipped != 0) {
      faults = faults | ((words_of(some) ^ prefix) & in_prefix) | (size ^ all(kLongNumber));
    }
    Words crossed = product(digits, high_factor);
    if constexpr (Long) crossed = crossed + product(hn::ShiftRight<32>(digits), factor);
    const Words ticks = product(digits, factor) + hn::ShiftLeft<32>(crossed) + zero;
    hn::StoreU(hn::BitCast(kIntegers, ticks), kIntegers, times + row);
    return equal(faults, all(0));
  });
}

template <FieldType Type, class Source>
auto number_lanes_for(bool is_long) {
  return is_long ? number_lanes<Type, true, Source> : number_lanes<Type, false, Source>;
}

template <class Source>
auto lanes_for(const NumberRequest& request) {
  using enum FieldType;
  if (request.type == Int) return number_lanes_for<Int, Source>(request.is_long);
  if (request.type == Float) return number_lanes_for<Float, Source>(request.is_long);
  return number_lanes_for<Number, Source>(request.is_long);
}

template <class Source>
auto lanes_for(const TickRequest& request) {
  if (request.decimals == 0) {
    return request.is_long ? tick_lanes<false, true, Source> : tick_lanes<false, false, Source>;
  }
  return request.is_long ? tick_lanes<true, true, Source> : tick_lanes<true, false, Source>;
}

}  // namespace

std::uint64_t take_numbers(EitherSource cells, std::size_t count, const NumberRequest& request,
                           Tag* tags, std::uint64_t* payloads) {
  return cells.spans != nullptr
             ? lanes_for<Spans>(request)(*cells.spans, count, request, tags, payloads)
             : lanes_for<CellRun>(request)(*cells.run, count, request, tags, payloads);
}

std::uint64_t take_ticks(EitherSource cells, std::size_t count, const TickRequest& request,
                         Ticks* times) {
  return cells.spans != nullptr ? lanes_for<Spans>(request)(*cells.spans, count, request, times)
                                : lanes_for<CellRun>(request)(*cells.run, count, request, times);
}

#endif

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(take_numbers);
HWY_EXPORT(take_ticks);

std::uint64_t convert_numbers(EitherSource cells, std::size_t count, const NumberRequest& request,
                              Tag* tags, std::uint64_t* payloads) {
  return first_bits(count) &
         ~HWY_DYNAMIC_DISPATCH(take_numbers)(cells, count, request, tags, payloads);
}

std::uint64_t convert_ticks(EitherSource cells, std::size_t count, const TickRequest& request,
                            Ticks* times) {
  return first_bits(count) & ~HWY_DYNAMIC_DISPATCH(take_ticks)(cells, count, request, times);
}

}  // namespace vigil::trace
#endif

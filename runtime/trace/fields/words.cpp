#include "vigil/trace/fields/words.h"

#include <type_traits>

#include "vigil/trace/fields/digits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/fields/words.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vigil/trace/fields/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {
namespace {

template <class Source>
std::uint64_t mark_each_missing(const Source& cells, std::size_t count, Tag* tags) {
  std::uint64_t empty = 0;
  for (std::size_t row = 0; row < count; ++row) {
    if (cells[row].size != 0) continue;
    tags[row] = Tag::Missing;
    empty |= std::uint64_t{1} << row;
  }
  return empty;
}

#if VIGIL_GATHERS

/// The text that a cell's first bytes must be, but for the bits that are not in `care`.
struct Spelling {
  std::uint64_t word;
  std::uint64_t care;
  std::size_t size;
};

constexpr Spelling kTrue{word_of("TRUE"), 0xdfdfdfdf, 4};
constexpr Spelling kFalse{word_of("FALSE"), 0xdfdfdfdfdf, 5};
constexpr Spelling kOne{'1', 0xff, 1};
constexpr Spelling kZero{'0', 0xff, 1};

HWY_INLINE Words spell(Words head, Words size, Spelling spelling) {
  return equal(head & all(spelling.care), all(spelling.word)) & equal(size, all(spelling.size));
}

/// By the byte that ends a cell, which saves loading its size.
HWY_INLINE Words spell(Words head, char end, Spelling spelling) {
  const std::size_t shift = 8 * spelling.size;
  return equal(head & all(spelling.care | std::uint64_t{0xff} << shift),
               all(spelling.word | std::uint64_t{static_cast<std::uint8_t>(end)} << shift));
}

/// Calls `step` on a whole block of tags, with a mask that has a bit for each.
template <class Step>
HWY_INLINE void update_tags(Tag* tags, std::uint64_t bits, Step step) {
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < kBlockRows; i += hn::Lanes(kBytes)) {
    const std::uint64_t some = bits >> i;
    auto* const bytes = reinterpret_cast<std::uint8_t*>(tags + i);
    const auto mask = hn::LoadMaskBits(kBytes, reinterpret_cast<const std::uint8_t*>(&some));
    hn::StoreU(step(hn::LoadU(kBytes, bytes), hn::VecFromMask(kBytes, mask)), kBytes, bytes);
  }
}

template <bool ByEnd, bool TakesDigits, class Source>
HWY_NOINLINE std::uint64_t boolean_lanes(const Source& cells, std::size_t count, char end,
                                         Tag* tags) {
  std::uint64_t truths = 0;
  const auto step = [&](const Source& some, std::size_t row) HWY_ATTR {
    const Words head = words_of(some);
    const auto is = [&](Spelling spelling) HWY_ATTR {
      if constexpr (ByEnd) return spell(head, end, spelling);
      return spell(head, sizes_of(some), spelling);
    };
    const Words is_true = TakesDigits ? is(kTrue) | is(kOne) : is(kTrue);
    truths |= bits_of(is_true) << row;
    return is_true | (TakesDigits ? is(kFalse) | is(kZero) : is(kFalse));
  };
  const std::uint64_t taken = for_each_vector(cells, count, step);
  update_tags(tags, truths, [](auto /*old*/, auto is_true) HWY_ATTR {
    return hn::Set(kBytes, static_cast<std::uint8_t>(Tag::False)) - is_true;  // A true mask is -1.
  });
  return taken;
}

template <class Source>
std::uint64_t booleans_in(const Source& cells, std::size_t count, bool takes_digits, Tag* tags) {
  if constexpr (std::is_same_v<Source, Spans>) {
    if (cells.end != 0) {
      return takes_digits ? boolean_lanes<true, true>(cells, count, cells.end, tags)
                          : boolean_lanes<true, false>(cells, count, cells.end, tags);
    }
  }
  return takes_digits ? boolean_lanes<false, true>(cells, count, 0, tags)
                      : boolean_lanes<false, false>(cells, count, 0, tags);
}

template <class Source>
std::uint64_t words_in(const Source& cells, std::size_t count) {
  return for_each_vector(cells, count, [](const Source& some, std::size_t /*row*/) HWY_ATTR {
    const Words head = words_of(some);
    const Words size = sizes_of(some);
    const auto lower = hn::BitCast(kBytes, head | all(each_byte(0x20)));
    const auto past_z = hn::SaturatedSub(lower - hn::Set(kBytes, 'a'), hn::Set(kBytes, 'z' - 'a'));
    // An `e` may start an exponent.
    const auto is_letter =
        hn::AndNot(hn::Eq(lower, hn::Set(kBytes, 'e')), hn::Eq(past_z, hn::Zero(kBytes)));
    const Words letters = hn::BitCast(kWords, hn::VecFromMask(kBytes, is_letter));
    const Words is_short = equal(hn::ShiftRight<3>(size), all(0));
    const Words beyond = is_short & (all(UINT64_MAX) << (hn::ShiftLeft<3>(size) & all(63)));
    return hn::Not(equal(hn::AndNot(beyond, letters), all(0)) | spell(head, size, kTrue) |
                   spell(head, size, kFalse));
  });
}

template <class Source>
std::uint64_t empties_in(const Source& cells, std::size_t count, Tag* tags) {
  if (count < kWidth) return mark_each_missing(cells, count, tags);
  const auto is_empty = [](const Source& some, std::size_t /*row*/)
                            HWY_ATTR { return equal(sizes_of(some), all(0)); };
  const std::uint64_t empty = for_each_vector(cells, count, is_empty);
  static_assert(Tag::Missing == Tag{0});
  if (empty != 0) {
    update_tags(tags, empty, [](auto old, auto mask) HWY_ATTR { return hn::AndNot(mask, old); });
  }
  return empty;
}

#else

template <class Source>
std::uint64_t booleans_in(const Source& /*cells*/, std::size_t /*count*/, bool /*takes_digits*/,
                          Tag* /*tags*/) {
  return 0;
}
template <class Source>
std::uint64_t words_in(const Source& /*cells*/, std::size_t /*count*/) {
  return 0;
}
template <class Source>
std::uint64_t empties_in(const Source& cells, std::size_t count, Tag* tags) {
  return mark_each_missing(cells, count, tags);
}

#endif

}  // namespace

// Each gives a bit for each cell that it takes.

std::uint64_t take_booleans(EitherSource cells, std::size_t count, bool takes_digits, Tag* tags) {
  return cells.spans != nullptr ? booleans_in(*cells.spans, count, takes_digits, tags)
                                : booleans_in(*cells.run, count, takes_digits, tags);
}

std::uint64_t take_words(EitherSource cells, std::size_t count) {
  return cells.spans != nullptr ? words_in(*cells.spans, count) : words_in(*cells.run, count);
}

std::uint64_t take_empties(EitherSource cells, std::size_t count, Tag* tags) {
  return cells.spans != nullptr ? empties_in(*cells.spans, count, tags)
                                : empties_in(*cells.run, count, tags);
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(take_booleans);
HWY_EXPORT(take_words);
HWY_EXPORT(take_empties);

std::uint64_t convert_booleans(EitherSource cells, std::size_t count, bool takes_digits,
                               Tag* tags) {
  return first_bits(count) & ~HWY_DYNAMIC_DISPATCH(take_booleans)(cells, count, takes_digits, tags);
}

std::uint64_t decline_all_but_words(EitherSource cells, std::size_t count) {
  return first_bits(count) & ~HWY_DYNAMIC_DISPATCH(take_words)(cells, count);
}

std::uint64_t mark_missing(EitherSource cells, std::size_t count, Tag* tags) {
  return first_bits(count) & ~HWY_DYNAMIC_DISPATCH(take_empties)(cells, count, tags);
}

}  // namespace vigil::trace
#endif

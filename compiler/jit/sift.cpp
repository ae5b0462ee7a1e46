// The vector code of sieves.h.
#include <algorithm>
#include <bit>
#include <cstring>

#include "vigil/jit/sieves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/jit/sift.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vigil/trace/byte_masks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::jit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = trace::HWY_NAMESPACE::Bytes<kWordRows>;
using Mask = std::uint64_t;

/// Bit i says whether `compare(items[i], pivot)`. The items are only ever read as vectors.
template <class T, class Compare>
HWY_INLINE Mask mask_of(const void* items, T pivot, Compare compare) {
  const hn::CappedTag<T, kWordRows> lanes;
  Mask mask = 0;
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < kWordRows; i += hn::Lanes(lanes)) {
    const auto some = hn::LoadU(lanes, static_cast<const T*>(items) + i);
    Mask bits = 0;
    hn::StoreMaskBits(lanes, compare(some, hn::Set(lanes, pivot)),
                      reinterpret_cast<std::uint8_t*>(&bits));
    mask |= bits << i;
  }
  return mask;
}

struct Below {
  HWY_INLINE auto operator()(auto a, auto b) const { return hn::Lt(a, b); }
};
struct Above {
  HWY_INLINE auto operator()(auto a, auto b) const { return hn::Gt(a, b); }
};
struct Same {
  HWY_INLINE auto operator()(auto a, auto b) const { return hn::Eq(a, b); }
};

template <class T>
HWY_INLINE Mask by_order(const void* items, T pivot, const std::array<Mask, 3>& answers) {
  const auto [below, at, above] = answers;
  if (below == above) return at == below ? at : below ^ mask_of(items, pivot, Same());
  return at ^ (below != at ? mask_of(items, pivot, Below()) : mask_of(items, pivot, Above()));
}

/// For texts of one size, which a Word or two must cover.
template <class Word>
HWY_INLINE Mask same_ends(const std::uint64_t* texts, Mask candidates, std::string_view wanted) {
  const auto word = [](const char* chars) {
    Word loaded;
    std::memcpy(&loaded, chars, sizeof loaded);
    return loaded;
  };
  const std::size_t tail = wanted.size() - sizeof(Word);
  const Word first = word(&wanted.front());
  const Word last = word(&wanted[tail]);
  Mask same = 0;
  for (; candidates != 0; candidates &= candidates - 1) {
    const int i = std::countr_zero(candidates);
    const auto* chars = reinterpret_cast<const char*>(texts[i]);
    same |= Mask{((word(chars) ^ first) | (word(chars + tail) ^ last)) == 0} << i;
  }
  return same;
}

HWY_INLINE Mask same_texts(const trace::Column& column, Mask texts, std::string_view wanted) {
  const std::size_t size = wanted.size();
  Mask same = texts & mask_of(column.sizes, static_cast<std::uint32_t>(size), Same());
  if (size == 0) return same;
  if (size < 2) return same_ends<std::uint8_t>(column.payloads, same, wanted);
  if (size < 4) return same_ends<std::uint16_t>(column.payloads, same, wanted);
  if (size < 8) return same_ends<std::uint32_t>(column.payloads, same, wanted);
  same = same_ends<std::uint64_t>(column.payloads, same, wanted);
  for (Mask left = size > 16 ? same : 0; left != 0; left &= left - 1) {
    const int i = std::countr_zero(left);
    if (column[i].text() != wanted) same ^= Mask{1} << i;
  }
  return same;
}

HWY_NOINLINE Mask one_by_one(const Sieve& sieve, const trace::Column& column, Mask rows) {
  Mask passed = 0;
  for (; rows != 0; rows &= rows - 1) {
    const int i = std::countr_zero(rows);
    passed |= Mask{sieve.test(column[i], sieve.literal)} << i;
  }
  return passed;
}

HWY_INLINE Mask sift_word(const Sieve& sieve, const trace::Column& whole, std::size_t first) {
  const Bytes tags(reinterpret_cast<const char*>(whole.tags + first));
  const Mask missing = tags.any_of(static_cast<char>(Tag::Missing));
  const Mask falses = tags.any_of(static_cast<char>(Tag::False));
  const Mask trues = tags.any_of(static_cast<char>(Tag::True));
  Mask passed =
      (missing & sieve.by_tag[0]) | (falses & sieve.by_tag[1]) | (trues & sieve.by_tag[2]);
  Mask left = ~(missing | falses | trues);
  if (left == 0) return passed;

  const trace::Column column{whole.tags + first, whole.payloads + first, whole.sizes + first};
  if (sieve.orders_numbers) {
    const Mask integers = tags.any_of(static_cast<char>(Tag::Int));
    const Mask reals = tags.any_of(static_cast<char>(Tag::Float));
    if (integers != 0) {
      passed |= integers & by_order(column.payloads, sieve.integer_pivot, sieve.by_integer);
    }
    if (reals != 0) passed |= reals & by_order(column.payloads, sieve.real_pivot, sieve.by_real);
    left &= ~(integers | reals);
  }
  if (left != 0 && sieve.compares_texts) {
    const Mask texts = tags.any_of(static_cast<char>(Tag::Text));
    const auto [same, other] = sieve.by_text;
    passed |=
        (texts & other) ^ (same != other ? same_texts(column, texts, sieve.literal.text()) : 0);
    left &= ~texts;
  }
  return left != 0 ? passed | one_by_one(sieve, column, left) : passed;
}

void sift_column(const Sieve& sieve, const trace::Column& column, std::size_t rows, Mask* masks,
                 std::size_t stride) {
  if (rows < kWordRows) {
    *masks = one_by_one(sieve, column, (Mask{1} << rows) - 1);
    return;
  }
  for (std::size_t first = 0; first < rows; first += kWordRows, masks += stride) {
    // The last word overlaps the one before it, so that nothing past the column is read.
    const std::size_t start = std::min(first, rows - kWordRows);
    *masks = sift_word(sieve, column, start) >> (first - start);
  }
}

void sift_bytes(const char* flags, std::size_t rows, Mask* masks, std::size_t stride) {
  for (std::size_t first = 0; first < rows; first += kWordRows, masks += stride) {
    *masks = Bytes(flags + first).any_of(1);
  }
}

std::int64_t count_in_word(const Ticks* times, Ticks time) {
  return std::popcount(mask_of(times, time, Below()));
}

}  // namespace
}  // namespace vigil::jit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::jit {

HWY_EXPORT(sift_column);
HWY_EXPORT(sift_bytes);
HWY_EXPORT(count_in_word);

void sift(const Sieve& sieve, const trace::Column& column, std::size_t rows, std::uint64_t* masks,
          std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(sift_column)(sieve, column, rows, masks, stride);
}

void sift_flags(const void* flags, std::size_t rows, std::uint64_t* masks, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(sift_bytes)(static_cast<const char*>(flags), rows, masks, stride);
}

std::int64_t count_before(const Ticks* times, std::int64_t size, Ticks time) {
  if (size != kWordRows) return std::lower_bound(times, times + size, time) - times;
  return HWY_DYNAMIC_DISPATCH(count_in_word)(times, time);
}

}  // namespace vigil::jit
#endif

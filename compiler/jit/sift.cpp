// The vector code of sieves.h.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "vigil/jit/sieves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/jit/sift.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vigil/jit/lane_masks-inl.h"
#include "vigil/trace/byte_masks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::jit::HWY_NAMESPACE {
namespace {

using Bytes = trace::HWY_NAMESPACE::Bytes<kWordRows>;
using Mask = std::uint64_t;

/// Calls `use` with a function that gives a word's mask from its payloads, so that what the answers
/// decide is not asked again for each word.
template <class T, class Use>
HWY_INLINE auto by_order(T pivot, const std::array<Mask, 3>& answers, Use use) {
  const auto with = [&](Mask flip, auto compare) HWY_ATTR {
    return use([=](const void* items) HWY_ATTR { return flip ^ mask_of(items, pivot, compare); });
  };
  const auto [below, at, above] = answers;
  if (below != above) return below != at ? with(at, Below()) : with(at, Above());
  if (at != below) return with(below, Same());
  return use([all = at](const void*) { return all; });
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

/// Which of a word's rows have each tag, up to Text.
using TagMasks = std::array<Mask, static_cast<std::size_t>(Tag::Text) + 1>;

HWY_INLINE Mask rows_with(const Tag* tags, Tag tag) {
  return Bytes(reinterpret_cast<const char*>(tags)).any_of(static_cast<char>(tag));
}

HWY_INLINE Mask sift_word(const Sieve& sieve, const trace::Column& column, const TagMasks& tags) {
  const auto [missing, falses, trues, integers, reals, texts] = tags;
  Mask passed =
      (missing & sieve.by_tag[0]) | (falses & sieve.by_tag[1]) | (trues & sieve.by_tag[2]);
  Mask left = ~(missing | falses | trues);
  if (sieve.orders_numbers) {
    const auto once = [&](auto sift) HWY_ATTR { return sift(column.payloads); };
    if (integers != 0) passed |= integers & by_order(sieve.integer_pivot, sieve.by_integer, once);
    if (reals != 0) passed |= reals & by_order(sieve.real_pivot, sieve.by_real, once);
    left &= ~(integers | reals);
  }
  if (texts != 0 && sieve.compares_texts) {
    const auto [same, other] = sieve.by_text;
    passed |=
        (texts & other) ^ (same != other ? same_texts(column, texts, sieve.literal.text()) : 0);
    left &= ~texts;
  }
  return left != 0 ? passed | one_by_one(sieve, column, left) : passed;
}

/// The least and the greatest. Requires whole words.
HWY_INLINE std::pair<Tag, Tag> range_of(const Tag* tags, std::size_t rows) {
  const hn::CappedTag<std::uint8_t, kWordRows> lanes;
  auto least = hn::Set(lanes, UINT8_MAX);
  auto most = hn::Zero(lanes);
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < rows; i += hn::Lanes(lanes)) {
    const auto some = hn::LoadU(lanes, reinterpret_cast<const std::uint8_t*>(tags) + i);
    least = hn::Min(least, some);
    most = hn::Max(most, some);
  }
  auto low = static_cast<std::uint8_t>(*tags);
  auto high = low;
  while (low > 0 && !hn::AllTrue(lanes, hn::Eq(hn::Max(least, hn::Set(lanes, low)), least))) --low;
  while (!hn::AllTrue(lanes, hn::Eq(hn::Min(most, hn::Set(lanes, high)), most))) ++high;
  return {static_cast<Tag>(low), static_cast<Tag>(high)};
}

/// So many words of a column stay in the nearest cache while all its sieves pass over them.
constexpr std::size_t kBlockWords = 32;

void sift_block(const Rack& rack, const trace::Column& column, std::size_t words, Mask* masks,
                std::size_t stride) {
  const auto [least, most] = range_of(column.tags, words * kWordRows);
  std::array<TagMasks, kBlockWords> tags;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  bool has_tags = false;
  const bool has_integers = least == Tag::Int && most == Tag::Int;
  alignas(64) std::array<std::int16_t, kBlockWords * kWordRows>
      shorts;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  if (has_integers && rack.centre)
    narrow(column.payloads, words * kWordRows, *rack.centre, shorts.data());
  for (const Sieve& sieve : rack.sieves) {
    Mask* const out = masks + sieve.slot;
    const auto each_word = [out, words, stride](const auto* items) HWY_ATTR {
      return [=](auto sift) HWY_ATTR {
        for (std::size_t i = 0; i < words; ++i) out[i * stride] = sift(items + i * kWordRows);
      };
    };
    if (most <= Tag::True) {
      // Of three tags and two answers, at most one tag has an answer of its own.
      const auto [missing, no, yes] = sieve.by_tag;
      const Tag odd = missing == no ? Tag::True : missing == yes ? Tag::False : Tag::Missing;
      const Mask usual = missing == no ? no : yes;
      const Mask differs = usual ^ sieve.by_tag[static_cast<std::size_t>(odd)];
      const Tag* const first = column.tags;
      for (std::size_t i = 0; i < words; ++i) {
        out[i * stride] = usual ^ (differs & rows_with(first + i * kWordRows, odd));
      }
    } else if (sieve.orders_numbers && has_integers && rack.centre) {
      by_order(static_cast<std::int16_t>(sieve.integer_pivot - *rack.centre), sieve.by_integer,
               each_word(shorts.data()));
    } else if (sieve.orders_numbers && has_integers) {
      by_order(sieve.integer_pivot, sieve.by_integer, each_word(column.payloads));
    } else if (sieve.orders_numbers && least == Tag::Float && most == Tag::Float) {
      by_order(sieve.real_pivot, sieve.by_real, each_word(column.payloads));
    } else {
      for (std::size_t i = 0; i < words; ++i) {
        const trace::Column word = rows_from(column, i * kWordRows);
        for (std::size_t tag = 0; !has_tags && tag < tags[i].size(); ++tag) {
          tags[i][tag] = rows_with(word.tags, static_cast<Tag>(tag));
        }
        out[i * stride] = sift_word(sieve, word, tags[i]);
      }
      has_tags = true;
    }
  }
}

void sift_column(const Rack& rack, const trace::Column& column, std::size_t rows, Mask* masks,
                 std::size_t stride) {
  const std::size_t whole = rows / kWordRows;
  const std::size_t rest = rows % kWordRows;
  for (std::size_t word = 0; word < whole; word += kBlockWords) {
    sift_block(rack, rows_from(column, word * kWordRows), std::min(kBlockWords, whole - word),
               masks + word * stride, stride);
  }
  if (rest == 0) return;
  Mask* const last = masks + whole * stride;
  // The last word overlaps the one before it, so that nothing past the column is read.
  if (whole > 0) sift_block(rack, rows_from(column, rows - kWordRows), 1, last, stride);
  for (const Sieve& sieve : rack.sieves) {
    last[sieve.slot] = whole > 0 ? last[sieve.slot] >> (kWordRows - rest)
                                 : one_by_one(sieve, column, (Mask{1} << rest) - 1);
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

void sift(const Rack& rack, const trace::Column& column, std::size_t rows, std::uint64_t* masks,
          std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(sift_column)(rack, column, rows, masks, stride);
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

// Finds the ends of cells in CSV that has quotes. Highway includes it once for each target.
#if defined(VIGIL_TRACE_CSV_STRIP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_CSV_STRIP_INL_H
#undef VIGIL_TRACE_CSV_STRIP_INL_H
#else
#define VIGIL_TRACE_CSV_STRIP_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "vigil/trace/byte_masks-inl.h"
#include "vigil/trace/csv/scan.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

/// Bit i is the parity of bits 0 to i: of quotes, whether byte i is in a quoted cell.
HWY_INLINE std::uint64_t running_parity(std::uint64_t bits) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
  const hn::Full128<std::uint64_t> words;
  return hn::GetLane(hn::CLMulLower(hn::Set(words, bits), hn::Set(words, UINT64_MAX)));
#else
  HWY_UNROLL(6)
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
#endif
}

/// Up to 64 blocks of 64 bytes. One loop makes each block's masks, and another does the logic on
/// the masks of several blocks at once. Neither branches on the text.
class Strip {
 public:
  static constexpr std::size_t kBlocks = 64;
  static constexpr std::size_t kBytes = 64 * kBlocks;

  /// `before` is the byte before the first strip, and is neither a quote nor in quotes.
  Strip(char separator, char before) : separator_(separator) {
    quotes_[0] = 0;
    breaks_[0] = std::uint64_t{before == separator || before == '\n'} << 63;
    returns_[0] = std::uint64_t{before == '\r'} << 63;
  }

  /// Takes the start of padded text, which follows the last strip, and adds to the flags of `scan`.
  /// Gives a bit for each block in which cells end.
  HWY_INLINE std::uint64_t read(std::string_view text, CsvScan& scan) {
    text = text.substr(0, kBytes);
    const std::size_t blocks = (text.size() + 63) / 64;
    scan.is_plain ? make_masks<true>(text, blocks) : make_masks<false>(text, blocks);
    const std::uint64_t with_ends = find_ends(blocks, scan);
    if (blocks == kBlocks) {
      for (Masks* const masks : {&quotes_, &breaks_, &returns_}) (*masks)[0] = (*masks)[kBlocks];
    }
    if (!has_doubts_) return with_ends;
    std::size_t block = 0;
    while (doubts_[block] == 0) ++block;
    ends_[block] &= before_first(doubts_[block]);
    return with_ends & UINT64_MAX >> (63 - block);
  }

  [[nodiscard]] std::uint64_t cell_ends(std::size_t block) const { return ends_[block]; }
  [[nodiscard]] std::uint64_t row_ends(std::size_t block) const {
    return ends_[block] & feeds_[1 + block];
  }
  /// Writes the masks of a whole strip, of which those past the text mean nothing.
  HWY_INLINE void copy_breaks(std::uint64_t* feeds, std::uint64_t* breaks) const {
    for (std::size_t i = 0; i < kBlocks; i += hn::Lanes(kWords)) {
      hn::StoreU(hn::LoadU(kWords, &feeds_[1 + i]), kWords, feeds + i);
      hn::StoreU(hn::LoadU(kWords, &breaks_[1 + i]), kWords, breaks + i);
    }
  }
  /// Whether it has stopped short of what only the general path reads.
  [[nodiscard]] bool has_doubts() const { return has_doubts_; }

 private:
  static constexpr std::size_t kMostWords = 8;
  static constexpr hn::CappedTag<std::uint64_t, kMostWords> kWords{};
  /// The first is of the block before the strip.
  using Masks = std::array<std::uint64_t, 1 + kBlocks + kMostWords>;

  /// Once a cell has had one of the others, they need not be sought.
  template <bool SeeksOthers>
  HWY_INLINE void make_masks(std::string_view text, std::size_t blocks) {
    const char separator = separator_;
    std::uint64_t in_quotes = in_quotes_;
    for (std::size_t i = 1; i <= blocks; ++i) {
      const Bytes<64> bytes(text.data() + 64 * (i - 1));
      // All are made before any is stored, since a store might be to the text.
      const std::uint64_t quotes = bytes.any_of('"');
      const std::uint64_t feeds = bytes.any_of('\n');
      const std::uint64_t breaks = bytes.any_of('\n', separator);
      const std::uint64_t returns = bytes.any_of('\r');
      if constexpr (SeeksOthers) others_[i] = bytes.below('!');
      quotes_[i] = quotes;
      feeds_[i] = feeds;
      breaks_[i] = breaks;
      returns_[i] = returns;
      quoted_[i] = running_parity(quotes) ^ in_quotes;
      in_quotes = 0 - (quoted_[i] >> 63);
    }
    in_quotes_ = in_quotes;
    if (text.size() == kBytes) return;
    for (Masks* const masks : {&quotes_, &quoted_, &feeds_, &breaks_, &returns_, &others_}) {
      (*masks)[blocks] &= UINT64_MAX >> (64 * blocks - text.size());
      std::fill_n(&(*masks)[blocks + 1], kMostWords, 0);
    }
  }

  HWY_INLINE std::uint64_t find_ends(std::size_t blocks, CsvScan& scan) {
    const auto none = hn::Zero(kWords);
    auto all_doubts = none;
    auto all_others = none;
    auto all_returns = none;
    auto all_quotes = none;
    auto all_doubled = none;
    auto all_quoted_feeds = none;
    std::uint64_t with_ends = 0;
    for (std::size_t i = 0; i < blocks; i += hn::Lanes(kWords)) {
      const auto at = [i](const Masks& masks) HWY_ATTR { return hn::LoadU(kWords, &masks[1 + i]); };
      const auto after = [&](const Masks& masks) HWY_ATTR {
        return hn::Or(hn::ShiftLeft<1>(at(masks)),
                      hn::ShiftRight<63>(hn::LoadU(kWords, &masks[i])));
      };
      const auto quotes = at(quotes_);
      const auto quoted = at(quoted_);
      const auto after_quoted = hn::Xor(quoted, quotes);
      const auto openers = hn::And(quotes, quoted);
      const auto after_closer = hn::AndNot(after_quoted, after(quotes_));
      const auto returns = hn::AndNot(quoted, at(returns_));
      const auto after_return = hn::AndNot(after_quoted, after(returns_));
      const auto cell_ends = hn::AndNot(quoted, at(breaks_));
      // A doubled quote is a closer and then an opener.
      const auto doubts = hn::Or3(hn::AndNot(hn::Or(after(breaks_), after_closer), openers),
                                  hn::AndNot(hn::Or3(cell_ends, openers, returns), after_closer),
                                  hn::AndNot(at(feeds_), after_return));

      all_doubts = hn::Or(all_doubts, doubts);
      all_others = hn::Or(all_others, hn::AndNot(hn::Or(cell_ends, returns), at(others_)));
      all_returns = hn::Or(all_returns, returns);
      all_quotes = hn::Or(all_quotes, quotes);
      all_doubled = hn::OrAnd(all_doubled, openers, after_closer);
      all_quoted_feeds = hn::OrAnd(all_quoted_feeds, at(feeds_), quoted);
      hn::StoreU(doubts, kWords, &doubts_[i]);
      hn::StoreU(cell_ends, kWords, &ends_[i]);
      std::uint64_t bits = 0;
      hn::StoreMaskBits(kWords, hn::Ne(cell_ends, none), reinterpret_cast<std::uint8_t*>(&bits));
      with_ends |= bits << i;
    }
    const auto any = [&](auto masks) HWY_ATTR { return !hn::AllTrue(kWords, hn::Eq(masks, none)); };
    has_doubts_ = any(all_doubts);
    scan.is_plain &= !any(all_others);
    scan.has_returns |= any(all_returns);
    scan.has_quotes |= any(all_quotes);
    scan.has_doubled_quotes |= any(all_doubled);
    scan.has_quoted_feeds |= any(all_quoted_feeds);
    return with_ends;
  }

  char separator_;
  bool has_doubts_ = false;
  std::uint64_t in_quotes_ = 0;  ///< It fills its word.
  Masks quotes_;
  Masks quoted_;  ///< From each opening quote up to its closing one.
  Masks feeds_;
  Masks breaks_;  ///< Line feeds and separators.
  Masks returns_;
  Masks others_{};  ///< Spaces, controls, and what is not ASCII.
  std::array<std::uint64_t, kBlocks> ends_;
  std::array<std::uint64_t, kBlocks> doubts_;
};

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

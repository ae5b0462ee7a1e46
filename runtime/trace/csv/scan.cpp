#include "vigil/trace/csv/scan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/csv/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vigil/trace/byte_masks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {
namespace {

/// Bit i is the parity of bits 0 to i: of quotes, whether byte i is in a quoted cell.
HWY_INLINE std::uint64_t running_parity(std::uint64_t bits) {
  HWY_UNROLL(6)
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

/// For each value of a byte, the places of its set bits.
HWY_ALIGN constexpr auto kPlaces = [] {
  std::array<std::array<std::uint16_t, 8>, 256> places{};
  for (unsigned byte = 0; byte < places.size(); ++byte) {
    for (unsigned bits = byte, i = 0; bits != 0; bits &= bits - 1, ++i) {
      places[byte][i] = static_cast<std::uint16_t>(std::countr_zero(bits));
    }
  }
  return places;
}();

/// Writes eight for each byte of the mask and keeps those that count, since a loop over the bits
/// would vary in length and be mispredicted. Gives the end of those kept.
HWY_INLINE std::uint16_t* write_offsets(std::uint64_t bits, std::size_t base, std::uint16_t* out) {
  const hn::CappedTag<std::uint16_t, 8> lanes;
  auto offset = hn::Set(lanes, static_cast<std::uint16_t>(base));
  HWY_UNROLL(8)
  for (int part = 0; part < 8; ++part, bits >>= 8) {
    const std::uint64_t byte = bits & 0xff;
    for (std::size_t i = 0; i < 8; i += hn::Lanes(lanes)) {
      hn::StoreU(hn::Add(hn::Load(lanes, &kPlaces[byte][i]), offset), lanes, out + i);
    }
    out += std::popcount(byte);
    offset = hn::Add(offset, hn::Set(lanes, 8));
  }
  return out;
}

/// What the last byte of the previous block was, in bit 0; `in_quotes` fills its word.
struct Carry {
  std::uint64_t was_closer = 0;
  std::uint64_t was_return = 0;
  std::uint64_t in_quotes = 0;
};

/// Scans the blocks from `base` on that are whole and hold nothing but cells and their ends; and
/// spaces and the like, if `AllowsSpaces`. Gives where they end.
template <bool AllowsSpaces>
HWY_INLINE std::size_t scan_simple(std::string_view text, std::size_t base, char separator,
                                   std::uint16_t*& out, std::size_t& rows) {
  for (; base + 64 <= text.size(); base += 64) {
    const Bytes<64> bytes(text.data() + base);
    const std::uint64_t feeds = bytes.any_of('\n');
    const std::uint64_t cell_ends = feeds | bytes.any_of(separator);
    if ((AllowsSpaces ? bytes.any_of('"', '\r') : bytes.below('"' + 1) & ~cell_ends) != 0) break;
    out = write_offsets(cell_ends, base + 1, out);
    rows += std::popcount(feeds);
  }
  return base;
}

}  // namespace

CsvScan scan(std::string_view text, char separator, std::uint16_t* starts) {
  std::uint16_t* out = starts;
  std::size_t rows = 0;
  std::size_t base = scan_simple<false>(text, 0, separator, out, rows);
  std::uint64_t all_others = 0;
  std::uint64_t all_returns = 0;
  std::uint64_t all_quotes = 0;
  std::uint64_t all_doubled = 0;
  std::uint64_t all_quoted_feeds = 0;
  for (Carry carry; base < text.size(); base += 64) {
    if (all_others != 0 && (all_quotes | all_returns) == 0) {
      base = scan_simple<true>(text, base, separator, out, rows);
    }
    const Bytes<64> bytes(text.data() + base);
    const std::uint64_t feeds = bytes.any_of('\n');
    const std::uint64_t quotes = bytes.any_of('"');
    std::uint64_t returns = bytes.any_of('\r');
    std::uint64_t cell_ends = feeds | bytes.any_of(separator);
    std::uint64_t doubts = text.size() - base < 64 ? std::uint64_t{1} << (text.size() - base) : 0;

    if ((all_quotes |= quotes) != 0) {
      const char before = base == 0 ? '\n' : text[base - 1];
      const std::uint64_t was_end =
          std::uint64_t{before == separator} | std::uint64_t{before == '\n'};
      const std::uint64_t quoted = running_parity(quotes) ^ carry.in_quotes;
      const std::uint64_t openers = quotes & quoted;
      const std::uint64_t closers = quotes & ~quoted;
      const std::uint64_t after_closer = closers << 1 | carry.was_closer;
      returns &= ~quoted;
      cell_ends &= ~quoted;
      // A doubled quote is a closer and then an opener.
      doubts |= openers & ~(cell_ends << 1 | was_end | after_closer);
      doubts |= after_closer & ~(cell_ends | openers | returns);
      carry.was_closer = closers >> 63;
      carry.in_quotes = 0 - (quoted >> 63);
      all_doubled |= openers & after_closer;
      all_quoted_feeds |= feeds & quoted;
    }
    doubts |= (returns << 1 | carry.was_return) & ~feeds;
    carry.was_return = returns >> 63;
    all_returns |= returns;
    all_others |= bytes.below('!') & ~(cell_ends | returns) & before_first(doubts);

    cell_ends &= before_first(doubts);
    out = write_offsets(cell_ends, base + 1, out);
    rows += std::popcount(cell_ends & feeds);
    if (doubts != 0) break;
  }
  return {static_cast<std::size_t>(out - starts),
          rows,
          all_others == 0,
          all_returns != 0,
          all_quotes != 0,
          all_doubled != 0,
          all_quoted_feeds != 0};
}

char* halve(std::string_view inner, char* out) {
  // Each stretch between quotes is copied whole, with some of what follows it.
  const char* const text = inner.data();
  std::uint64_t was_opener = 0;
  for (std::size_t base = 0; base < inner.size(); base += 64) {
    const std::size_t size = std::min<std::size_t>(inner.size() - base, 64);
    const std::uint64_t quotes = Bytes<64>(text + base).any_of('"') & UINT64_MAX >> (64 - size);
    const std::uint64_t odd = running_parity(quotes) ^ was_opener;
    was_opener = 0 - (odd >> 63);
    std::size_t from = 0;
    for (std::uint64_t dropped = quotes & odd; dropped != 0; dropped &= dropped - 1) {
      const std::size_t at = std::countr_zero(dropped);
      std::memcpy(out, text + base + from, 64);
      out += at - from;
      from = at + 1;
    }
    std::memcpy(out, text + base + from, 64);
    out += size - from;
  }
  return out;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(scan);
HWY_EXPORT(halve);

char* halve_quotes(std::string_view inner, char* out) {
  return HWY_DYNAMIC_DISPATCH(halve)(inner, out);
}

CsvScan scan_csv(std::string_view text, char separator, std::uint16_t* starts) {
  return HWY_DYNAMIC_DISPATCH(scan)(text, separator, starts);
}

}  // namespace vigil::trace
#endif

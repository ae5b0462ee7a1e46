#include "vigil/trace/csv/scan.h"

#include <bit>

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

/// Writes in fours, past the last if need be, since a loop of varying length would be mispredicted.
HWY_INLINE void write_offsets(std::uint64_t bits, std::uint32_t base, std::uint32_t* out) {
  do {
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      // Without the top bit, the compiler would branch on there being no bits left.
      *out++ = base + std::countr_zero(bits | std::uint64_t{1} << 63);
      bits &= bits - 1;
    }
  } while (bits != 0);
}

}  // namespace

CsvScan scan(std::string_view text, char separator, std::uint32_t* ends) {
  CsvScan found;
  // What the last byte of the previous block was, in bit 0; `in_quotes` fills its word.
  std::uint64_t was_end = 1;
  std::uint64_t was_closer = 0;
  std::uint64_t was_return = 0;
  std::uint64_t in_quotes = 0;
  for (std::size_t base = 0; base < text.size(); base += 64) {
    const Bytes<64> bytes(text.data() + base);
    const std::uint64_t feeds = bytes.any_of('\n');
    std::uint64_t cell_ends = feeds | bytes.any_of(separator);
    std::uint64_t doubts = text.size() - base < 64 ? std::uint64_t{1} << (text.size() - base) : 0;

    if ((bytes.any_of('"', '\r') | was_closer | was_return | in_quotes) != 0) {
      const std::uint64_t quotes = bytes.any_of('"');
      const std::uint64_t quoted = running_parity(quotes) ^ in_quotes;
      const std::uint64_t openers = quotes & quoted;
      const std::uint64_t closers = quotes & ~quoted;
      const std::uint64_t returns = bytes.any_of('\r') & ~quoted;
      const std::uint64_t after_closer = closers << 1 | was_closer;
      cell_ends &= ~quoted;
      // A doubled quote is a closer and then an opener.
      doubts |= openers & ~(cell_ends << 1 | was_end | after_closer);
      doubts |= after_closer & ~(cell_ends | openers | returns);
      doubts |= (returns << 1 | was_return) & ~feeds;
      doubts |= feeds & quoted;
      was_closer = closers >> 63;
      was_return = returns >> 63;
      in_quotes = 0 - (quoted >> 63);
      found.has_quotes |= quotes != 0;
      found.has_returns |= returns != 0;
    }
    was_end = cell_ends >> 63;

    cell_ends &= before_first(doubts);
    write_offsets(cell_ends, static_cast<std::uint32_t>(base), ends + found.cells);
    found.cells += std::popcount(cell_ends);
    found.rows += std::popcount(cell_ends & feeds);
    if (doubts != 0) break;
  }
  return found;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(scan);

CsvScan scan_csv(std::string_view text, char separator, std::uint32_t* ends) {
  return HWY_DYNAMIC_DISPATCH(scan)(text, separator, ends);
}

}  // namespace vigil::trace
#endif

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
#include "vigil/trace/csv/strip-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {
namespace {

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

/// Each of its loops allows more than the one before, and takes over where that one stops.
struct Scanner {
  std::string_view text;
  char separator;
  std::uint16_t* out;
  std::size_t base = 0;
  std::size_t rows = 0;
  // What it has met, as the union of each block's mask.
  std::uint64_t all_others = 0;
  std::uint64_t all_returns = 0;
  // What the last byte of the previous block was, in bit 0.
  std::uint64_t was_return = 0;

  /// Whole blocks of printable ASCII, with no quote.
  HWY_INLINE void scan_plain() {
    for (; base + 64 <= text.size(); base += 64) {
      const Bytes<64> bytes(text.data() + base);
      const std::uint64_t feeds = bytes.any_of('\n');
      const std::uint64_t cell_ends = feeds | bytes.any_of(separator);
      if ((bytes.below('"' + 1) & ~cell_ends) != 0) return;
      out = write_offsets(cell_ends, base + 1, out);
      rows += std::popcount(feeds);
    }
  }

  /// Whole blocks with no quote, and no carriage return alone.
  HWY_INLINE void scan_unquoted() {
    for (; base + 64 <= text.size(); base += 64) {
      const Bytes<64> bytes(text.data() + base);
      const std::uint64_t feeds = bytes.any_of('\n');
      const std::uint64_t returns = bytes.any_of('\r');
      const std::uint64_t cell_ends = feeds | bytes.any_of(separator);
      if ((bytes.any_of('"') | ((returns << 1 | was_return) & ~feeds)) != 0) return;
      was_return = returns >> 63;
      all_returns |= returns;
      all_others |= bytes.below('!') & ~(cell_ends | returns);
      out = write_offsets(cell_ends, base + 1, out);
      rows += std::popcount(feeds);
    }
  }

  /// The rest. It adds to the flags of `scan`.
  HWY_INLINE void scan_any(CsvScan& scan, CsvBreaks& masks) {
    masks.first = base / 64;
    Strip strip(separator, base == 0 ? '\n' : text[base - 1]);
    for (; base < text.size() && !strip.has_doubts(); base += Strip::kBytes) {
      std::uint64_t blocks = strip.read(text.substr(base), scan);
      strip.copy_breaks(&masks.feeds[base / 64], &masks.breaks[base / 64]);
      for (; blocks != 0; blocks &= blocks - 1) {
        const std::size_t block = std::countr_zero(blocks);
        out = write_offsets(strip.cell_ends(block), base + 64 * block + 1, out);
        rows += std::popcount(strip.row_ends(block));
      }
    }
  }
};

}  // namespace

CsvScan scan(std::string_view text, char separator, std::uint16_t* starts, CsvBreaks& breaks) {
  Scanner scanner{text, separator, starts};
  scanner.scan_plain();
  scanner.scan_unquoted();
  CsvScan found{.is_plain = scanner.all_others == 0, .has_returns = scanner.all_returns != 0};
  scanner.scan_any(found, breaks);
  found.cells = static_cast<std::size_t>(scanner.out - starts);
  found.rows = scanner.rows;
  return found;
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

CsvScan scan_csv(std::string_view text, char separator, std::uint16_t* starts, CsvBreaks& breaks) {
  return HWY_DYNAMIC_DISPATCH(scan)(text, separator, starts, breaks);
}

}  // namespace vigil::trace
#endif

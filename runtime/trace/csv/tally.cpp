#include "vigil/trace/csv/tally.h"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/csv/tally.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vigil/trace/byte_masks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

/// A loop over the blocks of each row would vary in length, and be mispredicted. So one loop counts
/// up to each block, and another adds the part of a block that is before each place.
void tally(std::string_view text, char separator, CsvBreaks& masks, const std::uint16_t* places,
           std::size_t stride, std::span<Tally> out) {
  const std::size_t blocks = (text.size() + 63) / 64;
  for (std::size_t i = 0; i < std::min(masks.first, blocks); ++i) {
    const Bytes<64> bytes(text.data() + 64 * i);
    masks.feeds[i] = bytes.any_of('\n');
    masks.breaks[i] = bytes.any_of('\n', separator);
  }
  std::array<std::uint32_t, CsvBreaks::kRoom> before;  // Both counts, in one word.
  const auto count = [&](std::size_t block, std::uint64_t bytes) HWY_ATTR {
    return static_cast<std::uint32_t>(std::popcount(masks.feeds[block] & bytes)) |
           static_cast<std::uint32_t>(std::popcount(masks.breaks[block] & bytes)) << 16;
  };
  before[0] = 0;
  for (std::size_t i = 0; i < text.size() / 64; ++i)
    before[i + 1] = before[i] + count(i, UINT64_MAX);
  for (std::size_t i = 0; i < out.size(); ++i, places += stride) {
    const std::size_t block = *places / 64;
    const std::uint32_t both = before[block] + count(block, (std::uint64_t{1} << *places % 64) - 1);
    out[i] = {static_cast<std::uint16_t>(both), static_cast<std::uint16_t>(both >> 16)};
  }
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(tally);

void tally_csv(std::string_view text, char separator, CsvBreaks& masks, const std::uint16_t* places,
               std::size_t stride, std::span<Tally> out) {
  HWY_DYNAMIC_DISPATCH(tally)(text, separator, masks, places, stride, out);
}

}  // namespace vigil::trace
#endif

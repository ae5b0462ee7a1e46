#include "vigil/trace/csv/tally.h"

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
void tally(std::string_view text, char separator, const std::uint16_t* places, std::size_t stride,
           std::span<Tally> out) {
  struct Block {
    std::uint64_t feeds;
    std::uint64_t separators;
    Tally before;
  };
  const auto count = [](const Block& block, std::uint64_t bytes) {
    return Tally{
        static_cast<std::uint16_t>(block.before.feeds + std::popcount(block.feeds & bytes)),
        static_cast<std::uint16_t>(block.before.separators +
                                   std::popcount(block.separators & bytes))};
  };
  std::array<Block, UINT16_MAX / 64 + 1> blocks;
  Tally total{};
  for (std::size_t i = 0; i <= text.size() / 64; ++i) {
    const Bytes<64> bytes(text.data() + 64 * i);
    blocks[i] = {bytes.any_of('\n'), bytes.any_of(separator), total};
    total = count(blocks[i], UINT64_MAX);
  }
  for (std::size_t i = 0; i < out.size(); ++i, places += stride) {
    out[i] = count(blocks[*places / 64], (std::uint64_t{1} << *places % 64) - 1);
  }
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(tally);

void tally_csv(std::string_view text, char separator, const std::uint16_t* places,
               std::size_t stride, std::span<Tally> out) {
  HWY_DYNAMIC_DISPATCH(tally)(text, separator, places, stride, out);
}

}  // namespace vigil::trace
#endif

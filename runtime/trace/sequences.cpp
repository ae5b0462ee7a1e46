#include "vigil/trace/sequences.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/sequences.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void fill_counting(std::int64_t first, std::int64_t* numbers, std::size_t size) {
  const hn::ScalableTag<std::int64_t> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto step = hn::Set(tag, static_cast<std::int64_t>(lanes));
  std::size_t at = 0;
#pragma GCC unroll 4
  for (auto next = hn::Iota(tag, first); at + lanes <= size; at += lanes) {
    hn::StoreU(next, tag, numbers + at);
    next = hn::Add(next, step);
  }
  for (; at < size; ++at) numbers[at] = first + static_cast<std::int64_t>(at);
}

std::size_t find_step_back(const std::int64_t* numbers, std::size_t size) {
  const hn::ScalableTag<std::int64_t> tag;
  const std::size_t lanes = hn::Lanes(tag);
  constexpr std::size_t kVectorsPerTest = 8;
  std::size_t at = 1;
  for (; at + kVectorsPerTest * lanes <= size; at += kVectorsPerTest * lanes) {
    auto steps_back = hn::FirstN(tag, 0);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kVectorsPerTest; ++i) {
      const std::int64_t* const here = numbers + at + i * lanes;
      steps_back = hn::Or(steps_back, hn::Lt(hn::LoadU(tag, here), hn::LoadU(tag, here - 1)));
    }
    if (!hn::AllFalse(tag, steps_back)) break;
  }
  while (at < size && numbers[at] >= numbers[at - 1]) ++at;
  return at;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(fill_counting);
HWY_EXPORT(find_step_back);

void count_from(std::int64_t first, std::span<std::int64_t> numbers) {
  HWY_DYNAMIC_DISPATCH(fill_counting)(first, numbers.data(), numbers.size());
}

std::size_t count_in_order(std::span<const std::int64_t> numbers) {
  return numbers.empty() ? 0 : HWY_DYNAMIC_DISPATCH(find_step_back)(numbers.data(), numbers.size());
}

}  // namespace vigil::trace
#endif

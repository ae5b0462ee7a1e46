#include "vigil/jit/time/spacing.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/jit/time/spacing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vigil::jit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

bool has_spacing(const Ticks* times, std::size_t size, Ticks spacing) {
  const hn::ScalableTag<Ticks> lanes;
  const std::size_t width = hn::Lanes(lanes);
  const auto wanted = hn::Set(lanes, spacing);
  auto odd = hn::Zero(lanes);
  std::size_t i = 0;
  HWY_UNROLL(4)
  for (; i + width < size; i += width) {
    const auto gaps = hn::Sub(hn::LoadU(lanes, times + i + 1), hn::LoadU(lanes, times + i));
    odd = hn::Or(odd, hn::Xor(gaps, wanted));
  }
  bool is_even = hn::AllTrue(lanes, hn::Eq(odd, hn::Zero(lanes)));
  for (; i + 1 < size; ++i) is_even &= times[i + 1] - times[i] == spacing;
  return is_even;
}

}  // namespace
}  // namespace vigil::jit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::jit {

HWY_EXPORT(has_spacing);

Ticks spacing_of(std::span<const Ticks> times) {
  const Ticks spacing = times[1] - times[0];
  // Most uneven rows are told by their span alone.
  if (static_cast<std::uint64_t>(spacing) * (times.size() - 1) !=
      static_cast<std::uint64_t>(times.back() - times.front())) {
    return 0;
  }
  return HWY_DYNAMIC_DISPATCH(has_spacing)(times.data(), times.size(), spacing) ? spacing : 0;
}

}  // namespace vigil::jit
#endif

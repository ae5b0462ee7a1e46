// A probability bound, judged on the share of obligations that hold.
#ifndef VIGIL_MONITOR_SHARE_H
#define VIGIL_MONITOR_SHARE_H

#include <cstdint>

namespace vigil {

struct ShareBound {
  enum class Relation : std::uint8_t { Below, AtMost, AtLeast, Above };
  static constexpr std::int64_t kOne = 1'000'000'000;

  Relation relation = Relation::AtLeast;
  std::int64_t billionths = 0;  ///< From 0 to kOne.

  /// Whether `held` of `decided` obligations meet it, exactly. Requires `decided > 0`.
  [[nodiscard]] constexpr bool admits(std::int64_t held, std::int64_t decided) const {
    // Long division, since `held * kOne` can overflow.
    std::int64_t share = held / decided;
    std::int64_t rest = held % decided;
    for (std::int64_t scale = 1; scale < kOne; scale *= 10) {
      share = 10 * share + 10 * rest / decided;
      rest = 10 * rest % decided;
    }
    const bool below = share < billionths;
    const bool above = share > billionths || (share == billionths && rest > 0);
    switch (relation) {
      case Relation::Below: return below;
      case Relation::AtMost: return !above;
      case Relation::AtLeast: return !below;
      case Relation::Above: return above;
    }
    return false;
  }
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_SHARE_H

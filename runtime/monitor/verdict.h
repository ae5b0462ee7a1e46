// From the counts of a property's obligations to its verdict.
#ifndef VIGIL_MONITOR_VERDICT_H
#define VIGIL_MONITOR_VERDICT_H

#include <cstdint>

#include "share.h"

namespace vigil {

/// The numbers are part of the C interface.
enum class Verdict : std::uint8_t { Holds = 0, Violated = 1, Inconclusive = 2 };

struct Obligations {
  std::int64_t violations = 0;
  std::int64_t pending = 0;
  std::int64_t triggers = 0;  ///< All of them. Only a probability bound needs it.
  bool lossy = false;         ///< The monitor ran out of room, so the counts may be too low.

  [[nodiscard]] constexpr std::int64_t decided() const { return triggers - pending; }
  [[nodiscard]] constexpr std::int64_t held() const { return decided() - violations; }
};

/// `probability` is null for a property that has none.
constexpr Verdict verdict_on(const Obligations& counts, const ShareBound* probability) {
  if (probability == nullptr) {
    if (counts.violations > 0) return Verdict::Violated;
  } else if (counts.decided() > 0 && !counts.lossy) {
    return probability->admits(counts.held(), counts.decided()) ? Verdict::Holds
                                                                : Verdict::Violated;
  }
  return counts.pending > 0 || counts.lossy ? Verdict::Inconclusive : Verdict::Holds;
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_VERDICT_H

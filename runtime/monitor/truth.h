// How a claim stands while more rows may come.
#ifndef VIGIL_MONITOR_TRUTH_H
#define VIGIL_MONITOR_TRUTH_H

#include <cstdint>

namespace vigil {

/// `SoFar` is what a claim would be if the trace ended now.
enum class Truth : std::uint8_t { False, FalseSoFar, Unknown, TrueSoFar, True };

constexpr Truth opposite(Truth a) {
  return static_cast<Truth>(static_cast<int>(Truth::True) - static_cast<int>(a));
}
constexpr Truth both(Truth a, Truth b) { return a < b ? a : b; }
constexpr Truth either(Truth a, Truth b) { return a < b ? b : a; }

}  // namespace vigil

#endif  // VIGIL_MONITOR_TRUTH_H

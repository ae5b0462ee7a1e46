// The fast path for dates, in any spelling or format: most stamps differ from an earlier one only
// in their minutes, seconds and fraction.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vigil/monitor/types.h"
#include "vigil/trace/clock/stamp.h"
#include "vigil/trace/fields/sources.h"

namespace vigil::trace {

/// Remembers a stamp of each length, all from one hour. Lengths vary where a writer drops a
/// fraction's last zeros.
class Shapes {
 public:
  static constexpr std::size_t kLongest = 48;

  struct Shape {
    /// A text has the shape if no byte, after an exclusive or with the pattern, is over its limit.
    alignas(16) std::array<std::uint8_t, kLongest> pattern;
    alignas(16) std::array<std::uint8_t, kLongest> limits;
    std::uint64_t fraction_mask;  ///< The low half of each of the first eight decimals that exists.
    std::uint32_t time_mask;      ///< Likewise, for two digits of minutes and two of seconds.
    std::uint8_t ninth_mask;
    std::uint8_t minutes_at;
    std::uint8_t seconds_at;
    std::uint8_t fraction_at;
  };

  /// Takes a text that the general path has read as `stamp`, and placed at `time`.
  void learn(std::string_view text, const Stamp& stamp, Ticks time);
  void forget() { lengths_ = 0; }

  /// Reads up to `count` cells, and gives how many came before the first that it declines.
  template <class Source>
  std::size_t read(Source cells, std::size_t count, Ticks* times) const;

 private:
  std::array<Shape, kLongest + 1> shapes_{};
  std::uint64_t lengths_ = 0;  ///< A bit for each that has a shape.
  Ticks hour_ = 0;
};

}  // namespace vigil::trace

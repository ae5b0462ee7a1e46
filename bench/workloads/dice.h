#pragma once

#include <cstdint>
#include <random>

namespace vigil::bench {

/// The same numbers on every run and platform, which the standard distributions do not promise.
class Dice {
 public:
  /// Both ends included.
  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(engine_() % (most - least + 1));
  }

  bool one_in(std::int64_t times) { return between(1, times) == 1; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace vigil::bench

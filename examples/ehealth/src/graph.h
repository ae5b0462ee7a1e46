// The device's one graph widget. Each call takes its lock, but nothing holds it between two.
#pragma once

#include <vigil/feature/feature.h>

#include <array>
#include <cstdint>

#include "probe.h"

enum class Series : std::uint8_t { Oxygen, Respiration };

class Graph {
 public:
  struct Picture {
    int points = 0;
    int foreign = 0;  ///< Those of another series than the one just plotted.
  };

  void clear() {
    const vigil::feature::Lock lock(mutex_);
    size_ = 0;
    vigil::feature::emit("graph cleared");
  }

  Picture plot(Series series, const Probe& probe) {
    const vigil::feature::Lock lock(mutex_);
    for (const int value : probe.readings) {
      VIGIL_ASSERT(size_ < kRoom);
      points_[size_++] = {series, value};
    }
    Picture picture{size_, 0};
    for (int i = 0; i < size_; ++i) picture.foreign += points_[i].series == series ? 0 : 1;
    return picture;
  }

 private:
  struct Point {
    Series series;
    int value;
  };
  static constexpr int kRoom = 16;

  vigil::feature::Mutex mutex_;
  std::array<Point, kRoom> points_{};
  int size_ = 0;
};

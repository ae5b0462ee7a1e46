// Turns a host's times into ticks since the first row, and back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "vigil/monitor/types.h"
#include "vigil/trace/duration.h"

namespace vigil::host {

class Timeline {
 public:
  explicit Timeline(std::int64_t ticks_per_number) : ticks_per_number_(ticks_per_number) {}

  /// Why the clock cannot move to `time`, if it cannot.
  [[nodiscard]] std::optional<std::string> fault_in(std::int64_t time) const {
    if (time < now_) {
      return "time steps back from " + std::to_string(now_) + " to " + std::to_string(time);
    }
    if (origin_ && ticks_at(time) > INT64_MAX) {
      return "the time " + std::to_string(time) + " is too far from the first row's, " +
             std::to_string(*origin_);
    }
    return std::nullopt;
  }

  void move_to(std::int64_t time) { now_ = time; }
  void mark_row() { origin_ = origin_.value_or(now_); }

  /// These two require a row.
  [[nodiscard]] Ticks now() const { return static_cast<Ticks>(ticks_at(now_)); }
  [[nodiscard]] std::int64_t time_at(Ticks ticks) const {
    return *origin_ + ticks / ticks_per_number_;
  }

 private:
  [[nodiscard]] trace::Int128 ticks_at(std::int64_t time) const {
    return (trace::Int128{time} - *origin_) * ticks_per_number_;
  }

  std::int64_t ticks_per_number_;
  std::int64_t now_ = INT64_MIN;
  std::optional<std::int64_t> origin_;
};

}  // namespace vigil::host

// The clock of a specimen: one that the reader will find, and in which the bounds make sense.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/trace/time_base.h"

namespace vigil::solver {

struct ClockPlan {
  trace::TimeBase base;
  std::vector<std::string> fields;  ///< Those to write; none if rows are counted.
  std::string format;               ///< For Dates.
  bool is_free = false;             ///< Whether the times are solved for.
  bool is_epoch = false;            ///< Only its size says what its unit is.
  Ticks quantum = 1;                ///< Every time that can be written is a multiple of it.
  Ticks step = 1;                   ///< A round time between rows.
  std::vector<Ticks> bounds;        ///< Those that are more than 0, in order.
  std::vector<std::string> assumptions;

  /// Whether the field is one of those to write.
  [[nodiscard]] bool has(const logic::Field& field) const;
  /// Throws Error if the interval does not suit the clock.
  [[nodiscard]] TickRange range(const logic::Spec& spec, const logic::Interval& interval) const;
  /// With a space between its fields.
  [[nodiscard]] std::string write(trace::Int128 ticks) const;
};

ClockPlan plan_clock(const logic::Spec& spec);

/// The epoch seconds of 2024, which is when dates start.
inline constexpr std::int64_t kFirstDate = 1'704'067'200;

}  // namespace vigil::solver

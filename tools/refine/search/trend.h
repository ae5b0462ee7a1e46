// Works out from the formula whether a greater value of a const can only help, or only harm.
//
// Note [Trends]. A formula is Up if, on each row, it can only go from false to true as the const
// grows. A value is Up if it never falls, and whether it is missing does not depend on the const.
// Whatever no rule shows to be so is Mixed. The rules hold for Kleene's three values too, and so
// for an open end.
//
// A formula that is Mixed may still be *peaked*: on each row it is true on one range of the const,
// if any. Such ranges meet in one range, so `abs(x - c) < 5` holds on all rows between two values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "vigil/refine/search/subject.h"

namespace vigil::refine::seek {

enum class Trend : std::uint8_t { Flat = 0, Up = 1, Down = 2, Mixed = 3 };

inline Trend operator|(Trend a, Trend b) {
  return static_cast<Trend>(static_cast<std::uint8_t>(a) | static_cast<std::uint8_t>(b));
}
inline Trend operator-(Trend a) {
  return a == Trend::Up ? Trend::Down : a == Trend::Down ? Trend::Up : a;
}

struct Leaning {
  Direction direction = Direction::Unknown;
  bool moves_triggers = false;  ///< Whether the const can change what is triggered.
  bool is_peaked = false;       ///< Whether the values that hold are one range, if any do.
};

/// `columns` says where the corpus keeps each field, whose signs and sizes some rules need.
Leaning leaning_of(const Subject& subject, const Goal& goal, const Corpus& corpus,
                   std::span<const std::size_t> columns);

}  // namespace vigil::refine::seek

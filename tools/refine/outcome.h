// What the ranges of a search mean for the value as it is written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/refine/refine.h"

namespace vigil::refine {

/// Near enough to tell which of two values is the greater, or the closer to a third.
long double magnitude_of(const std::string& digits);

/// Nothing unless all that hold lie on one side of it, leaving aside those that are only vacuous.
std::optional<Boundary> boundary_of(const Answer& answer);

/// Where every value holds, the tightest that the language allows, if there is one.
const Edge* tightest_limit(const Answer& answer);

struct Pick {
  Outcome outcome = Outcome::None;
  const Range* range = nullptr;  ///< That of the value to take, if there is one.
  const Edge* edge = nullptr;    ///< Its end beside a range that fails, if it has one.
};

/// If `current` fails, the nearest range that holds; else the nearest that ends its own run of
/// them. One that is not vacuous goes before any that is.
Pick pick_among(const std::vector<Range>& ranges, const std::string& current,
                bool heeds_vacuity = true);

}  // namespace vigil::refine

// Divides a const's scale into pieces, each with one verdict.
#pragma once

#include <vector>

#include "vigil/refine/search/rig.h"
#include "vigil/refine/search/trend.h"

namespace vigil::refine::seek {

/// It ends where the next one starts, or with the scale.
struct Piece {
  Point first;
  bool holds;
  bool vacuous;
  std::optional<ForcingRow> forced_by = std::nullopt;  ///< At its start.
};

struct Survey {
  std::vector<Piece> pieces;
  bool is_proved = true;
};

/// Requires a direction.
Survey survey_monotone(Rig& rig, const Leaning& leaning);

/// Tries each value at which something can change, if they are known and few, and else a sample.
Survey survey_any(Rig& rig, const Leaning& leaning);

/// The piece that starts at `upper`, whose point is next to that of `lower`.
Piece piece_between(Rig& rig, const Outcome& lower, const Outcome& upper);

}  // namespace vigil::refine::seek

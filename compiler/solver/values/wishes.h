// Turns any model into one that a person might have written.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vigil/solver/smt/session.h"

namespace vigil::solver {

struct Wish {
  /// From the weightiest. Those up to Real make it likelier that the monitor will agree.
  enum class Rank : std::uint8_t { Real, Present, Kind, Time, Value };

  Rank rank;
  /// A variable. Unless the session has met it, its default will do. If null, it is always wished.
  Term subject;
  std::vector<Term> rungs;  ///< From the best. The first that can hold is kept.
};

/// Requires that `check(assumptions)` has just given Sat. No wish is given up for a later one of
/// its rank, or for one of a later rank, unless the solving gets hard.
Model grant(Session& session, std::span<const Term> assumptions, std::vector<Wish> wishes);

}  // namespace vigil::solver

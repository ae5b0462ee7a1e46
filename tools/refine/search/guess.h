// Guesses where a monotone verdict changes, from slices of the corpus.
//
// Note [Guesses]. A run over the whole corpus costs a good part of a check, so bisection can afford
// only a few. A slice lacks the rows around it and may mislead; so nothing here decides anything,
// and a wrong guess costs only time.
#pragma once

#include <optional>

#include "vigil/refine/search/bracket.h"
#include "vigil/refine/search/rig.h"

namespace vigil::refine::seek {

/// What whole runs have shown. An end that has no outcome is that of the scale, and is untried.
struct Known {
  Bracket bracket;
  std::optional<Outcome> bad;
  std::optional<Outcome> good;
};

/// Where the last violation goes. Requires `known.bad`.
std::optional<Bracket> guess_extreme(Rig& rig, const Known& known);

/// Where the last trigger of the property goes.
std::optional<Bracket> guess_vacuity(Rig& rig, const Bracket& bracket, std::size_t property);

/// Two points around that at which the share of a property's obligations meets its bound. Requires
/// an outcome, and each to be complete.
std::optional<Bracket> guess_share(Rig& rig, const Known& known, std::size_t property);

}  // namespace vigil::refine::seek

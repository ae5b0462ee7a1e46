// The candidates that a choice turned down, so that it can be explained.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/configure/chooser.h"

namespace vigil::configure {

struct Loser {
  Selection selection;
  std::optional<Fault> fault;
  std::string objection;  ///< Without a fault: why the one item of `selection` is in no candidate.
};

struct Losers {
  std::vector<Loser> list;  ///< Best first.
  bool more = false;
};

/// The first few that rank above the choice, and those that failed a costly check on the way. If
/// nothing was chosen, also the most telling candidate for each of `contenders`.
Losers losers_of(const Menu& menu, Chooser& chooser, const Goal& goal, const Choice& choice,
                 const Selection& contenders);

}  // namespace vigil::configure

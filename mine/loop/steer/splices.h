// Cuts and joins past runs to break a temporal rule. Unlike a plot, this needs no chart, and so
// works where state is hidden.
#pragma once

#include <cstddef>
#include <random>
#include <vector>

#include "vigil/mine_loop/steer/aims.h"

namespace vigil::mine {

/// If the aim `is_to_stall`: the run with the longest wait, with a piece of that wait repeated.
/// Otherwise a way that opens the stretch, and then one that has led to the strike. It may be
/// empty.
std::vector<Action> splice_against(const Aim& aim, const History& history, std::mt19937_64& random);

}  // namespace vigil::mine

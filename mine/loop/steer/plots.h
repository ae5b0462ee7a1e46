// Looks in the chart for a run that would break a temporal rule, or move its bound.
#pragma once

#include <cstddef>
#include <optional>

#include "vigil/mine_loop/steer/aims.h"
#include "vigil/mine_loop/steer/chart.h"

namespace vigil::mine {

/// A way from the start that opens the aim's stretch and ends in its strike: as late as the chart
/// allows if the aim `is_to_stall`, and otherwise as soon. A stall that could go round a cycle for
/// ever does so for `stall` steps.
std::optional<Chart::Way> plot_against(const Aim& aim, Chart& chart, const History& history,
                                       std::size_t stall);

}  // namespace vigil::mine

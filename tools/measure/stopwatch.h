// Times pieces of work against each other, in CPU time of the calling thread.
#pragma once

#include <functional>
#include <vector>

namespace vigil::measure {

struct Effort {
  int runs = 10;
  /// A run repeats its work until it has taken this long.
  double least_seconds = 0.02;
};

struct Timing {
  double seconds = 0;  ///< For the work once, in the best run.
  double noise = 0;    ///< By what share of that the median run was slower.
};

/// Since the thread began.
double cpu_seconds();

/// The contestants take turns, so that a slow spell falls on all alike.
std::vector<Timing> time_in_turns(const std::vector<std::function<void()>>& contestants,
                                  const Effort& effort);

}  // namespace vigil::measure

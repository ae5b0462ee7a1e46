// What the benchmark of passes measures, and the tables that sum it up.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/table.h"

namespace vigil::bench::optimiser {

/// -O2 should nowhere take more than this many times as long as -O0.
inline constexpr double kMostLoss = 1.10;

/// The figures of -O2 over those of another pipeline, so less is better.
struct Ratio {
  std::string_view set;
  std::string spec;
  std::string_view log;
  std::string_view target;
  std::string without;  ///< The pass that the other lacks. Empty if it is -O0.
  double time = 1;
  double state = 1;
  double code = 1;
};

/// There is no ratio for a pass that changes nothing in a specification.
std::vector<Result> summarise(const std::vector<Ratio>& ratios,
                              const std::vector<std::string>& passes);

}  // namespace vigil::bench::optimiser

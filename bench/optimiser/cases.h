// The specifications on which passes are measured.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::bench::optimiser {

inline constexpr std::array<std::string_view, 3> kSets{"Catalogue", "Timescales", "Parametric"};

/// It reads only fields of `random_log`.
struct Case {
  std::string_view set;
  std::string name;
  std::string spec;
  /// Gives CSV of about that many rows, on which passes are judged in place of the random logs.
  std::function<std::string(std::int64_t rows)> own_log = {};
  /// If present, the specification holds on `own_log` and fails on this.
  std::function<std::string()> failing_log = {};
};

std::vector<Case> all_cases();

}  // namespace vigil::bench::optimiser

// Small random specifications, and what the reference evaluator makes of many short traces.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vigil/solver/proof/proof.h"

namespace vigil::testing {

enum class Family : std::uint8_t { Untimed, Timed, RowClock, Keyed, Claims, UntimedClaims };

constexpr bool is_untimed(Family family) {
  return family == Family::Untimed || family == Family::UntimedClaims;
}

/// Its properties have so few conditions and bounds that they often conflict or imply each other.
std::string close_knit_spec(std::uint64_t seed, Family family, int properties);

class Trials {
 public:
  /// Of an untimed family, every trace up to this length is among them.
  static constexpr std::size_t kExhaustiveRows = 3;

  Trials(const logic::Spec& spec, std::uint64_t seed, Family family);

  /// The rows of the shortest that answers the question.
  [[nodiscard]] std::optional<std::size_t> shortest(const solver::Question& question) const;

 private:
  struct Trial {
    std::size_t rows;
    std::vector<bool> holds, triggered;
    auto operator<=>(const Trial&) const = default;
  };
  std::set<Trial> trials_;
};

}  // namespace vigil::testing

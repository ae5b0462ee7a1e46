// Where a threshold lies, and whether it is real.
//
// Note [Boundaries]
// Any two overlapping clouds of numbers have a threshold past which one of them happens not to
// reach, and the next sample would move it. At a real boundary the rows that it shuts out, or in,
// stand right up against it, about as thick as they are elsewhere. How thick they stand also says
// how far the true threshold can be from the last of them, and the roundest number there is chosen.
#pragma once

#include <optional>
#include <vector>

#include "vigil/mine_rule/rule.h"
#include "vigil/mine_rules/variables.h"

namespace vigil::mine::rules {

enum class Side : std::uint8_t { Low, High };

struct Boundary {
  double level = 0;  ///< The last that is inside.
  Test test = Test::AtMost;
  Literal value;
  double gap_low = 0;
  double gap_high = 0;
  bool is_sharp = false;
  std::vector<RowNumber> nearest;  ///< The few rows that stand against it.
};

/// A multiple of the greatest step, of 10, 5, 1, 0.5 and so on, that has one from `from` to `to`,
/// which may come in either order. Of several, the closest to `from`.
double roundest(double from, double to);

/// Widens a condition on one side, for as long as the rows of `context` that it takes in are
/// `hits`, with the confidence. Nothing if there is no end to that.
std::optional<Boundary> widen(const Variable& variable, const Term& term, Side side,
                              const Bits& context, const Bits& hits, double confidence);

/// Bounds a conclusion on one side, around all the rows of `cover` but up to `exceptions` strays.
/// Nothing if no row would be outside.
std::optional<Boundary> enclose(const Variable& variable, Side side, const Bits& cover,
                                std::size_t exceptions);

}  // namespace vigil::mine::rules

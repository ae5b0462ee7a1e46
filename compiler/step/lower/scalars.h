// Values whose type is known when compiling. They need no tag, and no code for floats.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "vigil/logic/graph.h"
#include "vigil/step/lower/build.h"
#include "vigil/step/program.h"

namespace vigil::step {

/// A lowered expression. Unless `value` is a Value, which says so itself, `present` says whether it
/// is there. A Bool that is missing is false, and an Int stays in its range even then.
struct Operand {
  Expr value;
  Expr present = boolean(true);
  std::int64_t least = INT64_MIN;  ///< For an Int.
  std::int64_t most = INT64_MAX;
  std::size_t field = 0;  ///< For a Choice.
};

Expr boxed(const Operand& operand);
Expr presence(const Operand& operand);

/// The operation on scalars, where that gives just what runtime/monitor gives on their Values. So
/// there is none for arithmetic that could overflow.
std::optional<Operand> on_scalars(logic::Op op, std::span<const Operand> operands);

}  // namespace vigil::step

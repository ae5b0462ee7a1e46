// What a back end must know of Program::common.
//
// Note [When the common unit fails]
// The common unit never stops. If one of its tools fails, or one of its queues is full, just the
// properties that depend on that part stop, before they read the row. The part is not used again,
// and what is worked out from it is arbitrary, since no property that goes on reads it.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "vigil/step/program.h"

namespace vigil::step {

/// A part of the common unit.
struct Source {
  enum class Kind : std::uint8_t { Tool, Queue, Variable, Local, Shared };
  Kind kind;
  std::size_t id;

  auto operator<=>(const Source&) const = default;
};

/// By property, the tools, queues and variables on which the Shared values that it reads depend.
/// Tools come in the order in which the property would have used them.
std::vector<std::vector<Source>> sources_of(const Program& program);

/// By the id of each Shared value. It is a Bool, an Int or a Value.
std::vector<Type> shared_types(const Program& program);

}  // namespace vigil::step

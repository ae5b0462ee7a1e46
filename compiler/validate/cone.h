// The stages on which a property's violations and triggers depend.
#pragma once

#include <cstddef>

#include "vigil/automata/module.h"

namespace vigil::validate {

/// Two networks that run in this order. Neither has a stage that only serves explanations.
struct Cone {
  automata::Network common;  ///< Empty if the other needs nothing of it.
  automata::Network own;

  bool operator==(const Cone&) const = default;
};

Cone cone_of(const automata::Module& module, std::size_t property);

}  // namespace vigil::validate

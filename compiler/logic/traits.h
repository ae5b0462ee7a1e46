// What it takes to work a node out, which decides where and how often that may be done.
#pragma once

#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::logic {

/// Each is true of a node if it is of any of its parts.
struct Traits {
  bool has_state = false;  ///< It depends on other rows, so it differs from key to key.
  bool has_regex = false;
  bool has_call = false;

  /// Whether working it out can stop a property.
  [[nodiscard]] bool may_fail() const { return has_regex || has_call; }

  Traits& operator|=(const Traits& other) {
    has_state = has_state || other.has_state;
    has_regex = has_regex || other.has_regex;
    has_call = has_call || other.has_call;
    return *this;
  }
};

/// By NodeId.
std::vector<Traits> traits_of(const Spec& spec);

}  // namespace vigil::logic

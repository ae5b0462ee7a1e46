// Reads the block of a `monitor`, or of `common`.
#pragma once

#include <optional>

#include "vigil/text/scope.h"

namespace vigil::text {

struct Monitor {
  automata::Network network;
  Places places;
  Names wires;
  /// For one by hand: its keys, with no node yet for `until`.
  std::optional<logic::Keying> per = std::nullopt;
};

/// What lies around a block.
struct Surroundings {
  logic::Spec& spec;  ///< Its graph gets the nodes of extents and inquiries.
  Resolver& resolver;
  const Names& monitors;
  const Monitor* common = nullptr;
  bool is_common = false;
  logic::Property* property = nullptr;  ///< The specification's, if it has one of that name.
};

Monitor read_network(Cursor& cursor, const Surroundings& around);

}  // namespace vigil::text

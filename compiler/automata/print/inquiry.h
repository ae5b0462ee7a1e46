#pragma once

#include <functional>
#include <string>
#include <vector>

#include "vigil/automata/inquiry.h"
#include "vigil/logic/spec.h"

namespace vigil::automata {

/// Writes a node with its braces.
using NodeWriter = std::function<std::string(logic::NodeId)>;

/// With commas between.
std::string list_of(const std::vector<logic::NodeId>& nodes, const NodeWriter& write);

/// The inquiry's tables, and then its claim with the look-ups of each part. These follow from the
/// claim and the strategy, so they are for people to read.
std::vector<std::string> outline_of(const logic::Spec& spec, const Inquiry& inquiry,
                                    const NodeWriter& write);

}  // namespace vigil::automata

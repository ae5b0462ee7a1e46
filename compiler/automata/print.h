// Writes automata as text. docs/automata.md gives the notation, and compiler/text reads it.
#pragma once

#include <string>
#include <string_view>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// The whole file. `preamble` has its `option` lines and its `spec`; see text/preamble.h. With
/// none, the text is only for people to read.
std::string to_string(const Module& module, std::string_view preamble = {});

/// The items of one monitor, for people: a condition has no tag, and a long one has `let` lines.
/// `imported` is Module::common, if the network reads its wires.
std::string to_string(const logic::Spec& spec, const Network& network,
                      const Network* imported = nullptr);

/// `once (2 locations, 2 edges), check (1 location, 1 edge); 1 register`, under the same names.
std::string summary_of(const Network& network);

}  // namespace vigil::automata

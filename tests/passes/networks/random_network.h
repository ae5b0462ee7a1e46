// Random networks that no construction would make.
#pragma once

#include <cstdint>

#include "vigil/automata/module.h"

namespace vigil::testing {

/// A well-formed module over the fields of `random_signals`, with and without keys. Its automata
/// have random edges, and among them twin locations, Flags, clocks and queues.
automata::Module random_module(std::uint64_t seed, automata::Detail detail);

}  // namespace vigil::testing

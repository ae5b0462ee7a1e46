// A property's verdict as one deterministic automaton over its predicates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "vigil/automata/guards.h"
#include "vigil/automata/module.h"

namespace vigil::automata {

struct Acceptor {
  enum class Open : std::uint8_t { Holds, Pending, Violated };
  struct State {
    bool accepts = false;        ///< Whether the property holds if the trace has a closed end here.
    Open open = Open::Violated;  ///< How it stands if more rows may come.
    std::map<std::size_t, Guard> moves;  ///< By target. Each row takes just one.
  };

  std::map<std::size_t, logic::NodeId> predicates;  ///< By the variable of the guards.
  std::vector<State> states;                        ///< The first is the start.
};

/// Explores the states of the network and of what it imports, and merges those that no trace tells
/// apart. Predicates are taken to be independent. Throws NotFinite, as for more than `budget`
/// states. `heed` is called often, and may throw to end the work.
Acceptor acceptor_of(
    const Module& module, const Network& network, Guards& guards, std::size_t budget,
    const std::function<void()>& heed = [] {});

}  // namespace vigil::automata

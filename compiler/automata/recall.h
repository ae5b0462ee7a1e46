// Recognises the automaton of a timed `since`, which word code can work out 64 rows at a time.
#pragma once

#include <optional>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// `lasts since[timing] begins`, and where its automaton keeps the witnesses.
struct Recall {
  Term lasts;
  Term begins;
  logic::Timing timing;
  std::optional<Term> clock;  ///< The time of the one witness, while it is at its second location.
  bool keeps_latest = false;  ///< Whether that is the latest witness, or the earliest.
  std::optional<QueueId> runs;  ///< Otherwise the times of the first and the last of each run.
};

/// None unless the automaton is exactly what construct/since.h builds, and its state is its own.
std::optional<Recall> recall_of(const logic::Graph& graph, const Network& network,
                                const Automaton& automaton);

}  // namespace vigil::automata

// Visits and rewrites the parts of a network.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// In order, those within a Replay too.
std::vector<Automaton*> automata_of(Network& network);
std::vector<const Automaton*> automata_of(const Network& network);

/// The common one, if there is one, and then those of the properties.
std::vector<Network*> networks_of(Module& module);
std::vector<const Network*> networks_of(const Module& module);

/// The term, and then its operands, all the way down.
void for_each_part(const Term& term, const std::function<void(const Term&)>& visit);
bool has_part(const Term& term, Term::Op op);

// Each whole term: guards, values, outputs, and the places that are assigned to.
void for_each_term(Actions& actions, const std::function<void(Term&)>& visit);
void for_each_term(Stage& stage, const std::function<void(Term&)>& visit);
void for_each_term(Network& network, const std::function<void(Term&)>& visit);

/// With each part that `replace` has a term for replaced, outermost first, and constants folded.
Term rewritten(const Term& term, const std::function<std::optional<Term>(const Term&)>& replace);

/// What a stage can see and change. To change a queue in any way is to write it.
struct Footprint {
  std::set<WireId> wires_read;
  std::set<WireId> wires_driven;
  std::set<RegisterId> registers_read;
  std::set<RegisterId> registers_written;
  std::set<QueueId> queues_read;
  std::set<QueueId> queues_written;
  bool violates = false;
};
Footprint footprint_of(const Stage& stage);

/// Drops the wires, registers and queues that nothing names, and numbers the rest anew. Not for
/// Module::common, whose wires others name.
void drop_unnamed(Network& network);

}  // namespace vigil::automata

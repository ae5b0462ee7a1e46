// What passes through a network's queues.
//
// A queue's extent is the most that it could need, whatever is asked of its automaton. Many need
// less: an operator may be asked on one row only, a run-length queue may have few changes to
// record, and answers may be taken as soon as they are given.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::info {

/// How long something waits: for the sum of these bounds at most, unless it has no deadline.
struct Wait {
  std::set<logic::IntervalId> uppers;
  std::set<logic::IntervalId> lowers;
  bool has_no_deadline = false;

  void add(const Wait& other);
};

/// How long an automaton keeps a question waiting, or the past in mind, if no row intervenes.
Wait patience_of(const automata::Automaton& automaton);

/// For an automaton of the past with two locations, what it waits to see.
const automata::Term& subject_of(const automata::Automaton& automaton);

class Flow {
 public:
  explicit Flow(const automata::Network& network);

  /// Whether the entries that it ever gets are limited in number, however long the trace.
  bool gets_few(automata::QueueId queue);

  /// How long an entry stays in a queue of Extent::Kind::Lag.
  Wait stay_in(automata::QueueId queue);

  /// Through any wires that terms drive.
  [[nodiscard]] const automata::Term& resolved(const automata::Term& term) const;

 private:
  /// An automaton with the queues that it, or the replay that it is in, writes and reads.
  struct Worker {
    const automata::Automaton* automaton;
    std::map<automata::QueueId, const automata::Push*> pushes;
    std::set<automata::QueueId> pops;
  };
  struct Literal {
    const automata::Term* term;
    bool truth;
  };

  void add_worker(const automata::Automaton& automaton, const automata::Actions& consume);
  [[nodiscard]] const automata::Automaton* driver(const automata::Term& term,
                                                  const char* untimed_kind) const;
  void add_conjuncts(const automata::Term& term, bool truth, std::vector<Literal>& into) const;
  [[nodiscard]] bool is_first_of_its_kind(const std::vector<Literal>& conjuncts) const;
  bool is_rarely(const automata::Term& term, bool truth);
  bool acts_rarely(const Worker& worker);
  Wait delay_of(automata::QueueId queue);

  const automata::Network& network_;
  std::vector<Worker> workers_;
  std::map<automata::WireId, const automata::Term*> drives_;
  std::map<automata::WireId, const automata::Automaton*> outputs_;
  std::map<std::pair<const automata::Term*, bool>, bool> rarities_;
  std::map<automata::QueueId, bool> few_;
  std::map<automata::QueueId, Wait> delays_;
};

}  // namespace vigil::info

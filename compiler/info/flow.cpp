#include "vigil/info/flow.h"

#include <algorithm>

namespace vigil::info {

using automata::Automaton;
using automata::Edge;
using automata::Phase;
using automata::QueueId;
using automata::Term;
using automata::WireId;

namespace {

void add_bounds(const Term& term, Term::Op op, std::set<logic::IntervalId>& into) {
  if (term.op == op) into.insert(static_cast<logic::IntervalId>(term.value));
  for (const Term& operand : term.operands) add_bounds(operand, op, into);
}

bool has_phase(const Automaton& automaton, Phase phase) {
  return std::ranges::count(automaton.edges, phase, &Edge::phase) > 0;
}

}  // namespace

void Wait::add(const Wait& other) {
  uppers.insert(other.uppers.begin(), other.uppers.end());
  lowers.insert(other.lowers.begin(), other.lowers.end());
  has_no_deadline = has_no_deadline || other.has_no_deadline;
}

Wait patience_of(const Automaton& automaton) {
  Wait wait;
  for (const Edge& edge : automaton.edges) {
    if (edge.phase != Phase::Idle) continue;
    add_bounds(edge.guard, Term::Op::Upper, wait.uppers);
    if (automaton.name == "time_left") add_bounds(edge.guard, Term::Op::Lower, wait.lowers);
  }
  wait.has_no_deadline = wait.uppers.empty() && automaton.name != "time_left";
  return wait;
}

const Term& subject_of(const Automaton& automaton) {
  static const Term kNever = automata::flag(false);
  const auto first = std::ranges::find(automaton.edges, automata::LocationId{0}, &Edge::from);
  return first == automaton.edges.end() ? kNever : first->guard;
}

Flow::Flow(const automata::Network& network) : network_(network) {
  for (const automata::Stage& stage : network.stages) {
    if (const auto* drive = std::get_if<automata::Drive>(&stage)) {
      if (const auto* term = std::get_if<Term>(&drive->source)) drives_[drive->wire] = term;
    } else if (const auto* automaton = std::get_if<Automaton>(&stage)) {
      add_worker(*automaton, {});
    } else if (const auto* replay = std::get_if<automata::Replay>(&stage)) {
      for (const Automaton& each : replay->automata) add_worker(each, replay->consume);
    }
  }
}

void Flow::add_worker(const Automaton& automaton, const automata::Actions& consume) {
  Worker worker{&automaton, {}, {}};
  const auto note = [&](const automata::Actions& actions) {
    for (const automata::Action& action : actions) {
      if (const auto* push = std::get_if<automata::Push>(&action))
        worker.pushes[push->queue] = push;
      if (const auto* pop = std::get_if<automata::Pop>(&action)) worker.pops.insert(pop->queue);
    }
  };
  note(consume);
  for (const Edge& edge : automaton.edges) note(edge.actions);
  std::erase_if(worker.pops, [&](QueueId own) { return worker.pushes.contains(own); });
  for (const auto& output : automaton.outputs) outputs_[output.wire] = &automaton;
  workers_.push_back(std::move(worker));
}

const Term& Flow::resolved(const Term& term) const {
  const Term* source = &term;
  while (source->op == Term::Op::Wire && drives_.contains(static_cast<WireId>(source->value))) {
    source = drives_.at(static_cast<WireId>(source->value));
  }
  return *source;
}

const Automaton* Flow::driver(const Term& term, const char* untimed_kind) const {
  const Term& wire = resolved(term);
  const auto output = outputs_.find(static_cast<WireId>(wire.value));
  if (wire.op != Term::Op::Wire || output == outputs_.end()) return nullptr;
  const Automaton& automaton = *output->second;
  const bool is_untimed =
      automaton.outputs[0].value.op == Term::Op::At && !has_phase(automaton, Phase::Idle);
  return automaton.name == untimed_kind && is_untimed ? &automaton : nullptr;
}

void Flow::add_conjuncts(const Term& term, bool truth, std::vector<Literal>& into) const {
  // Wires share their parts, so there could be exponentially many. The rest stay whole.
  constexpr std::size_t kMost = 256;
  const Term& whole = resolved(term);
  if (whole.op == Term::Op::Not) return add_conjuncts(whole.operands[0], !truth, into);
  if (whole.op != (truth ? Term::Op::And : Term::Op::Or) || into.size() > kMost) {
    return into.push_back({&whole, truth});
  }
  for (const Term& operand : whole.operands) add_conjuncts(operand, truth, into);
}

/// Whether they say `not previous true`, or `a and not previous once a`.
bool Flow::is_first_of_its_kind(const std::vector<Literal>& conjuncts) const {
  return std::ranges::any_of(conjuncts, [&](Literal literal) {
    const Automaton* previous = literal.truth ? nullptr : driver(*literal.term, "previous");
    if (previous == nullptr) return false;
    if (subject_of(*previous).is(true)) return true;
    const Automaton* once = driver(subject_of(*previous), "once");
    if (once == nullptr || once->outputs[0].before_row) return false;
    std::vector<Literal> needs;
    add_conjuncts(subject_of(*once), true, needs);
    return std::ranges::all_of(needs, [&](Literal need) {
      return need.term->is(need.truth) || std::ranges::any_of(conjuncts, [&](Literal known) {
               return known.truth == need.truth && *known.term == *need.term;
             });
    });
  });
}

bool Flow::is_rarely(const Term& term, bool truth) {
  if (const auto known = rarities_.find({&term, truth}); known != rarities_.end()) {
    return known->second;
  }
  const auto is_rare = [&](Literal literal) {
    const Term& part = *literal.term;
    if (part.op == (literal.truth ? Term::Op::Or : Term::Op::And)) {
      return std::ranges::all_of(part.operands,
                                 [&](const Term& each) { return is_rarely(each, literal.truth); });
    }
    const auto queue = static_cast<QueueId>(part.value);
    if (part.op != Term::Op::Cell || network_.queues[index(queue)].name != "tape") {
      return part.is(!literal.truth);
    }
    return std::ranges::any_of(workers_, [&](const Worker& worker) {
      return worker.pushes.contains(queue) &&
             is_rarely(worker.pushes.at(queue)->cells[part.column], literal.truth);
    });
  };
  std::vector<Literal> conjuncts;
  add_conjuncts(term, truth, conjuncts);
  const bool rare = is_first_of_its_kind(conjuncts) || std::ranges::any_of(conjuncts, is_rare);
  return rarities_[{&term, truth}] = rare;
}

bool Flow::acts_rarely(const Worker& worker) {
  const std::vector<Edge>& edges = worker.automaton->edges;
  if (!has_phase(*worker.automaton, Phase::Take)) {
    return std::ranges::all_of(worker.pops, [&](QueueId source) { return gets_few(source); });
  }
  return std::ranges::all_of(edges, [&](const Edge& edge) {
    return edge.phase != Phase::Take || edge.actions.empty() || is_rarely(edge.guard, true);
  });
}

bool Flow::gets_few(QueueId queue) {
  if (const auto known = few_.find(queue); known != few_.end()) return known->second;
  const automata::Queue& layout = network_.queues[index(queue)];
  const auto is_steady = [&](const Term& cell) {
    return cell.sort == automata::Sort::Flag && (is_rarely(cell, true) || is_rarely(cell, false));
  };
  const bool few = std::ranges::all_of(workers_, [&](const Worker& worker) {
    if (!worker.pushes.contains(queue) || acts_rarely(worker)) return true;
    return layout.name == "tape" && std::ranges::all_of(worker.pushes.at(queue)->cells, is_steady);
  });
  return few_[queue] = few;
}

/// How long after a row the queue gets its entry for that row.
Wait Flow::delay_of(QueueId queue) {
  if (const auto known = delays_.find(queue); known != delays_.end()) return known->second;
  Wait delay;
  for (const Worker& worker : workers_) {
    if (!worker.pushes.contains(queue)) continue;
    // What waits for later rows has something left to do at the end. `next` waits for one only.
    if (has_phase(*worker.automaton, Phase::Finish) && worker.automaton->name != "next") {
      delay.add(patience_of(*worker.automaton));
    }
    for (const QueueId source : worker.pops) delay.add(delay_of(source));
  }
  return delays_[queue] = delay;
}

Wait Flow::stay_in(QueueId queue) {
  Wait stay;
  for (const Worker& worker : workers_) {
    // A deterministic automaton keeps its own.
    if (worker.automaton->name == "obligations" && worker.pushes.contains(queue)) {
      stay.add(patience_of(*worker.automaton));
    }
    if (!worker.pops.contains(queue)) continue;
    for (const QueueId other : worker.pops) {
      if (other != queue) stay.add(delay_of(other));
    }
  }
  return stay;
}

}  // namespace vigil::info

#include "vigil/passes/automata/one_clock/occupancy.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "vigil/automata/guards.h"
#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {
namespace {

using namespace automata;
using Op = Term::Op;

/// The queue's size, then the Flags, then a location for each stage.
using State = std::vector<std::uint32_t>;
using States = std::map<State, Guard>;

/// Where a Flag surely holds, and where it might.
struct Truth {
  Guard must;
  Guard may;

  Truth operator!() const { return {!may, !must}; }
  Truth operator&(const Truth& other) const { return {must & other.must, may & other.may}; }
  Truth operator|(const Truth& other) const { return {must | other.must, may | other.may}; }
};

Truth exactly(const Guard& truth) { return {truth, truth}; }

/// Returns the part that is new.
Guard add(States& states, const State& state, const Guard& when) {
  if (when.is(false)) return when;
  Guard& known = states[state];
  const Guard added = when & !known;
  known = known | when;
  return added;
}

class Exploration {
 public:
  Exploration(const Network& network, QueueId queue, std::size_t budget)
      : network_(network), queue_(queue), budget_(budget) {}

  bool stays_short() {
    if (!find_stages()) return false;
    State first(1 + flags_.size() + stages_.size());
    for (const auto& [reg, slot] : flags_) first[slot] = network_.registers[reg].initial != 0;
    States seen{{first, Guard(true)}};
    for (States fresh = seen; !fresh.empty() && !may_hold_two_;) {
      if (seen.size() > budget_) return false;
      States next = read_row(fresh);
      for (const auto& [state, when] : pass_time(fresh, false)) add(next, state, when);
      pass_time(fresh, true);
      fresh.clear();
      for (const auto& [state, when] : next) add(fresh, state, add(seen, state, Guard(true)));
    }
    return !may_hold_two_;
  }

 private:
  /// Those that change the queue, and those that they read the wires or the Flags of.
  bool find_stages() {
    std::vector<Footprint> prints;
    std::set<RegisterId> replayed;
    for (const Stage& stage : network_.stages) {
      const Footprint& print = prints.emplace_back(footprint_of(stage));
      if (!std::holds_alternative<Replay>(stage)) continue;
      if (print.queues_written.contains(queue_)) return false;
      replayed.insert(print.registers_written.begin(), print.registers_written.end());
    }
    std::set<WireId> wires;
    std::vector<bool> bears(prints.size());
    const auto is_read = [&](WireId wire) { return wires.contains(wire); };
    const auto is_followed = [&](RegisterId reg) { return flags_.contains(index(reg)); };
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (std::size_t i = prints.size(); i-- > 0;) {
        const Footprint& print = prints[i];
        if (bears[i] || (!print.queues_written.contains(queue_) &&
                         std::ranges::none_of(print.wires_driven, is_read) &&
                         std::ranges::none_of(print.registers_written, is_followed))) {
          continue;
        }
        bears[i] = has_grown = true;
        wires.insert(print.wires_read.begin(), print.wires_read.end());
        for (const RegisterId id : print.registers_read) {
          // Other keys, and a key's being forgotten, change the registers of other roles.
          const Register& reg = network_.registers[index(id)];
          if (reg.sort == Sort::Flag && !replayed.contains(id) &&
              (reg.role == Role::State || !network_.per_key)) {
            flags_.emplace(index(id), 1 + flags_.size());
          }
        }
      }
    }
    for (std::size_t i = 0; i < bears.size(); ++i) {
      if (bears[i]) stages_.push_back(&network_.stages[i]);
    }
    return true;
  }

  Truth truth_of(const Term& term, const State& state) {
    const auto part = [&](std::size_t i) { return truth_of(term.operands[i], state); };
    const auto chosen = [](const Truth& condition, const Truth& a, const Truth& b) {
      return (condition & a) | ((!condition) & b);
    };
    if (term.op == Op::Constant || term.op == Op::Wire) return exactly(guards_.of(term));
    if (term.op == Op::At) return exactly(Guard(state[location_] == term.value));
    if (term.op == Op::Not) return !part(0);
    if (term.op == Op::And) return part(0) & part(1);
    if (term.op == Op::Or) return part(0) | part(1);
    if (term.op == Op::Select) return chosen(part(0), part(1), part(2));
    if (term.op == Op::Equal && term.operands[0].sort == Sort::Flag) {
      return chosen(part(0), part(1), !part(1));
    }
    if (term.op == Op::Register && flags_.contains(term.value)) {
      return exactly(Guard(state[flags_.at(term.value)] != 0));
    }
    if (reads_queue(term, queue_) && !has_part(term, Op::Cell)) {
      const Term known = rewritten(term, [&](const Term& each) {
        return each == size(queue_) ? std::optional(count(state[0])) : std::nullopt;
      });
      if (known.op == Op::Constant) return exactly(Guard(known.is(true)));
    }
    return {Guard(false), Guard(true)};
  }

  States after(const Action& action, States states) {
    const std::optional<std::size_t> reg = register_of(action);
    const bool sets_flag = reg && flags_.contains(*reg);
    const bool resizes =
        queue_of(action) == index(queue_) && !std::holds_alternative<Assign>(action);
    if (!sets_flag && !resizes) return states;
    States result;
    for (const auto& [before, when] : states) {
      State state = before;
      if (resizes) {
        const auto* push = std::get_if<Push>(&action);
        may_hold_two_ |= push != nullptr && (state[0] > 0 || push->copies != count(1));
        state[0] = push != nullptr ? 1 : 0;
        add(result, state, when);
        continue;
      }
      const Truth value = truth_of(std::get<Assign>(action).value, before);
      for (const bool truth : {false, true}) {
        state[flags_.at(*reg)] = truth ? 1 : 0;
        add(result, state, when & (truth ? value.may : !value.must));
      }
    }
    return result;
  }

  /// The states in which the phase can end.
  States after(const Automaton& automaton, Phase phase, States states) {
    if (std::ranges::count(automaton.edges, phase, &Edge::phase) == 0) return states;
    States result;
    for (States seen = states; !states.empty() && !may_hold_two_;) {
      if (seen.size() / 4 > budget_) throw OverBudget();
      const auto node = states.extract(states.begin());
      const State& state = node.key();
      Guard open = node.mapped();
      for (const Edge& edge : automaton.edges) {
        if (edge.phase != phase || index(edge.from) != state[location_]) continue;
        const Truth enabled = truth_of(edge.guard, state);
        States moved;
        add(moved, state, open & enabled.may);
        open = open & !enabled.must;
        for (const Action& action : edge.actions) moved = after(action, std::move(moved));
        for (const auto& [acted, when] : moved) {
          State next = acted;
          next[location_] = static_cast<std::uint32_t>(edge.to);
          if (phase == Phase::Take) {
            add(result, next, when);
          } else {
            add(states, next, add(seen, next, when));
          }
        }
      }
      add(result, state, open);
    }
    if (result.size() / 4 > budget_) throw OverBudget();
    return result;
  }

  void drive(WireId wire, const Term& term, States& states) {
    const Guard holds = guards_.of({Op::Wire, Sort::Flag, static_cast<std::int64_t>(wire)});
    for (auto& [state, when] : states) {
      const Truth value = truth_of(term, state);
      when = when & ((holds & value.may) | !(holds | value.must));
    }
  }

  States read_row(States states) {
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      location_ = 1 + flags_.size() + i;
      if (const auto* stage = std::get_if<Drive>(stages_[i])) {
        if (const auto* term = std::get_if<Term>(&stage->source)) drive(stage->wire, *term, states);
      }
      const auto* automaton = std::get_if<Automaton>(stages_[i]);
      if (automaton == nullptr) continue;
      for (const Phase phase : {Phase::Idle, Phase::Peek, Phase::Take}) {
        states = after(*automaton, phase, std::move(states));
        for (const Output& output : automaton->outputs) {
          if (phase != (output.before_row ? Phase::Idle : Phase::Take)) continue;
          drive(output.wire, output.value, states);
        }
      }
    }
    return states;
  }

  /// A back end may put off any automaton's Idle phase, so the states before it stay too.
  States pass_time(States states, bool ends) {
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      location_ = 1 + flags_.size() + i;
      const auto* automaton = std::get_if<Automaton>(stages_[i]);
      if (automaton == nullptr) continue;
      states.merge(after(*automaton, Phase::Idle, states));
      if (ends) states = after(*automaton, Phase::Finish, std::move(states));
    }
    return states;
  }

  const Network& network_;
  QueueId queue_;
  std::size_t budget_;
  Guards guards_;
  std::vector<const Stage*> stages_;
  std::map<std::size_t, std::size_t> flags_;  ///< By register, its place in a State.
  std::size_t location_ = 0;                  ///< The same, for the automaton at hand.
  bool may_hold_two_ = false;
};

}  // namespace

bool never_holds_two(const Network& network, QueueId queue, std::size_t budget) {
  try {
    return Exploration(network, queue, budget).stays_short();
  } catch (const OverBudget&) {
    return false;
  }
}

}  // namespace vigil::passes

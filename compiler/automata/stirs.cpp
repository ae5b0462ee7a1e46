#include "vigil/automata/stirs.h"

#include <algorithm>
#include <map>
#include <set>

#include "vigil/automata/construct/ages.h"
#include "vigil/automata/deadlines.h"
#include "vigil/automata/guards.h"
#include "vigil/automata/walk.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

/// Holds wherever the assignment changes its place.
Term changes(const Term& place, const Term& value) {
  if (value == place) return flag(false);
  if (place.sort == Sort::Flag) return !equal(place, value);
  if (value.op == Op::Select) {
    const Term& condition = value.operands[0];
    return (condition & changes(place, value.operands[1])) |
           ((!condition) & changes(place, value.operands[2]));
  }
  if (value.op == Op::Add && value.operands[0] == place) {
    return changes(constant(place.sort, 0), value.operands[1]);
  }
  return flag(true);
}

Term has_effect(const Edge& edge) {
  // A Peek edge that leads nowhere and changes nothing would be taken for ever.
  if (edge.from != edge.to || edge.phase == Phase::Peek) return flag(true);
  Term any = flag(false);
  for (const Action& action : edge.actions) {
    const auto* assign = std::get_if<Assign>(&action);
    if (assign == nullptr) return flag(true);
    any = std::move(any) | changes(assign->place, assign->value);
  }
  return any;
}

/// Whether a clock that is set now is sure not to be due now.
bool lies_ahead(const logic::Graph& graph, const Deadline& deadline) {
  const Term& age = deadline.age;
  if (age.op == Op::Constant) return age.value >= (deadline.passed ? 0 : 1);
  const auto id = static_cast<logic::IntervalId>(age.value);
  if (age.op == Op::Upper) return deadline.passed && Ages(graph, id).reaches_now().is(true);
  if (age.op != Op::Lower) return false;
  const logic::Bound& lower = graph[id].lower;
  return deadline.passed || lower.open || (!lower.constant && lower.length.amount.billionths > 0);
}

/// Whether the key's timer does all that the Idle phase of a row would. A timer never fires at the
/// time at which it was set, so what could be due then must come to the same if it is put off.
bool is_left_to_timer(const logic::Graph& graph, const Automaton& automaton) {
  std::set<LocationId> timed;
  bool reads_now = false;
  for (const Edge& edge : automaton.edges) {
    if (edge.phase != Phase::Idle) continue;
    if (!timed.insert(edge.from).second) return false;
    Actions actions = edge.actions;
    for_each_term(actions, [&](Term& term) { reads_now = reads_now || has_part(term, Op::Now); });
  }
  const std::vector<Deadline> deadlines = deadlines_of(automaton);
  return !reads_now && deadlines.size() == timed.size() &&
         std::ranges::all_of(deadlines, [&](const auto& one) { return lies_ahead(graph, one); });
}

/// An Idle edge that is armed when it is due already is put off to the next row that is read. The
/// stages before it then come first, which must make no difference.
bool may_follow(const Automaton& automaton, const std::vector<Footprint>& earlier) {
  Automaton idle{automaton.name, automaton.locations};
  for (const Edge& edge : automaton.edges) {
    if (edge.phase != Phase::Idle) continue;
    for (Action& action : idle.edges.emplace_back(edge).actions) {
      if (auto* violate = std::get_if<Violate>(&action)) violate->clues.clear();
    }
  }
  const Footprint own = footprint_of(idle);
  const auto meet = [](const auto& a, const auto& b) {
    return std::ranges::any_of(a, [&](auto id) { return b.contains(id); });
  };
  return std::ranges::none_of(earlier, [&](const Footprint& other) {
    return meet(own.registers_read, other.registers_written) ||
           meet(own.registers_written, other.registers_read) ||
           meet(own.registers_written, other.registers_written) ||
           meet(own.queues_read, other.queues_written) ||
           meet(own.queues_written, other.queues_read) ||
           meet(own.queues_written, other.queues_written);
  });
}

/// It asks what could be the first change on a row, so a register has one value throughout.
class StirAnalysis {
 public:
  StirAnalysis(const logic::Spec& spec, std::span<const logic::Traits> traits)
      : graph_(spec.graph), traits_(traits) {}

  std::optional<Stirs> of(const Network& network) {
    for (const Stage& stage : network.stages) {
      if (!std::visit([&](const auto& part) { return add(part); }, stage)) return std::nullopt;
      earlier_.push_back(footprint_of(stage));
    }
    for (const logic::NodeId reading : network.readings) {
      if (!add_windows(reading)) return std::nullopt;
    }
    if (network.memo) add_move(guard_of(network.memo->triggered));
    add_move(guard_of(network.per_key->completes));
    if (stirs_.is(true)) return std::nullopt;
    return Stirs{guards_.term_of(stirs_), std::move(windows_)};
  }

 private:
  // Each says whether rows may still be passed over.

  static bool add(const Feed& /*stage*/) { return false; }
  static bool add(const Replay& /*stage*/) { return false; }

  bool add(const Drive& stage) {
    if (const auto* term = std::get_if<Term>(&stage.source)) {
      definitions_.emplace(stage.wire, guard_of(*term));
      return true;
    }
    const auto* predicate = std::get_if<logic::NodeId>(&stage.source);
    if (predicate == nullptr || !traits_[index(*predicate)].has_state) of_row_.insert(stage.wire);
    return predicate == nullptr || add_windows(*predicate);
  }

  bool add(const Automaton& automaton) {
    std::map<std::pair<LocationId, Phase>, Guard> taken_earlier;
    for (const Edge& edge : automaton.edges) {
      if (edge.phase != Phase::Peek && edge.phase != Phase::Take) continue;
      Guard& earlier = taken_earlier[{edge.from, edge.phase}];
      const Guard enabled = guard_of(edge.guard);
      add_move(enabled & !earlier & guard_of(has_effect(edge)));
      earlier = earlier | enabled;
    }
    return !stirs_.is(true) && is_left_to_timer(graph_, automaton) &&
           may_follow(automaton, earlier_);
  }

  /// A window lets go of old rows whenever it is next read. `prev` and `hold` need every row.
  bool add_windows(logic::NodeId id) {
    const logic::Traits& traits = traits_[index(id)];
    if (traits.may_fail()) return false;
    if (!traits.has_state || !seen_.insert(id).second) return true;
    const logic::Node& node = graph_[id];
    if (logic::is_window(node.op)) {
      windows_.push_back(id);
      const Ages ages(graph_, std::get<logic::Timing>(node.detail).interval);
      return !traits_[index(node.operands[0])].has_state && ages.reaches_now().is(true);
    }
    return node.op != logic::Op::Prev && node.op != logic::Op::Field &&
           std::ranges::all_of(node.operands, [&](auto part) { return add_windows(part); });
  }

  Guard guard_of(const Term& term) {
    Guard guard = guards_.of(term);
    for (const std::size_t variable : guard.support()) {
      const Term& atom = guards_.atom(variable);
      if (atom.op != Op::Wire) continue;
      const auto defined = definitions_.find(static_cast<WireId>(atom.value));
      if (defined != definitions_.end()) guard = guard.with(variable, defined->second);
    }
    return guard;
  }

  /// Adds the rows on which it holds in some state.
  void add_move(Guard move) {
    for (const std::size_t variable : move.support()) {
      const Term& atom = guards_.atom(variable);
      if (atom.op == Op::Wire && of_row_.contains(static_cast<WireId>(atom.value))) continue;
      move = move.given(variable, true) | move.given(variable, false);
    }
    stirs_ = stirs_ | move;
  }

  const logic::Graph& graph_;
  std::span<const logic::Traits> traits_;
  Guards guards_;
  Guard stirs_;
  std::vector<Footprint> earlier_;  ///< Of the stages so far.
  std::set<WireId> of_row_;         ///< Those whose truth does not depend on the key's state.
  std::map<WireId, Guard> definitions_;
  std::set<logic::NodeId> seen_;
  std::vector<logic::NodeId> windows_;
};

}  // namespace

std::optional<Stirs> stirs_of(const logic::Spec& spec, std::span<const logic::Traits> traits,
                              const Network& network) {
  // With `idle`, each row of a key puts off its end.
  if (!network.per_key || network.per_key->idle) return std::nullopt;
  try {
    return StirAnalysis(spec, traits).of(network);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

}  // namespace vigil::automata

#include "vigil/passes/automata/fuse/product.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "vigil/automata/guards.h"
#include "vigil/passes/automata/edit/edges.h"
#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {
namespace {

using namespace automata;
using Op = Term::Op;

/// A location for each member, and then the Flags.
using State = std::vector<std::uint32_t>;

/// One way through the members.
struct Path {
  State state;
  Guard when = Guard(true);
  std::map<std::int64_t, Guard> wires = {};  ///< Those that members have driven.
  Actions actions = {};
};
using Paths = std::vector<Path>;

/// A wire that leaves the group, by location.
struct Export {
  std::vector<Guard> before;      ///< Its truth on a row that is read there.
  std::vector<bool> holds_after;  ///< Whether a row that leads there can make it true,
  std::vector<bool> fails_after;  ///< and false.
};

class Product {
 public:
  Product(const Network& network, const Group& group, std::size_t budget)
      : network_(network), group_(group), budget_(budget) {}

  Automaton build() && {
    State first(group_.members.size());
    for (const RegisterId reg : group_.flags) {
      flags_[index(reg)] = first.size();
      first.push_back(network_.registers[index(reg)].initial != 0 ? 1 : 0);
    }
    define_inputs();
    location_of(first);
    for (std::size_t i = 0; i < states_.size(); ++i) {
      add_take_edges(static_cast<LocationId>(i));
      add_finish_edges(static_cast<LocationId>(i));
    }
    for (const auto& [wire, values] : exports_) result_.outputs.push_back(output_of(wire, values));
    return std::move(result_);
  }

 private:
  [[nodiscard]] const Stage& member(std::size_t i) const {
    return network_.stages[group_.members[i]];
  }

  /// Sees through the wires that are made of a few others, which are not independent of those.
  void define_inputs() {
    constexpr std::size_t kMostWires = 3;
    for (std::size_t i = 0; i < group_.members.back(); ++i) {
      const auto* drive = std::get_if<Drive>(&network_.stages[i]);
      const auto* term = drive != nullptr ? std::get_if<Term>(&drive->source) : nullptr;
      if (term == nullptr || std::ranges::binary_search(group_.members, i)) continue;
      bool is_of_wires = true;
      for_each_part(*term, [&](const Term& part) {
        is_of_wires = is_of_wires && part.sort == Sort::Flag && part.op != Op::Register;
      });
      if (!is_of_wires) continue;
      const Guard truth = truth_of(*term, {});
      if (truth.support().size() <= kMostWires) inputs_.emplace(index(drive->wire), truth);
    }
  }

  /// After its parts, if they are few.
  void add_name(const State& state) {
    constexpr std::size_t kMostParts = 3;
    std::size_t parts = 0;
    std::string whole;
    std::string here;
    const auto add = [&](const std::string& part, const std::string& value) {
      whole += (parts == 0 ? "" : "_") + part;
      here += (parts++ == 0 ? "" : "_") + value;
    };
    for (std::size_t i = 0; i < group_.members.size(); ++i) {
      const auto* automaton = std::get_if<Automaton>(&member(i));
      if (automaton == nullptr || automaton->locations.size() == 1) continue;
      add(automaton->name, automaton->locations[state[i]]);
    }
    for (const auto& [reg, slot] : flags_) {
      add(network_.registers[reg].name, state[slot] != 0 ? "on" : "off");
    }
    result_.name = parts > kMostParts ? "product" : whole;
    result_.locations.push_back(parts > kMostParts ? "s" + std::to_string(states_.size() - 1)
                                                   : here);
  }

  LocationId location_of(const State& state) {
    const auto [known, is_new] = ids_.emplace(state, static_cast<LocationId>(states_.size()));
    if (!is_new) return known->second;
    if (states_.size() >= budget_) throw OverBudget();
    states_.push_back(state);
    add_name(state);
    return known->second;
  }

  Guard truth_of(const Term& term, const Path& path) {
    const auto part = [&](std::size_t i) { return truth_of(term.operands[i], path); };
    if (term.op == Op::At) return Guard(path.state[member_] == term.value);
    if (term.op == Op::Register && flags_.contains(term.value)) {
      return Guard(path.state[flags_.at(term.value)] != 0);
    }
    if (term.op == Op::Wire && path.wires.contains(term.value)) return path.wires.at(term.value);
    if (term.op == Op::Wire && inputs_.contains(term.value)) return inputs_.at(term.value);
    if (term.operands.empty()) return guards_.of(term);
    const Guard first = part(0);
    if (term.op == Op::Not) return !first;
    const Guard second = part(1);
    if (term.op == Op::And) return first & second;
    if (term.op == Op::Or) return first | second;
    if (term.op == Op::Equal) return !(first ^ second);
    return (first & second) | ((!first) & part(2));
  }

  /// Puts in the truth of what the product does away with.
  Replace settled_on(const Path& path) {
    return [this, &path](const Term& part) -> std::optional<Term> {
      const bool is_gone = part.op == Op::At ||
                           (part.op == Op::Register && flags_.contains(part.value)) ||
                           (part.op == Op::Wire && path.wires.contains(part.value));
      return is_gone ? std::optional(guards_.term_of(truth_of(part, path))) : std::nullopt;
    };
  }

  static void branch(const Path& path, const Guard& condition, Paths& into) {
    const Guard when = path.when & condition;
    if (when.is(false)) return;
    into.push_back(path);
    into.back().when = when;
  }

  void act(const Action& action, Paths& paths) {
    const std::optional<std::size_t> reg = register_of(action);
    if (!reg || !flags_.contains(*reg)) {
      for (Path& path : paths) {
        Actions one{action};
        substitute(one, settled_on(path));
        path.actions.push_back(std::move(one[0]));
      }
      return;
    }
    Paths forks;
    for (const Path& path : paths) {
      const Guard value = truth_of(std::get<Assign>(action).value, path);
      for (const bool truth : {false, true}) {
        Path set = path;
        set.state[flags_.at(*reg)] = truth ? 1 : 0;
        branch(set, truth ? value : !value, forks);
      }
    }
    paths = std::move(forks);
  }

  Paths after(const Automaton& automaton, Phase phase, Paths paths) {
    constexpr std::size_t kMostPaths = 256;
    Paths result;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (paths.size() + result.size() > kMostPaths + budget_) throw OverBudget();
      Path path = std::move(paths[i]);
      for (const Edge& edge : automaton.edges) {
        if (edge.phase != phase || index(edge.from) != path.state[member_]) continue;
        const Guard enabled = truth_of(edge.guard, path);
        Paths moved;
        branch(path, enabled, moved);
        path.when = path.when & !enabled;
        for (const Action& action : edge.actions) act(action, moved);
        for (Path& next : moved) {
          next.state[member_] = static_cast<std::uint32_t>(edge.to);
          (phase == Phase::Take ? result : paths).push_back(std::move(next));
        }
      }
      if (!path.when.is(false)) result.push_back(std::move(path));
    }
    return result;
  }

  void drive(WireId wire, const Term& value, Paths& paths) {
    for (Path& path : paths) path.wires[static_cast<std::int64_t>(wire)] = truth_of(value, path);
  }

  Paths read_row(const State& from) {
    Paths paths{{from}};
    for (member_ = 0; member_ < group_.members.size(); ++member_) {
      if (const auto* stage = std::get_if<Drive>(&member(member_))) {
        drive(stage->wire, std::get<Term>(stage->source), paths);
        continue;
      }
      const auto& automaton = std::get<Automaton>(member(member_));
      for (const Output& output : automaton.outputs) {
        if (output.before_row) drive(output.wire, output.value, paths);
      }
      paths = after(automaton, Phase::Take, after(automaton, Phase::Peek, std::move(paths)));
      for (const Output& output : automaton.outputs) {
        if (!output.before_row) drive(output.wire, output.value, paths);
      }
    }
    return paths;
  }

  void note_exports(LocationId from, const Path& path, LocationId to) {
    for (const WireId wire : group_.exports) {
      Export& values = exports_[wire];
      values.before.resize(states_.size());
      values.holds_after.resize(states_.size());
      values.fails_after.resize(states_.size());
      const Guard holds = path.when & path.wires.at(static_cast<std::int64_t>(wire));
      values.before[index(from)] = values.before[index(from)] | holds;
      if (!holds.is(false)) values.holds_after[index(to)] = true;
      if (holds != path.when) values.fails_after[index(to)] = true;
    }
  }

  void add_take_edges(LocationId from) {
    std::vector<Edge> edges;
    std::vector<Guard> conditions;
    for (Path& path : read_row(states_[index(from)])) {
      Edge edge{Phase::Take, from, {}, std::move(path.actions), location_of(path.state)};
      note_exports(from, path, edge.to);
      if (stays(edge)) continue;
      const auto same = index(std::ranges::find(edges, edge) - edges.begin());
      if (same == edges.size()) {
        edges.push_back(std::move(edge));
        conditions.emplace_back();
      }
      conditions[same] = conditions[same] | path.when;
    }
    Guard open(true);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      edges[i].guard = guards_.term_of(conditions[i], open);
      open = open & !conditions[i];
      result_.edges.push_back(std::move(edges[i]));
    }
  }

  void add_finish_edges(LocationId from) {
    const Path path{states_[index(from)]};
    Guard open(true);
    for (member_ = 0; member_ < group_.members.size(); ++member_) {
      const auto* automaton = std::get_if<Automaton>(&member(member_));
      if (automaton == nullptr) continue;
      for (const Edge& old : automaton->edges) {
        if (old.phase != Phase::Finish || index(old.from) != path.state[member_]) continue;
        const Guard enabled = truth_of(old.guard, path);
        if ((open & enabled).is(false)) continue;
        open = open & !enabled;
        State next = path.state;
        next[member_] = static_cast<std::uint32_t>(old.to);
        Edge edge{Phase::Finish, from, guards_.term_of(enabled), old.actions, location_of(next)};
        substitute(edge.actions, settled_on(path));
        result_.edges.push_back(std::move(edge));
      }
    }
  }

  /// If the new location tells the wire's truth, it is read from that.
  [[nodiscard]] Output output_of(WireId wire, const Export& values) const {
    std::vector<Guard> truths;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (values.holds_after[i] && values.fails_after[i]) {
        return {wire, by_location(values.before, guards_), true};
      }
      truths.emplace_back(values.holds_after[i]);
    }
    return {wire, by_location(truths, guards_)};
  }

  Guards guards_;
  const Network& network_;
  const Group& group_;
  std::size_t budget_;
  std::map<std::size_t, std::size_t> flags_;  ///< By register, its place in a State.
  std::map<std::int64_t, Guard> inputs_;      ///< By wire.
  std::size_t member_ = 0;                    ///< The one at hand.
  std::vector<State> states_;                 ///< By location.
  std::map<State, LocationId> ids_;
  std::map<WireId, Export> exports_;
  Automaton result_;
};

}  // namespace

Automaton product_of(const Network& network, const Group& group, std::size_t budget) {
  return Product(network, group, budget).build();
}

}  // namespace vigil::passes

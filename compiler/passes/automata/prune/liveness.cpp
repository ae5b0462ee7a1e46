#include "vigil/passes/automata/prune/liveness.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/edges.h"
#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {
namespace {

using namespace automata;
using Op = Term::Op;

template <class Part>
void keep_only(std::vector<Part>& parts, const std::vector<bool>& is_kept) {
  std::vector<Part> kept;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (is_kept[i]) kept.push_back(std::move(parts[i]));
  }
  parts = std::move(kept);
}

bool has_any(const std::vector<bool>& facts) { return std::ranges::count(facts, true) > 0; }

class Liveness {
 public:
  Liveness(Network& network, std::span<const logic::Traits> traits,
           const std::set<WireId>& exported)
      : network_(network),
        traits_(traits),
        wires_(network.wires.size()),
        registers_(network.registers.size()),
        queues_(network.queues.size()) {
    for (const Queue& queue : network.queues) {
      columns_.emplace_back(queue.columns.size(), queue.run_length);
    }
    for (const WireId wire : exported) wires_[index(wire)] = true;
    if (network.triggers) registers_[index(*network.triggers)] = true;
    if (network.memo) see(network.memo->triggered);
    if (network.per_key) see(network.per_key->completes);
    spread();
    // An entry must have some cell.
    for (std::size_t i = 0; i < queues_.size();) {
      if (!queues_[i] || columns_[i].empty() || has_any(columns_[i])) {
        ++i;
        continue;
      }
      learn(columns_[i], 0);
      spread();
      i = 0;
    }
  }

  void sweep() {
    std::vector<bool> is_kept;
    is_kept.reserve(network_.stages.size());
    for (Stage& stage : network_.stages) {
      is_kept.push_back(std::visit([&](auto& part) { return sweep(part); }, stage));
    }
    keep_only(network_.stages, is_kept);
    for_each_term(network_, [&](Term& term) { renumber_columns(term); });
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      keep_only(network_.queues[i].columns, columns_[i]);
    }
  }

 private:
  void spread() {
    do {
      for (const Stage& stage : std::views::reverse(network_.stages)) {
        std::visit([&](const auto& part) { see_through(part); }, stage);
      }
    } while (std::exchange(has_learnt_, false));
  }

  void learn(std::vector<bool>& facts, std::size_t id) {
    has_learnt_ = has_learnt_ || !facts[id];
    facts[id] = true;
  }

  void see(const Term& term) {
    if (term.op == Op::Wire) learn(wires_, term.value);
    if (term.op == Op::Register) learn(registers_, term.value);
    if (term.op == Op::Size || term.op == Op::Cell) learn(queues_, term.value);
    if (term.op == Op::Cell) learn(columns_[term.value], term.column);
    for (const Term& operand : term.operands) see(operand);
  }

  [[nodiscard]] bool is_seen(const Action& action) const {
    if (const auto reg = register_of(action)) return registers_[*reg];
    const auto queue = queue_of(action);
    if (!queue) return true;
    const auto* assign = std::get_if<Assign>(&action);
    return queues_[*queue] && (assign == nullptr || columns_[*queue][assign->place.column]);
  }

  [[nodiscard]] bool is_seen(const Actions& actions) const {
    return std::ranges::any_of(actions, [&](const Action& action) { return is_seen(action); });
  }

  void see(const Actions& actions) {
    for (const Action& action : actions) {
      if (!is_seen(action)) continue;
      if (const auto* assign = std::get_if<Assign>(&action)) {
        see(assign->place);
        see(assign->value);
      } else if (const auto* push = std::get_if<Push>(&action)) {
        for (std::size_t i = 0; i < push->cells.size(); ++i) {
          if (columns_[index(push->queue)][i]) see(push->cells[i]);
        }
        see(push->copies);
      } else if (const auto* violate = std::get_if<Violate>(&action)) {
        for (const Term* term : {&violate->row, &violate->time, &violate->copies}) see(*term);
        for (const Term& clue : violate->clues) see(clue);
      }
    }
  }

  /// By edge. In a phase that repeats, one that changes nothing that is seen only delays the rest.
  [[nodiscard]] std::vector<bool> seen_edges(const Automaton& automaton) const {
    const std::vector<Edge>& edges = automaton.edges;
    std::vector<bool> seen(edges.size());
    const auto shows_location = [&](const Output& output) {
      return wires_[index(output.wire)] && has_part(output.value, Op::At);
    };
    if (std::ranges::none_of(automaton.outputs, shows_location) &&
        std::ranges::none_of(edges, [&](const Edge& edge) { return is_seen(edge.actions); })) {
      return seen;
    }
    std::vector<bool> takes_later(automaton.locations.size());
    for (std::size_t i = edges.size(); i-- > 0;) {
      const Edge& edge = edges[i];
      const bool takes = edge.phase == Phase::Take;
      seen[i] =
          edge.from != edge.to || is_seen(edge.actions) || (takes && takes_later[index(edge.from)]);
      if (takes && seen[i]) takes_later[index(edge.from)] = true;
    }
    return seen;
  }

  // Each of these sees what the stage needs for those of its effects that are seen.

  void see_through(const Feed& stage) { see(stage.truth); }

  void see_through(const Drive& stage) {
    const auto* term = std::get_if<Term>(&stage.source);
    if (term != nullptr && wires_[index(stage.wire)]) see(*term);
  }

  void see_through(const Automaton& automaton) {
    for (const Output& output : automaton.outputs) {
      if (wires_[index(output.wire)]) see(output.value);
    }
    const std::vector<bool> seen = seen_edges(automaton);
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (!seen[i]) continue;
      see(automaton.edges[i].guard);
      see(automaton.edges[i].actions);
    }
  }

  [[nodiscard]] bool is_seen(const Replay& stage) const {
    return is_seen(stage.consume) || std::ranges::any_of(stage.automata, [&](const auto& each) {
             return has_any(seen_edges(each));
           });
  }

  void see_through(const Replay& stage) {
    if (!is_seen(stage)) return;
    for (const Term* term : {&stage.ready, &stage.behind, &stage.time}) see(*term);
    see(stage.consume);
    for (const Automaton& automaton : std::views::reverse(stage.automata)) see_through(automaton);
  }

  // Each of these says whether the stage is still needed.

  static bool sweep(Feed& /*stage*/) { return true; }

  bool sweep(Drive& stage) const {
    if (wires_[index(stage.wire)]) return true;
    const auto* formula = std::get_if<logic::NodeId>(&stage.source);
    return formula != nullptr && has_effect(traits_[index(*formula)]);
  }

  bool sweep(Automaton& automaton) const {
    keep_only(automaton.edges, seen_edges(automaton));
    for (Edge& edge : automaton.edges) sweep(edge.actions);
    std::erase_if(automaton.outputs, [&](const Output& each) { return !wires_[index(each.wire)]; });
    if (!automaton.edges.empty()) return true;
    keep_locations(automaton, std::vector<std::size_t>(automaton.locations.size()));
    return !automaton.outputs.empty();
  }

  bool sweep(Replay& stage) const {
    if (!is_seen(stage)) return false;
    sweep(stage.consume);
    std::vector<bool> is_kept;
    is_kept.reserve(stage.automata.size());
    for (Automaton& automaton : stage.automata) is_kept.push_back(sweep(automaton));
    // A Replay must have some automaton.
    if (!is_kept.empty() && !has_any(is_kept)) is_kept[0] = true;
    keep_only(stage.automata, is_kept);
    return true;
  }

  void sweep(Actions& actions) const {
    std::erase_if(actions, [&](const Action& action) { return !is_seen(action); });
    for (Action& action : actions) {
      if (auto* push = std::get_if<Push>(&action)) {
        keep_only(push->cells, columns_[index(push->queue)]);
      }
    }
  }

  void renumber_columns(Term& term) const {
    if (term.op == Op::Cell) {
      const auto first = columns_[term.value].begin();
      term.column = static_cast<std::uint32_t>(std::count(first, first + term.column, true));
    }
    for (Term& operand : term.operands) renumber_columns(operand);
  }

  Network& network_;
  std::span<const logic::Traits> traits_;
  std::vector<bool> wires_;
  std::vector<bool> registers_;
  std::vector<bool> queues_;
  std::vector<std::vector<bool>> columns_;
  bool has_learnt_ = false;
};

}  // namespace

void drop_unseen(Network& network, std::span<const logic::Traits> traits,
                 const std::set<WireId>& exported) {
  Liveness(network, traits, exported).sweep();
}

}  // namespace vigil::passes

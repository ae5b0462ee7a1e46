#include "vigil/passes/automata/one_clock/registers.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/edges.h"
#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {
namespace {

using namespace automata;
using Op = Term::Op;

void for_each_actions(Network& network, const std::function<void(Actions&)>& visit) {
  for (Automaton* automaton : automata_of(network)) {
    for (Edge& edge : automaton->edges) visit(edge.actions);
  }
  for (Stage& stage : network.stages) {
    if (auto* replay = std::get_if<Replay>(&stage)) visit(replay->consume);
  }
}

/// The registers that stand for a queue.
class Slot {
 public:
  Slot(Network& network, QueueId id, Entry kept) : id_(id), kept_(kept) {
    const Queue& queue = network.queues[index(id)];
    const auto add = [&](const std::string& name, Sort sort, Role role) {
      network.registers.push_back(
          {queue.name + "_" + name, sort, sort == Sort::Row ? kNoRow : 0, role});
      return Term{Op::Register, sort, std::ssize(network.registers) - 1};
    };
    for (const Column& column : queue.columns) {
      // The first row is the one that waits, which memos look for in the state.
      const bool waits = column.sort == Sort::Row && !row_;
      cells_.push_back(add(column.name, column.sort, waits ? Role::State : Role::Scratch));
      if (waits) row_ = cells_.back();
    }
    is_full_ = add("is_full", Sort::Flag, Role::State);
  }

  /// The last of the network's registers.
  [[nodiscard]] const Term& is_full() const { return is_full_; }

  [[nodiscard]] std::optional<Term> in_place_of(const Term& part) const {
    if (part.op == Op::Cell && index(part.value) == index(id_)) return cells_[part.column];
    if (part == size(id_)) return select(is_full_, count(1), count(0));
    if (part.sort != Sort::Flag || !reads_queue(part, id_)) return std::nullopt;
    const auto given = [&](std::int64_t entries) {
      return rewritten(part, [&](const Term& each) {
        return each == size(id_) ? std::optional(count(entries)) : std::nullopt;
      });
    };
    const Term if_full = given(1);
    const Term if_empty = given(0);
    if (if_full.op != Op::Constant || if_empty.op != Op::Constant) return std::nullopt;
    return (is_full_ & if_full) | ((!is_full_) & if_empty);
  }

  [[nodiscard]] Actions in_place_of(Actions actions) const {
    Actions result;
    for (Action& action : actions) {
      if (queue_of(action) != index(id_)) {
        result.push_back(std::move(action));
        continue;
      }
      const auto* push = std::get_if<Push>(&action);
      for (std::size_t i = 0; push != nullptr && i < cells_.size(); ++i) {
        const Term keeps = kept_ == Entry::Oldest ? is_full_ : flag(false);
        result.emplace_back(Assign{cells_[i], select(keeps, cells_[i], push->cells[i])});
      }
      if (push == nullptr && row_) result.emplace_back(Assign{*row_, constant(Sort::Row, kNoRow)});
      result.emplace_back(Assign{is_full_, flag(push != nullptr)});
    }
    return result;
  }

 private:
  QueueId id_;
  Entry kept_;
  std::vector<Term> cells_;
  std::optional<Term> row_;
  Term is_full_;
};

void remove_queue(Network& network, QueueId gone) {
  const std::function<void(Term&)> renumber = [&](Term& term) {
    if ((term.op == Op::Size || term.op == Op::Cell) && index(term.value) > index(gone)) {
      --term.value;
    }
    std::ranges::for_each(term.operands, std::cref(renumber));
  };
  for_each_term(network, renumber);
  const auto renumber_action = [&](auto& action) {
    if constexpr (requires { action.queue; }) {
      if (action.queue > gone) action.queue = static_cast<QueueId>(index(action.queue) - 1);
    }
  };
  for_each_actions(network, [&](Actions& actions) {
    for (Action& action : actions) std::visit(renumber_action, action);
  });
  network.queues.erase(network.queues.begin() + static_cast<std::ptrdiff_t>(gone));
}

/// The automaton that alone names the register, if there is one.
Automaton* owner_of(Network& network, const Term& reg) {
  int mentions = 0;
  const auto note = [&](const Term& term) {
    for_each_part(term, [&](const Term& part) { mentions += part == reg ? 1 : 0; });
  };
  for_each_term(network, note);
  const int all = mentions;
  for (Automaton* automaton : automata_of(network)) {
    mentions = 0;
    for (const Output& output : automaton->outputs) note(output.value);
    for (Edge& edge : automaton->edges) {
      note(edge.guard);
      for_each_term(edge.actions, note);
    }
    if (mentions > 0) return mentions == all ? automaton : nullptr;
  }
  return nullptr;
}

/// Doubles the locations: those of the second half are for when the Flag, which is only ever set to
/// a constant, holds.
void take_into_location(Automaton& automaton, const Term& reg, const std::string& name) {
  const std::size_t half = automaton.locations.size();
  const auto place = [&](auto location, bool truth) {
    return static_cast<LocationId>(index(location) + (truth ? half : 0));
  };
  std::vector<Edge> edges;
  for (const Edge& old : automaton.edges) {
    for (const bool at_first : {false, true}) {
      bool truth = at_first;
      const Replace known = [&](const Term& part) {
        return part == reg ? std::optional(flag(truth)) : being_at(old.from)(part);
      };
      Edge edge{old.phase, place(old.from, truth), old.guard, {}, {}};
      substitute(edge.guard, known);
      for (const Action& action : old.actions) {
        if (register_of(action) == index(reg.value)) {
          truth = std::get<Assign>(action).value.is(true);
          continue;
        }
        Actions one{action};
        substitute(one, known);
        const auto* assign = std::get_if<Assign>(one.data());
        if (assign == nullptr || assign->place != assign->value) edge.actions.push_back(one[0]);
      }
      edge.to = place(old.to, truth);
      if (!edge.guard.is(false)) edges.push_back(std::move(edge));
    }
  }
  automaton.edges = std::move(edges);
  drop_endless_edges(automaton);

  Term holds = flag(false);
  for (std::size_t i = 0; i < half; ++i) {
    holds = std::move(holds) | at(place(i, true));
    automaton.locations.push_back(half == 1 ? name : automaton.locations[i] + "_and_" + name);
  }
  if (half == 1) automaton.locations[0] = "idle";
  for (Output& output : automaton.outputs) {
    substitute(output.value, [&](const Term& part) -> std::optional<Term> {
      if (part.op == Op::At) return at(place(part.value, false)) | at(place(part.value, true));
      return part == reg ? std::optional(holds) : std::nullopt;
    });
  }
}

}  // namespace

void put_in_registers(Network& network, QueueId queue, Entry kept, std::size_t budget) {
  const std::string name = network.queues[index(queue)].name;
  const Slot slot(network, queue, kept);
  const Replace read = [&](const Term& part) { return slot.in_place_of(part); };
  for_each_term(network, [&](Term& term) { substitute(term, read); });
  for_each_actions(network,
                   [&](Actions& actions) { actions = slot.in_place_of(std::move(actions)); });
  remove_queue(network, queue);

  Automaton* owner = owner_of(network, slot.is_full());
  if (owner == nullptr || owner->code == Code::Words || 2 * owner->locations.size() > budget)
    return;
  take_into_location(*owner, slot.is_full(), name);
  network.registers.pop_back();
}

}  // namespace vigil::passes

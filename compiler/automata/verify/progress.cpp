#include "vigil/automata/verify/progress.h"

#include <algorithm>
#include <string>
#include <vector>

#include "vigil/automata/verify/assume.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

/// The queue that the action pops or clears, if any.
std::optional<QueueId> drained_by(const Action& action) {
  if (const auto* pop = std::get_if<Pop>(&action)) return pop->queue;
  if (const auto* clear = std::get_if<Clear>(&action)) return clear->queue;
  return std::nullopt;
}

bool fills(const Action& action, QueueId queue) {
  const auto* push = std::get_if<Push>(&action);
  return push != nullptr && push->queue == queue;
}

bool moves(const Action& action, QueueId queue) {
  return fills(action, queue) || drained_by(action) == queue;
}

/// Whether it may change which cell `place` is.
bool shifts(const Action& action, const Term& place) {
  if (place.op != Op::Cell) return false;
  const auto* assign = std::get_if<Assign>(&action);
  if (assign == nullptr) return moves(action, static_cast<QueueId>(place.value));
  return assign->place == place.operands[0];
}

/// The step of `r = r + 1` or `r = r - 1`, or 0.
std::int64_t step_of(const Assign& assign) {
  const Term& value = assign.value;
  const bool counts = (value.op == Op::Add || value.op == Op::Subtract) &&
                      value.operands[0] == assign.place && value.operands[1] == count(1);
  if (!counts || assign.place.op != Op::Register) return 0;
  return value.op == Op::Add ? 1 : -1;
}

class Ranking {
 public:
  Ranking(const logic::Graph& graph, const Automaton& automaton, Phase phase)
      : graph_(graph), automaton_(automaton) {
    for (const Edge& edge : automaton.edges) {
      if (edge.phase == phase && !edge.guard.is(false)) left_.push_back(&edge);
    }
  }

  const Edge* endless_edge() && {
    for (std::size_t before = 0; !left_.empty() && left_.size() != before;) {
      before = left_.size();
      strike_off_cycles();
      for (std::size_t i = left_.size(); i-- > 0;) {
        const Edge& edge = *left_[i];
        const auto is_spent = [&](const Action& action) { return spends(edge, action); };
        if (std::ranges::none_of(edge.actions, is_spent)) continue;
        left_.erase(left_.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
    return left_.empty() ? nullptr : left_.front();
  }

 private:
  void strike_off_cycles() {
    constexpr char kEntered = 1;
    constexpr char kLeft = 2;
    std::string marks(automaton_.locations.size(), 0);
    for (const Edge* edge : left_) {
      marks[index(edge->to)] |= kEntered;
      marks[index(edge->from)] |= kLeft;
    }
    std::erase_if(left_, [&](const Edge* edge) {
      return (marks[index(edge->from)] & kEntered) == 0 || (marks[index(edge->to)] & kLeft) == 0;
    });
  }

  template <class Test>
  [[nodiscard]] bool any_action(const Test& test) const {
    return std::ranges::any_of(
        left_, [&](const Edge* edge) { return std::ranges::any_of(edge->actions, test); });
  }

  /// Its guard is false, or an earlier edge is taken in its place.
  [[nodiscard]] bool is_disabled(const Edge& edge, const Assumption& assumed) const {
    if (truth_of(edge.guard, assumed) == false) return true;
    return std::any_of(automaton_.edges.data(), &edge, [&](const Edge& earlier) {
      return earlier.phase == edge.phase && earlier.from == edge.from &&
             truth_of(earlier.guard, assumed) == true;
    });
  }

  [[nodiscard]] bool spends(const Edge& edge, const Action& action) const {
    if (const std::optional<QueueId> queue = drained_by(action)) {
      return is_disabled(edge, is_empty(*queue)) &&
             !any_action([&](const Action& other) { return fills(other, *queue); });
    }
    const auto* assign = std::get_if<Assign>(&action);
    return assign != nullptr && disables(edge, *assign) &&
           !any_action([&](const Action& other) { return undoes(other, *assign); });
  }

  /// Whether the edge is disabled once the assignment is made, or is made often enough.
  [[nodiscard]] bool disables(const Edge& edge, const Assign& assign) const {
    const Term& place = assign.place;
    if (place.op == Op::Cell && !place.operands[0].operands.empty()) return false;
    if (place.op == Op::Cell && place.operands[0].op == Op::Size) return false;
    if (assign.value.op == Op::Now) return is_disabled(edge, just_set(place));
    constexpr std::int64_t kFar = std::int64_t{1} << 24;
    const std::int64_t step = step_of(assign);
    if (step == 0 && assign.value.op != Op::Constant) return false;
    Range range{assign.value.value, assign.value.value};
    if (step != 0) range = step > 0 ? Range{kFar, INT64_MAX} : Range{INT64_MIN, -kFar};
    return is_disabled(edge, [&](const Term& term) {
      return term == place ? std::optional(range) : std::nullopt;
    });
  }

  [[nodiscard]] Assumption just_set(const Term& clock) const {
    return [this, age = now() - clock](const Term& term) -> std::optional<Range> {
      if (term == age) return Range{0, 0};
      if (term.op != Op::Lower && term.op != Op::Upper) return std::nullopt;
      const auto& [lower, upper, span] = graph_[static_cast<logic::IntervalId>(term.value)];
      if (term.op == Op::Upper) return Range{upper && upper->open ? -1 : 0, INT64_MAX};
      const bool is_later = lower.open || (!lower.constant && lower.length.amount.billionths > 0);
      return Range{is_later ? 1 : 0, INT64_MAX};
    };
  }

  static bool undoes(const Action& action, const Assign& done) {
    if (shifts(action, done.place)) return true;
    const auto* assign = std::get_if<Assign>(&action);
    return assign != nullptr && assign->place.op == done.place.op &&
           assign->place.value == done.place.value && assign->place.column == done.place.column &&
           assign->value != done.value;
  }

  const logic::Graph& graph_;
  const Automaton& automaton_;
  std::vector<const Edge*> left_;
};

}  // namespace

const Edge* endless_edge(const logic::Graph& graph, const Automaton& automaton) {
  for (const Phase phase : {Phase::Idle, Phase::Peek, Phase::Finish}) {
    if (const Edge* edge = Ranking(graph, automaton, phase).endless_edge()) return edge;
  }
  return nullptr;
}

bool comes_to_an_end(const Replay& replay) {
  bool advances = false;
  for (const Action& action : replay.consume) {
    const std::optional<QueueId> queue = drained_by(action);
    if (!queue) continue;
    const auto meddles = [&](const Action& other) { return moves(other, *queue); };
    const auto refills = [&](const Action& other) { return fills(other, *queue); };
    for (const Automaton& automaton : replay.automata) {
      for (const Edge& edge : automaton.edges) {
        if (std::ranges::any_of(edge.actions, meddles)) return false;
      }
    }
    if (std::ranges::any_of(replay.consume, refills)) return false;
    advances = advances || needs_entries(replay.ready, *queue);
  }
  return advances;
}

}  // namespace vigil::automata

#include "vigil/automata/construct/promptness.h"

#include <map>
#include <set>
#include <utility>
#include <vector>

namespace vigil::automata {
namespace {

using logic::NodeId;

/// For each `until` whose answers are joined, the residual of "it has answered for the row before".
using Backlog = std::map<NodeId, Guard>;

/// Here a goal is met once its channel has said so. That is no sooner than in the real network,
/// since every operator is taken to be asked on every row.
class Channels : public Unfolding {
 public:
  Channels(const Alphabet& alphabet, const Backlog& backlog)
      : Unfolding(alphabet), graph_(alphabet.graph()), backlog_(backlog) {}

  Guard answered(NodeId formula) {
    const Guard is_true = met(formula, true);
    return is_true | met(formula, false);
  }

  Guard failed(const Clause& clause) {
    Guard all(true);
    for (const Goal g : clause.goals) {
      all = all & met(g.formula, !g.truth);
      if (clause.goals.size() > 1) all = all & caught_up(g.formula);
    }
    return all;
  }

 private:
  /// A Replay waits for both operands, and a junction for the older questions.
  Guard turn_of(NodeId formula) override {
    const logic::Node& node = graph_[formula];
    if (node.op != logic::Op::Until) return caught_up(formula);
    const Guard left = answered(node.operands[0]);
    return left & answered(node.operands[1]);
  }

  Guard caught_up(NodeId formula) {
    Guard all(true);
    if (!graph_.looks_ahead(formula)) return all;
    if (const auto known = caught_up_.find(formula); known != caught_up_.end()) {
      return known->second;
    }
    if (graph_[formula].op == logic::Op::Until) {
      all = advanced(backlog_.at(formula));
    } else {
      for (const NodeId operand : graph_[formula].operands) all = all & caught_up(operand);
    }
    return caught_up_[formula] = all;
  }

  const logic::Graph& graph_;
  const Backlog& backlog_;
  std::map<NodeId, Guard> caught_up_;
};

Backlog empty_backlog(const logic::Graph& graph, std::span<const Clause> clauses) {
  // Each part, and whether it is joined. A node's id is greater than those of its operands.
  std::set<std::pair<NodeId, bool>> parts;
  for (const Clause& clause : clauses) {
    for (const Goal g : clause.goals) parts.emplace(g.formula, clause.goals.size() > 1);
  }
  Backlog backlog;
  while (!parts.empty()) {
    const auto [id, is_joined] = parts.extract(*parts.rbegin()).value();
    if (!graph.looks_ahead(id)) continue;
    const logic::Op op = graph[id].op;
    if (op == logic::Op::Until && is_joined) backlog.emplace(id, Guard(true));
    for (const NodeId operand : graph[id].operands) {
      parts.emplace(operand, op == logic::Op::Not ? is_joined : op != logic::Op::Until);
    }
  }
  return backlog;
}

/// A state is the residuals of two things about one obligation, and then those of the backlog.
constexpr std::size_t kHasFailed = 0;
constexpr std::size_t kIsReported = 1;

}  // namespace

bool is_prompt(const Alphabet& alphabet, std::span<const Clause> clauses, std::size_t most) {
  Backlog backlog = empty_backlog(alphabet.graph(), clauses);
  std::vector<Guard> start(2, Guard(false));
  start.resize(2 + backlog.size(), Guard(true));
  std::vector<std::vector<Guard>> states{start};
  std::set<std::vector<Guard>> seen{start};
  Unfolding kleene(alphabet);

  const auto go_on = [&](const std::vector<Guard>& next) {
    for (Outcome& outcome : alphabet.outcomes(next, most)) {
      std::vector<Guard>& state = outcome.residuals;
      if (state[kHasFailed].is(true) && !state[kIsReported].is(true)) return false;
      if (state[kHasFailed].is_constant()) state[kHasFailed] = state[kIsReported] = Guard(false);
      if (seen.insert(state).second) states.push_back(std::move(state));
    }
    if (states.size() > most) throw OverBudget();
    return true;
  };

  for (std::size_t done = 0; done < states.size();) {
    const std::vector<Guard> state = std::move(states[done++]);
    auto owed = state.begin() + 2;
    for (auto& entry : backlog) entry.second = *owed++;
    Channels channels(alphabet, backlog);

    std::vector<Guard> next{kleene.advanced(state[kHasFailed]),
                            channels.advanced(state[kIsReported])};
    for (const auto& entry : backlog) next.push_back(channels.answered(entry.first));
    if (!go_on(next)) return false;
    if (!state[kHasFailed].is(false)) continue;

    // None is being followed, so that of this row may be.
    for (std::size_t i = 0; i < clauses.size(); ++i) {
      Guard fails = alphabet.asked(i);
      for (const Goal g : clauses[i].goals) fails = fails & kleene.met(g.formula, !g.truth);
      next[kHasFailed] = next[kHasFailed] | fails;
      next[kIsReported] = next[kIsReported] | (alphabet.asked(i) & channels.failed(clauses[i]));
    }
    if (!go_on(next)) return false;
  }
  return true;
}

}  // namespace vigil::automata

#include "vigil/automata/construct/demands.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "vigil/automata/construct/channels.h"
#include "vigil/automata/construct/excess.h"
#include "vigil/automata/construct/since.h"
#include "vigil/automata/construct/until.h"

namespace vigil::automata {
namespace {

using logic::NodeId;
using logic::Op;

/// A formula that is not a negation, and the truth of it that helps the property. A goal's answers
/// say whether it is met.
struct Goal {
  NodeId formula;
  bool truth;

  auto operator<=>(const Goal&) const = default;
};

/// Goals of which all, or one, must be met: those known at once, taken together, and the rest.
struct Junction {
  Term known;
  std::vector<Goal> later;
};

/// On the rows that are asked, one of the goals must be met.
struct Clause {
  Term asked;
  std::vector<Goal> goals;
};

class Demands {
 public:
  Demands(Builder& builder, Signals& signals)
      : builder_(builder), graph_(builder.graph()), signals_(signals) {}

  void build(NodeId formula, bool truth, const Blame& blame) {
    const Goal root = goal(formula, truth);
    count_uses(root);
    Term fails_now = flag(false);
    std::vector<Clause> clauses;
    split(root, flag(true), fails_now, clauses);

    if (!fails_now.is(false)) {
      if (!clauses.empty()) fails_now = builder_.named("fails", fails_now);
      builder_.add(on_each_row("check", fails_now, blame.actions({}, Cause::Row)));
    }
    for (Clause& clause : clauses)
      clause.asked = builder_.named("asked", clause.asked & !fails_now);
    // Only a count suffers if two clauses blame one row.
    if (clauses.size() == 1 || blame.detail == Detail::First) {
      for (const Clause& clause : clauses) enforce(clause, blame);
    } else if (!clauses.empty()) {
      enforce_together(clauses, blame);
    }
  }

 private:
  [[nodiscard]] Goal goal(NodeId formula, bool truth) const {
    const logic::Node& node = graph_[formula];
    return node.op == Op::Not ? goal(node.operands[0], !truth) : Goal{formula, truth};
  }
  [[nodiscard]] Goal operand(Goal of, std::size_t position) const {
    return goal(graph_[of.formula].operands[position], of.truth);
  }
  [[nodiscard]] bool is_known(Goal g) const { return !graph_.looks_ahead(g.formula); }
  [[nodiscard]] bool is_junction(Goal g, bool any) const {
    return graph_[g.formula].op == (any == g.truth ? Op::Or : Op::And);
  }
  [[nodiscard]] bool has_later_operand(Goal g) const {
    return std::ranges::any_of(graph_[g.formula].operands,
                               [&](NodeId id) { return graph_.looks_ahead(id); });
  }
  /// A lone operator is built again for each use, which then asks only on its own rows. Anything
  /// larger is built once, or nested `<->` would take exponential space.
  [[nodiscard]] bool is_shared(Goal g) const { return has_later_operand(g) && uses_.at(g) > 1; }
  Term met(Goal g) { return is(signals_(g.formula), g.truth); }

  void count_uses(Goal g) {
    if (is_known(g) || ++uses_[g] > 1) return;
    for (std::size_t i = 0; i < graph_[g.formula].operands.size(); ++i) count_uses(operand(g, i));
  }

  void gather(Goal g, bool any, Junction& into) {
    for (const Goal part : {operand(g, 0), operand(g, 1)}) {
      if (is_known(part)) {
        into.known = any ? into.known | met(part) : into.known & met(part);
      } else if (is_junction(part, any) && !is_shared(part)) {
        gather(part, any, into);
      } else {
        into.later.push_back(part);
      }
    }
  }
  Junction flatten(Goal g, bool any) {
    Junction junction{flag(!any)};
    gather(g, any, junction);
    return junction;
  }

  void split(Goal g, const Term& asked, Term& fails_now, std::vector<Clause>& clauses) {
    if (is_known(g)) {
      fails_now = fails_now | (asked & !met(g));
    } else if (is_shared(g) || (!is_junction(g, true) && !is_junction(g, false))) {
      clauses.push_back({asked, {g}});
    } else if (is_junction(g, false)) {
      split(operand(g, 0), asked, fails_now, clauses);
      split(operand(g, 1), asked, fails_now, clauses);
    } else {
      const Junction any = flatten(g, true);
      const Term open = builder_.named("triggered", asked & !any.known);
      if (any.later.size() == 1) {
        split(any.later[0], open, fails_now, clauses);
      } else {
        clauses.push_back({open, any.later});
      }
    }
  }

  void await(std::span<const Clause> clauses) {
    std::vector<NodeId> formulas;
    for (const Clause& clause : clauses) {
      for (const Goal g : clause.goals) formulas.push_back(g.formula);
    }
    builder_.await(std::move(formulas));
  }

  void enforce(const Clause& clause, const Blame& blame) {
    await({&clause, 1});
    const Goal first = clause.goals[0];
    if (clause.goals.size() == 1 && !has_later_operand(first)) {
      add_lone_operator(first, clause.asked, {blame, first.truth});
    } else {
      judge(builder_, clause.asked, std::array{ask_all(clause.goals, true, clause.asked)}, blame);
    }
  }

  void enforce_together(const std::vector<Clause>& clauses, const Blame& blame) {
    await(clauses);
    Term any = flag(false);
    for (const Clause& clause : clauses) any = builder_.named("obliged", any | clause.asked);
    std::vector<Channel> conjuncts;
    for (const Clause& clause : clauses) {
      const Channel answers = ask_all(clause.goals, true, clause.asked);
      conjuncts.push_back(gate(builder_, any, any & !clause.asked, true, answers));
    }
    judge(builder_, any, conjuncts, blame);
  }

  Channel ask_all(const std::vector<Goal>& goals, bool any, const Term& asked) {
    Channel result = ask(goals[0], asked);
    for (std::size_t i = 1; i < goals.size(); ++i) {
      result = join(builder_, result, ask(goals[i], asked), any);
    }
    return result;
  }

  Channel ask(Goal g, const Term& asked) {
    if (!is_shared(g)) return ask_anew(g, asked);
    if (!forks_.contains(g)) forks_.emplace(g, Fork(builder_, ask_anew(g, flag(true))));
    const Channel all = forks_.at(g).add_reader(builder_);
    if (asked.is(true)) return all;
    const Channel some = add_channel(builder_);
    replay(builder_, std::array<Operand, 2>{asked, all}, false, [&](const std::vector<Term>& row) {
      return std::vector{on_each_row("pick", row[0], {Push{some.queue, {row[1]}}})};
    });
    return some;
  }

  Channel ask_anew(Goal g, const Term& asked) {
    if (is_junction(g, true) || is_junction(g, false)) {
      const bool any = is_junction(g, true);
      const Junction junction = flatten(g, any);
      const Term settled = builder_.named("settled", is(junction.known, any));
      const Channel rest = ask_all(junction.later, any, builder_.named("asked", asked & !settled));
      return gate(builder_, asked, settled, any, rest);
    }
    const QueueId answers = add_channel(builder_).queue;
    if (has_later_operand(g)) {
      add_replayed_operator(g, asked, {answers, g.truth});
    } else {
      add_lone_operator(g, asked, {answers, g.truth});
    }
    return {answers, !g.truth};
  }

  void add_lone_operator(Goal g, const Term& asked, const Sink& sink) {
    const logic::Node& node = graph_[g.formula];
    const auto timing = std::get<logic::Timing>(node.detail);
    if (node.op == Op::TimeLeft) {
      builder_.add(time_left_automaton(builder_, asked, timing.interval, sink));
      return;
    }
    const Term a = builder_.named("lasts", signals_(node.operands[0]));
    const Term b = builder_.named("comes", signals_(node.operands[1]));
    builder_.add(until_automaton(builder_, asked, a, b, timing, sink));
  }

  /// The truth of an operand of `g` on every row.
  Operand truth_of_operand(Goal g, std::size_t position) {
    const Goal part = operand(g, position);
    if (is_known(part)) return signals_(graph_[g.formula].operands[position]);
    const Channel is_met = ask(part, flag(true));
    return Channel{is_met.queue, is_met.negated == g.truth};
  }

  void add_replayed_operator(Goal g, const Term& asked, const Sink& sink) {
    const logic::Node& node = graph_[g.formula];
    const auto timing = std::get<logic::Timing>(node.detail);
    std::vector<Operand> operands{asked};
    for (std::size_t i = 0; i < (node.op == Op::Excess ? kExcessOperands : 2); ++i) {
      operands.push_back(truth_of_operand(g, i));
    }
    const bool timed = !graph_[timing.interval].is_untimed();
    replay(builder_, operands, timed, [&](const std::vector<Term>& row) {
      if (node.op == Op::Until) {
        return std::vector{until_automaton(builder_, row[0], row[1], row[2], timing, sink)};
      }
      std::vector<Automaton> past =
          node.op == Op::Excess ? excess_automata(builder_, node, std::span(row).subspan(1))
                                : std::vector{since_automaton(builder_, row[1], row[2], timing)};
      const Push answer{std::get<QueueId>(sink.target),
                        {Builder::read(past.back().outputs[0].wire)}};
      past.push_back(on_each_row("answer", row[0], {answer}));
      return past;
    });
  }

  Builder& builder_;
  const logic::Graph& graph_;
  Signals& signals_;
  std::map<Goal, int> uses_;
  std::map<Goal, Fork> forks_;
};

}  // namespace

void demand(Builder& builder, Signals& signals, logic::NodeId formula, bool truth,
            const Blame& blame) {
  Demands(builder, signals).build(formula, truth, blame);
}

}  // namespace vigil::automata

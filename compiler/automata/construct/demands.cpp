#include "vigil/automata/construct/demands.h"

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "vigil/automata/construct/channels.h"
#include "vigil/automata/construct/deterministic.h"
#include "vigil/automata/construct/excess.h"
#include "vigil/automata/construct/goals.h"
#include "vigil/automata/construct/since.h"
#include "vigil/automata/construct/until.h"

namespace vigil::automata {
namespace {

using logic::NodeId;

/// Goals of which all, or one, must be met: those known at once, taken together, and the rest.
struct Junction {
  Term known;
  std::vector<Goal> later;
};

class Demands {
 public:
  Demands(Builder& builder, Signals& signals, Goals goals, const Manner& manner)
      : builder_(builder),
        graph_(builder.graph()),
        signals_(signals),
        goals_(std::move(goals)),
        manner_(manner) {}

  std::size_t build(const Blame& blame) {
    Term fails_now = flag(false);
    std::vector<Clause> clauses;
    split(goals_.root(), flag(true), fails_now, clauses);
    if (manner_.foresees) foresee(fails_now, clauses);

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
    return locations_;
  }

 private:
  Term met(Goal g) { return is(signals_(g.formula), g.truth); }

  Junction flatten(Goal g, bool any) {
    Goals::Junction parts = goals_.flatten(g, any);
    Term known = flag(!any);
    for (const Goal part : parts.known) known = any ? known | met(part) : known & met(part);
    return {std::move(known), std::move(parts.later)};
  }

  void split(Goal g, const Term& asked, Term& fails_now, std::vector<Clause>& clauses) {
    if (goals_.is_known(g)) {
      fails_now = fails_now | (asked & !met(g));
    } else if (goals_.is_whole(g)) {
      clauses.push_back({asked, {g}});
    } else if (goals_.is_junction(g, false)) {
      split(goals_.operand(g, 0), asked, fails_now, clauses);
      split(goals_.operand(g, 1), asked, fails_now, clauses);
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

  /// See Note [Foresight].
  void foresee(Term& fails_now, std::vector<Clause>& clauses) {
    if (clauses.empty()) return;
    const auto hint = [&](const char* name, bool is_met, bool in_order) {
      const WireId wire = builder_.add_wire(name);
      const Goal root = goals_.root();
      builder_.add(Drive{wire, Foresight{root.formula, root.truth == is_met, in_order}});
      return Builder::read(wire);
    };
    const bool is_lone = clauses.size() == 1 && goals_.is_lone(clauses[0].goals);
    const bool in_order = !manner_.only_counts && !is_lone;
    const Term is_met = hint("foreseen", true, in_order);
    if (manner_.only_counts) fails_now = fails_now | hint("foreseen_to_fail", false, false);
    for (Clause& clause : clauses) clause.asked = clause.asked & !is_met;
    always_played_ = in_order ? !is_met : flag(false);
  }

  void await(std::span<const Clause> clauses) {
    std::vector<NodeId> formulas;
    for (const Clause& clause : clauses) {
      for (const Goal g : clause.goals) formulas.push_back(g.formula);
    }
    builder_.await(std::move(formulas));
  }

  /// For what stands in for `judge`.
  [[nodiscard]] Blame as_judged(const Blame& blame) const {
    return {manner_.shows_each ? Detail::Each : blame.detail,
            [&blame](const Ticket& ticket, Cause) { return blame.actions(ticket, Cause::Later); }};
  }

  bool determinise(std::span<const Clause> clauses, const Blame& blame) {
    const std::size_t added =
        add_deterministic(builder_, signals_, clauses, as_judged(blame), manner_);
    locations_ += added;
    return added > 0;
  }

  void enforce(const Clause& clause, const Blame& blame) {
    await({&clause, 1});
    if (goals_.is_lone(clause.goals)) {
      const Goal only = clause.goals[0];
      add_lone_operator(only, clause.asked,
                        {manner_.blames_later ? as_judged(blame) : blame, only.truth});
    } else if (!determinise({&clause, 1}, blame)) {
      judge(builder_, clause.asked, std::array{ask_all(clause.goals, true, clause.asked)}, blame);
    }
  }

  void enforce_together(const std::vector<Clause>& clauses, const Blame& blame) {
    await(clauses);
    if (determinise(clauses, blame)) return;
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
    if (!goals_.is_shared(g)) return ask_anew(g, asked);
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
    if (goals_.is_junction(g, true) || goals_.is_junction(g, false)) {
      const bool any = goals_.is_junction(g, true);
      const Junction junction = flatten(g, any);
      const Term settled = builder_.named("settled", is(junction.known, any));
      const Channel rest = ask_all(junction.later, any, builder_.named("asked", asked & !settled));
      return gate(builder_, asked, settled, any, rest);
    }
    const QueueId answers = add_channel(builder_).queue;
    if (goals_.has_later_operand(g)) {
      add_replayed_operator(g, asked, {answers, g.truth});
    } else {
      add_lone_operator(g, asked, {answers, g.truth});
    }
    return {answers, !g.truth};
  }

  void add_lone_operator(Goal g, const Term& asked, const Sink& sink) {
    const logic::Node& node = graph_[g.formula];
    const auto timing = std::get<logic::Timing>(node.detail);
    if (node.op == logic::Op::TimeLeft) {
      builder_.add(time_left_automaton(builder_, asked, timing.interval, sink));
      return;
    }
    const Term a = builder_.named("lasts", signals_(node.operands[0]));
    const Term b = builder_.named("comes", signals_(node.operands[1]));
    builder_.add(until_automaton(builder_, asked, a, b, timing, sink));
  }

  /// The truth of an operand of `g` on each row that is `played`.
  Operand truth_of_operand(Goal g, std::size_t position, const Term& played) {
    const Goal part = goals_.operand(g, position);
    if (goals_.is_known(part)) return signals_(graph_[g.formula].operands[position]);
    const Channel is_met = ask(part, played);
    return Channel{is_met.queue, is_met.negated == g.truth};
  }

  /// An operator that looks only ahead needs no row while it has no question.
  Term rows_to_play(const Term& asked, Sink& sink) {
    Term wanted = always_played_ | asked;
    if (wanted.is(true)) return wanted;
    const Term open = builder_.add_register("unanswered", Sort::Count);
    sink.unanswered = open;
    Term played = builder_.named("played", wanted | less(count(0), open));
    builder_.add(on_each_row("note_question", asked, {Assign{open, open + count(1)}}));
    return played;
  }

  void add_replayed_operator(Goal g, const Term& asked, Sink sink) {
    const logic::Node& node = graph_[g.formula];
    const auto timing = std::get<logic::Timing>(node.detail);
    const Term played = node.op == logic::Op::Until ? rows_to_play(asked, sink) : flag(true);
    std::vector<Operand> operands{asked};
    for (std::size_t i = 0; i < (node.op == logic::Op::Excess ? kExcessOperands : 2); ++i) {
      operands.push_back(truth_of_operand(g, i, played));
    }
    const bool timed = !graph_[timing.interval].is_untimed();
    const auto make = [&](const std::vector<Term>& row) {
      if (node.op == logic::Op::Until) {
        return std::vector{until_automaton(builder_, row[0], row[1], row[2], timing, sink)};
      }
      std::vector<Automaton> past =
          node.op == logic::Op::Excess
              ? excess_automata(builder_, node, std::span(row).subspan(1))
              : std::vector{since_automaton(builder_, row[1], row[2], timing)};
      const Push answer{std::get<QueueId>(sink.target),
                        {Builder::read(past.back().outputs[0].wire)}};
      past.push_back(on_each_row("answer", row[0], {answer}));
      return past;
    };
    replay(builder_, operands, timed, make, played);
  }

  Builder& builder_;
  const logic::Graph& graph_;
  Signals& signals_;
  Goals goals_;
  Manner manner_;
  Term always_played_ = flag(true);  ///< The rows that each Replay sees, questions or none.
  std::size_t locations_ = 0;
  std::map<Goal, Fork> forks_;
};

}  // namespace

std::size_t demand(Builder& builder, Signals& signals, logic::NodeId formula, bool truth,
                   const Blame& blame, const Manner& manner) {
  return Demands(builder, signals, {builder.graph(), formula, truth}, manner).build(blame);
}

}  // namespace vigil::automata

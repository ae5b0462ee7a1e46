#include "vigil/automata/construct/until.h"

#include <optional>
#include <utility>

#include "vigil/automata/construct/ages.h"

namespace vigil::automata {
namespace {

constexpr LocationId kIdle{0};
constexpr LocationId kWaiting{1};

/// Questions that wait, oldest first.
struct Waiting {
  Term any;       ///< Whether there is one, wherever the location does not say so.
  Ticket oldest;  ///< Those that are answered next.
  Actions drop;   ///< Forgets them.
  Actions drop_all;
};

/// A queue with an entry for each question.
struct Line : Waiting {
  Actions join;
};

Line add_line(Builder& builder, const Sink& sink, Extent::Kind kind, logic::IntervalId interval) {
  Queue queue{"waiting", {{"time", Sort::Time}}};
  std::vector<Term> cells{now()};
  if (sink.blame() != nullptr) {
    queue.columns.push_back({"row", Sort::Row});
    cells.push_back(this_row());
  }
  const QueueId id =
      builder.add_queue(std::move(queue), {kind, interval, {}, sink.blame() != nullptr});
  Line line{{has_entries(id), {}, {Pop{id}}, {Clear{id}}}, {Push{id, std::move(cells)}}};
  line.oldest.time = builder.oldest(id, 0);
  if (sink.blame() != nullptr) line.oldest.row = builder.oldest(id, 1);
  return line;
}

/// Registers that stand for all of their questions by the oldest, and by how many there are.
class Pool : public Waiting {
 public:
  Pool(Builder& builder, const Sink& sink, bool needs_time, bool needs_count)
      : Waiting{flag(true)} {
    if (sink.blame() != nullptr) {
      oldest.row = builder.add_register("waiting_row", Sort::Row);
      drop.emplace_back(builder.reset(oldest.row));
    }
    if (sink.blame() != nullptr || needs_time) {
      oldest.time = builder.add_register("waiting_time", Sort::Time, Role::Scratch);
    }
    drop_all = drop;
    if (needs_count) {
      oldest.copies = builder.add_register("waiting_count", Sort::Count, Role::Scratch);
    }
  }

  [[nodiscard]] Actions join(LocationId from, const Ticket& ticket) const {
    Actions actions;
    const auto set = [&](const Term& place, const Term& value) {
      if (place.op == Term::Op::Register) actions.emplace_back(Assign{place, value});
    };
    if (from == kIdle) {
      set(oldest.row, ticket.row);
      set(oldest.time, ticket.time);
    }
    set(oldest.copies, from == kIdle ? count(1) : oldest.copies + count(1));
    return actions;
  }
};

class UntilBuilder {
 public:
  UntilBuilder(Builder& builder, Term a, Term b, logic::Timing timing, const Sink& sink)
      : ages_(builder.graph(), timing.interval),
        a_(std::move(a)),
        b_(std::move(b)),
        strict_(timing.strict),
        sink_(sink) {
    const Detail detail = sink.blame() != nullptr ? sink.blame()->detail : Detail::Count;
    // Whatever satisfies the oldest question satisfies the rest, so it is the first to fail.
    const bool oldest_will_do = detail == Detail::First && sink.good && ages_.starts_now();
    if (only_next_row()) {
      pool_.emplace(builder, sink, ages_.is_timed(), false);
    } else if (oldest_will_do || (!ages_.ends() && detail != Detail::Each)) {
      pool_.emplace(builder, sink, ages_.ends(), detail != Detail::First);
    }
    if (!pool_) {
      const auto kind = ages_.ends() ? Extent::Kind::Window : Extent::Kind::Unlimited;
      line_ = add_line(builder, sink, kind, timing.interval);
    } else if (!ages_.starts_now() && !only_next_row()) {
      line_ = add_line(builder, sink, Extent::Kind::Ripening, timing.interval);
    }
  }

  Automaton build(const Term& asked) && {
    automaton_ = stateless(a_.is(true) ? "eventually" : "until");
    if (only_next_row()) automaton_.name = "next";
    if (pool_) {
      automaton_.locations = {"idle", "waiting"};
      // Before the line's edges: the pool's questions are the older.
      add_answers(*pool_, kWaiting, kIdle,
                  line_ ? flag(true) : ages_.old_enough(pool_->oldest.time));
      add_location(kWaiting, asked);
    }
    add_location(kIdle, asked);
    return std::move(automaton_);
  }

 private:
  /// Then at most one question waits.
  [[nodiscard]] bool only_next_row() const { return a_.is(false); }

  void add_location(LocationId here, const Term& asked) {
    if (line_ && pool_) {
      // With no deadline, the questions that are old enough are all alike.
      const Term ripe = line_->any & ages_.old_enough(line_->oldest.time);
      const Actions move = pool_->join(here, line_->oldest) + line_->drop;
      add_edge(automaton_, {Phase::Idle, here, ripe, move, kWaiting});
      add_answers(*line_, here, here, flag(false));
    } else if (line_) {
      add_answers(*line_, here, here, ages_.old_enough(line_->oldest.time));
    }
    if (here == kIdle || !only_next_row()) add_question(here, asked);
  }

  void add_answers(const Waiting& waiting, LocationId from, LocationId to, const Term& ripe) {
    const auto answer = [&](Phase phase, const Term& guard, bool truth, Cause cause) {
      const Actions actions = sink_.answer(truth, waiting.oldest, cause);
      const bool is_for_all =
          cause != Cause::Deadline && (cause != Cause::Occurred || ripe.is(true));
      const Actions& drop = is_for_all && actions.empty() ? waiting.drop_all : waiting.drop;
      add_edge(automaton_, {phase, from, waiting.any & guard, actions + drop, to});
    };
    answer(Phase::Idle, ages_.too_old(waiting.oldest.time), false, Cause::Deadline);
    answer(Phase::Peek, b_ & ripe, true, Cause::Occurred);
    answer(Phase::Peek, !a_, false, Cause::Interrupted);
    answer(Phase::Finish, sink_.gets_benefit_of_doubt() & ages_.admits_some_age(), true,
           Cause::End);
    answer(Phase::Finish, flag(true), false, Cause::End);
  }

  /// A row that answers its own question has answered all the older ones, so order is kept.
  void add_question(LocationId here, Term asked) {
    const auto answer = [&](const Term& when, bool truth) {
      const Actions actions = sink_.answer(truth, {}, Cause::Row);
      if (actions.empty()) {
        asked = asked & !when;
      } else {
        add_edge(automaton_, {Phase::Take, here, asked & when, actions, here});
      }
    };
    if (!strict_ && here == kIdle) {
      answer(b_ & ages_.admits_now(), true);
      answer(!a_, false);
    }
    if (line_) {
      add_edge(automaton_, {Phase::Take, here, asked, line_->join, here});
    } else {
      add_edge(automaton_, {Phase::Take, here, asked, pool_->join(here, {}), kWaiting});
    }
  }

  Ages ages_;
  Term a_;
  Term b_;
  bool strict_;
  const Sink& sink_;
  std::optional<Pool> pool_;
  std::optional<Line> line_;
  Automaton automaton_;
};

}  // namespace

Automaton until_automaton(Builder& builder, const Term& asked, const Term& a, const Term& b,
                          logic::Timing timing, const Sink& sink) {
  return UntilBuilder(builder, a, b, timing, sink).build(asked);
}

Automaton time_left_automaton(Builder& builder, const Term& asked, logic::IntervalId interval,
                              const Sink& sink) {
  const Line line = add_line(builder, sink, Extent::Kind::Ripening, interval);
  Automaton automaton = stateless("time_left");
  const auto answer = [&](Phase phase, const Term& guard, bool truth, Cause cause) {
    add_loop(automaton, phase, line.any & guard,
             sink.answer(truth, line.oldest, cause) + line.drop);
  };
  const Ages ages(builder.graph(), interval);
  answer(Phase::Idle, ages.old_enough(line.oldest.time), true, Cause::Later);
  add_loop(automaton, Phase::Take, asked,
           ages.starts_now() ? sink.answer(true, {}, Cause::Later) : line.join);
  answer(Phase::Finish, sink.gets_benefit_of_doubt(), true, Cause::End);
  answer(Phase::Finish, flag(true), false, Cause::End);
  return automaton;
}

}  // namespace vigil::automata

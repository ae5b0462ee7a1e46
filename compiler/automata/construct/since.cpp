#include "vigil/automata/construct/since.h"

#include "vigil/automata/construct/ages.h"

namespace vigil::automata {
namespace {

// A witness is a row with b, on every row after which a has held.

/// Where one witness is as good as all: the latest, or with no upper bound the earliest.
Term remember_one(Automaton& automaton, Builder& builder, const Term& a, const Term& b,
                  const Ages& ages) {
  constexpr LocationId kNone{0};
  constexpr LocationId kSeen{1};
  automaton.locations = {"unseen", "seen"};

  Term clock = now();
  Actions start;
  if (ages.is_timed()) {
    clock = builder.add_register(automaton.name + "_time", Sort::Time, Role::Scratch);
    start = {Assign{clock, now()}};
    add_edge(automaton, {Phase::Idle, kSeen, ages.too_old(clock), {}, kNone});
    add_edge(automaton, {Phase::Take, kSeen, ages.ends() ? b : b & !a, start, kSeen});
  }
  add_edge(automaton, {Phase::Take, kSeen, (!a) & !b, {}, kNone});
  add_edge(automaton, {Phase::Take, kNone, b, start, kSeen});
  return at(kSeen) & ages.old_enough(clock);
}

/// Each entry is a run of witnesses so close together that they make the formula true throughout.
Term remember_runs(Automaton& automaton, Builder& builder, const Term& a, const Term& b,
                   const Ages& ages) {
  const QueueId runs =
      builder.add_queue({automaton.name + "_runs", {{"first", Sort::Time}, {"last", Sort::Time}}},
                        {Extent::Kind::Runs, ages.interval()});
  const Term any = has_entries(runs);
  const Term latest = builder.newest(runs, 1);
  add_loop(automaton, Phase::Idle, any & ages.too_old(builder.oldest(runs, 1)), {Pop{runs}});
  add_loop(automaton, Phase::Take, b & !a, {Clear{runs}, Push{runs, {now(), now()}}});
  add_loop(automaton, Phase::Take, !a, {Clear{runs}});
  add_loop(automaton, Phase::Take, b & any & ages.adjoins(latest), {Assign{latest, now()}});
  add_loop(automaton, Phase::Take, b, {Push{runs, {now(), now()}}});
  return any & ages.old_enough(builder.oldest(runs, 0));
}

const char* name_of(const Term& a) {
  if (a.is(true)) return "once";
  return a.is(false) ? "previous" : "since";
}

}  // namespace

Automaton since_automaton(Builder& builder, const Term& a, const Term& b, logic::Timing timing) {
  const Ages ages(builder.graph(), timing.interval);
  Automaton automaton = stateless(name_of(a));
  const bool one_will_do = ages.starts_now() || !ages.ends() || a.is(false);
  const Term truth = (one_will_do ? remember_one : remember_runs)(automaton, builder, a, b, ages);
  automaton.outputs = {
      {builder.add_wire(automaton.name), truth & ages.reaches_now(), timing.strict}};
  return automaton;
}

}  // namespace vigil::automata

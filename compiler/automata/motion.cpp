#include "vigil/automata/motion.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/bulk_registers.h"
#include "vigil/automata/latches.h"
#include "vigil/automata/walk.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;

void gather_conjuncts(const Term& term, std::vector<const Term*>& conjuncts) {
  if (term.op != Op::And) return conjuncts.push_back(&term);
  for (const Term& operand : term.operands) gather_conjuncts(operand, conjuncts);
}

Term is_reached(const Deadline& test) {
  return test.passed ? less(test.age, now() - test.since) : at_most(test.age, now() - test.since);
}

class MotionAnalysis {
 public:
  MotionAnalysis(const Network& network, std::span<const Stage* const> stages)
      : is_bulk_(bulk_registers(network, stages)),
        stills_{{}, std::vector<bool>(network.wires.size(), true)} {
    for (const Stage* stage : stages) {
      motion_ = {};
      if (const auto* drive = std::get_if<Drive>(stage)) {
        follow(drive->wire, std::get<Term>(drive->source));
      } else if (const auto* replay = std::get_if<Replay>(stage)) {
        follow(*replay);
      } else {
        follow(std::get<Automaton>(*stage));
      }
      stills_.motions.push_back(std::move(motion_));
    }
    for (Motion& motion : stills_.motions) wake_when_an_age_falls(motion);
  }

  Stills result() && { return std::move(stills_); }

 private:
  /// Whether it has one value throughout a still.
  [[nodiscard]] bool is_fixed(const Term& term) const {
    if (term.op == Op::Register) return !is_bulk_[term.value];
    return term.op != Op::Wire && term.op != Op::Now && term.op != Op::Row &&
           term.op != Op::Reading &&
           std::ranges::all_of(term.operands, [&](const Term& part) { return is_fixed(part); });
  }

  /// An age keeps its side of a bound until an alarm, which is worth setting only `with_alarms`.
  [[nodiscard]] bool is_steady(const Term& term, bool with_alarms) const {
    if (term.op == Op::Wire) return stills_.is_steady[term.value];
    if (is_connective(term)) {
      return std::ranges::all_of(term.operands,
                                 [&](const Term& part) { return is_steady(part, with_alarms); });
    }
    const auto test = age_test(term);
    if (!test) return is_fixed(term);
    return with_alarms && is_fixed(test->age) &&
           (test->since.op == Op::Register || is_fixed(test->since));
  }

  /// A steady term that holds wherever this one may; or with `most` false, only where it must.
  [[nodiscard]] Term bound(const Term& term, bool most, bool with_alarms) const {
    if (is_steady(term, with_alarms)) return term;
    const auto part = [&](std::size_t i) { return bound(term.operands[i], most, with_alarms); };
    switch (term.op) {
      case Op::Not: return !bound(term.operands[0], !most, with_alarms);
      case Op::And: return part(0) & part(1);
      case Op::Or: return part(0) | part(1);
      default: return flag(most);
    }
  }

  /// Sets an alarm for each age that a steady term tests, for as long as it could matter.
  void watch(const Term& term, Term armed) {
    if (!has_part(term, Op::Now)) return;
    if (std::optional<Deadline> test = age_test(term)) {
      tests_.push_back(*test);
      const auto same = std::ranges::find_if(motion_.alarms, [&](const Deadline& other) {
        return is_reached(other) == is_reached(*test);
      });
      if (same != motion_.alarms.end()) armed = same->armed | armed;
      Deadline& alarm = same != motion_.alarms.end() ? *same : motion_.alarms.emplace_back(*test);
      alarm.armed = std::move(armed);
    } else if (term.op == Op::And) {
      std::vector<const Term*> conjuncts;
      gather_conjuncts(term, conjuncts);
      for (const Term* conjunct : conjuncts) {
        if (is_fixed(*conjunct)) armed = armed & *conjunct;
      }
      for (const Term* conjunct : conjuncts) watch(*conjunct, armed);
    } else {
      for (const Term& operand : term.operands) watch(operand, armed);
    }
  }

  void follow(WireId wire, const Term& value) {
    stills_.is_steady[index(wire)] = is_steady(value, true);
    if (stills_.is_steady[index(wire)]) watch(value, flag(true));
  }

  void follow(const Automaton& automaton) {
    for (const Output& output : automaton.outputs) {
      if (output.before_row) follow(output.wire, output.value);
    }
    // By location, the rows that an earlier Take edge takes without ending the still.
    std::vector<Term> taken(automaton.locations.size(), flag(false));
    for (const Edge& edge : automaton.edges) {
      if (edge.phase == Phase::Finish) continue;
      const Term here = automaton.locations.size() > 1 ? at(edge.from) : flag(true);
      if (edge.phase != Phase::Take) {
        wake(here & edge.guard);
        continue;
      }
      Term& shadow = taken[index(edge.from)];
      const Term rows = here & edge.guard & !shadow;
      if (edge.to != edge.from || always_changes(edge.actions)) {
        wake(rows);
      } else if (is_steady(edge.guard, false)) {
        for (const Action& action : edge.actions) follow(action, rows);
        shadow = shadow | edge.guard;
      } else {
        wake(rows);
      }
    }
    for (const Output& output : automaton.outputs) {
      if (!output.before_row) follow(output.wire, output.value);
    }
  }

  /// With no row to take, only time moves it. While it is not behind, that is the real time.
  void follow(const Replay& replay) {
    wake(replay.ready | replay.behind);
    const Automaton& automaton = replay.automata.front();
    for (const Edge& edge : automaton.edges) {
      if (edge.phase != Phase::Idle) continue;
      wake((automaton.locations.size() > 1 ? at(edge.from) : flag(true)) & edge.guard);
    }
  }

  static bool always_changes(const Actions& actions) {
    return std::ranges::any_of(actions, [](const Action& action) {
      return !std::holds_alternative<Assign>(action) && !std::holds_alternative<Clear>(action);
    });
  }

  void follow(const Action& action, const Term& rows) {
    if (const auto* clear = std::get_if<Clear>(&action)) {
      return wake(rows & has_entries(clear->queue));
    }
    for (const Bulk& assigned : cases_of(std::get<Assign>(action))) {
      const std::optional<Bulk> bulk = in_bulk(assigned);
      if (!bulk) {
        wake(rows & assigned.when & !equal(assigned.place, assigned.value));
      } else if (is_bulk_[bulk->place.value] && is_steady(bulk->when, false)) {
        add({bulk->place, rows & bulk->when, bulk->value});
      } else {
        wake(rows & assigned.when);
      }
    }
  }

  void add(Bulk bulk) {
    const auto same = std::ranges::find_if(motion_.bulks, [&](const Bulk& other) {
      return other.place == bulk.place && bulk.value.op != Op::Constant;
    });
    if (same == motion_.bulks.end()) return motion_.bulks.push_back(std::move(bulk));
    same->when = same->when | bulk.when;
  }

  void wake(const Term& rows) {
    // Where a wire picks out the rows, it is cheaper to look at each than to stop for an alarm.
    const Term may = bound(rows, true, !has_part(rows, Op::Wire));
    watch(may, flag(true));
    motion_.wakes = motion_.wakes | may;
  }

  /// To set a clock leaves an age short of a bound, but changes a test that it had reached.
  void wake_when_an_age_falls(Motion& motion) const {
    for (const Bulk& bulk : motion.bulks) {
      Term has_reached = flag(false);
      for (const Deadline& test : tests_) {
        if (test.since == bulk.place) has_reached = has_reached | is_reached(test);
      }
      motion.wakes = motion.wakes | (bulk.when & has_reached);
    }
  }

  std::vector<bool> is_bulk_;
  Stills stills_;
  Motion motion_;  ///< Of the stage at hand.
  std::vector<Deadline> tests_;
};

}  // namespace

Stills stills_of(const Network& network, std::span<const Stage* const> stages) {
  return MotionAnalysis(network, stages).result();
}

}  // namespace vigil::automata

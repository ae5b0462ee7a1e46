// Response, precedence and absence for a time: one pair of signals, on all of its rows.
#include "vigil/mine_temporal/demand.h"

namespace vigil::mine::temporal {
namespace {

std::vector<Ticks> delays_within(const std::vector<Answer>& answers, Ticks bound) {
  std::vector<Ticks> delays;
  for (const Answer& answer : answers) {
    if (answer.delay <= bound) delays.push_back(answer.delay);
  }
  return delays;
}

/// A trigger whose answer is lost takes another's, at any delay, so outliers need not stand apart.
/// Of the bounds that leave out at most `allowed`, this is the one with the most evidence.
Ticks most_telling(std::vector<Ticks> delays, std::size_t allowed, std::size_t triggers,
                   const Demand& demand) {
  std::ranges::sort(delays);
  Ticks best = delays.back();
  double least_log_p = 0;
  for (std::size_t met = delays.size(); met > 0 && met + allowed >= triggers; --met) {
    const Ticks bound = delays[met - 1];
    if (met < delays.size() && delays[met] == bound) continue;
    const double share = static_cast<double>(met) / static_cast<double>(triggers);
    const double chance = std::max(demand.share_within(bound), 1e-4);
    if (const double log_p = Evidence{1, share, chance}.log_p(); log_p < least_log_p) {
      least_log_p = log_p;
      best = bound;
    }
  }
  return best;
}

/// The triggers without an answer, though the trace had room for one.
std::size_t count_lost(const std::vector<Answer>& answers, const Reach& reach, Ticks bound) {
  return static_cast<std::size_t>(std::ranges::count_if(answers, [&](const Answer& answer) {
    return answer.delay == kNever && reach.room(answer.from) > bound;
  }));
}

std::optional<Ticks> upper_bound_of(const Search& search, const std::vector<Answer>& answers,
                                    const Demand& demand) {
  std::vector<Ticks> delays = delays_within(answers, kNever - 1);
  if (delays.size() * 2 < answers.size()) return std::nullopt;
  const Ticks usual = greatest_usual(delays, search.allowed(delays.size()));
  const std::size_t triggers = delays.size() + count_lost(answers, demand.reach, usual);
  const std::size_t allowed = search.allowed(triggers);
  std::erase_if(delays, [&](Ticks delay) { return delay > usual; });
  if (triggers - delays.size() > allowed) {
    // The lost ones leave no room for so many outliers.
    delays = delays_within(answers, kNever - 1);
    if (triggers - delays.size() > allowed) return std::nullopt;
  }
  if (delays.size() == triggers) return std::ranges::max(delays);
  return most_telling(std::move(delays), allowed, triggers, demand);
}

/// A wording that leaves out the obligations which an end of the trace cuts short, if any are.
Excuse excuse_for(const std::vector<Answer>& answers, const Reach& reach, Ticks bound) {
  const auto is_cut_short = [&](const Answer& answer) {
    return answer.delay == kNever && reach.room(answer.from) <= bound;
  };
  if (std::ranges::none_of(answers, is_cut_short)) return Excuse::None;
  if (reach.is_ahead) return Excuse::End;
  // A key sees only its own past, so for short cases Start would leave nothing to check.
  const auto young = std::ranges::count_if(answers, [&](const Answer& answer) {
    return reach.excuses(Excuse::Start, answer.from, bound);
  });
  return young * 2 > std::ssize(answers) ? Excuse::FirstRow : Excuse::Start;
}

struct Witnesses {
  Evidence evidence;  ///< Without its chance.
  double triggers = 0;
  double own_row = 0;   ///< Answered by their own row, which shows nothing temporal.
  double adjacent = 0;  ///< Answered by the row beside them.
  double closing = 0;   ///< Distinct answers that end their case.
};

Witnesses witnesses_of(const std::vector<Answer>& answers, const Finding& finding,
                       const Demand& demand) {
  Witnesses found;
  double met = 0;
  double distinct = 0;
  std::optional<Place> last;
  for (const Answer& answer : answers) {
    if (demand.reach.excuses(finding.excuse, answer.from, *finding.seen)) continue;
    ++found.triggers;
    if (answer.delay > *finding.seen) continue;
    if (answer.by == answer.from) {
      ++found.own_row;
      continue;
    }
    ++met;
    found.adjacent += answer.by + 1 == answer.from || answer.from + 1 == answer.by ? 1 : 0;
    if (answer.by == last) continue;
    last = answer.by;
    ++distinct;
    found.closing += demand.closes(answer.by) ? 1 : 0;
  }
  if (met == 0) return found;
  found.evidence.share = met / (found.triggers - found.own_row);
  found.evidence.trials = distinct / found.evidence.share;
  return found;
}

/// Any change of a field is next to one of its other values, so among those a rule must beat the
/// field's other changes, and not only rows at large.
double chance_at_changes(const Search& search, const Finding& finding, const Demand& demand) {
  const Signal& demanded = search.signal(demand.id);
  Places changes;
  for (const Signal& each : search.view.signals) {
    if (each.column != demanded.column || each.code == demanded.code || !each.is_moment()) continue;
    changes.insert(changes.end(), each.places.begin(), each.places.end());
  }
  std::ranges::sort(changes);
  return demand.poll(demand.reach.all(changes, true), finding).chance(false);
}

bool crosses_cases(const Search& search) {
  return search.view.key.empty() && !search.table.keys.empty();
}

/// The share of the triggers that would be met if all were `shift` later.
double share_if_shifted(const Search& search, const Finding& finding, const Demand& demand,
                        double shift) {
  const View& view = search.view;
  const Places& target = demand.reach.target;
  const auto bound = static_cast<double>(*finding.seen);
  const auto time_of = [&](Place place) { return static_cast<double>(view.times[place]); };
  Poll poll;
  for (const Place place : thinned(search.signal(finding.when).places, 1024)) {
    const Case& own = view.case_of(place);
    const double from = time_of(place) + shift - (demand.reach.is_ahead ? 0 : bound);
    if (from < 0 || from + bound > static_cast<double>(own.trace_end)) continue;
    const auto first = std::ranges::partition_point(
        target, [&](Place at) { return at < own.begin || (at < own.end && time_of(at) < from); });
    poll.add(first != target.end() && *first < own.end && time_of(*first) <= from + bound ? 1 : 0);
  }
  return poll.asked == 0 ? 0 : poll.met / poll.asked;
}

/// Cases that come in waves lend each other answers, so across them only a sharp rule counts: one
/// that beats rows at large, and the same wave a little earlier and later.
bool is_sharp(const Search& search, const Finding& finding, const Demand& demand) {
  const double shift = 2 * static_cast<double>(*finding.seen + search.scale.grain());
  const double nearby = std::max(share_if_shifted(search, finding, demand, shift),
                                 share_if_shifted(search, finding, demand, -shift));
  return finding.evidence.lift() >= 2 && nearby <= kMostChance * finding.evidence.share;
}

/// Where the inputs are steered, such a tail is the longest stay that was tried, and no deadline.
bool has_long_tail(const std::vector<Answer>& answers, Ticks longest) {
  const auto far = std::ranges::count_if(
      answers, [&](const Answer& answer) { return answer.delay > longest / 2; });
  return far * 4 < std::ssize(answers);
}

/// A lower bound is telling if it is a good part of the upper, and chance would have given less.
std::optional<Ticks> lower_bound_of(const Search& search, const std::vector<Answer>& answers,
                                    const Finding& finding, const Demand& demand) {
  const Ticks least = std::ranges::min(delays_within(answers, *finding.seen));
  const Ticks loose = search.scale.below(least);
  if (loose == 0 || least < *finding.seen / 4 || least <= search.scale.grain()) return std::nullopt;
  if (least < *finding.seen && finding.evidence.trials < 30) return std::nullopt;
  // A case may be too short to have any probe that near, so compare with an even spread.
  const double chance =
      1 - static_cast<double>(least - search.scale.grain()) / static_cast<double>(*finding.seen);
  const bool is_telling = search.convinces(finding, {finding.evidence.trials, 1, chance});
  const bool is_usual_step = demand.share_within(least - 1) == 0 && least < *finding.seen;
  return is_telling && !(is_usual_step && search.view.key.empty()) ? std::optional(loose)
                                                                   : std::nullopt;
}

}  // namespace

std::optional<Finding> bounded_answer(const Search& search, SignalId trigger,
                                      const Demand& demand) {
  const Reach& reach = demand.reach;
  const std::vector<Answer> answers = reach.all(search.signal(trigger).places, false);
  Finding found{reach.is_ahead ? Form::Response : Form::Precedence, trigger, demand.id};
  found.seen = upper_bound_of(search, answers, demand);
  if (!found.seen) return std::nullopt;
  found.excuse = excuse_for(answers, reach, *found.seen);

  const Witnesses witnesses = witnesses_of(answers, found, demand);
  if (witnesses.evidence.trials == 0 || witnesses.own_row * 2 > witnesses.triggers) {
    return std::nullopt;
  }
  // A state on the very next row is an edge of a state machine, which is no temporal rule.
  const bool is_state = search.signal(demand.id).kind == Signal::Kind::State;
  const double near = witnesses.adjacent + witnesses.own_row;
  if (is_state && near >= search.options.min_confidence * witnesses.triggers) return std::nullopt;

  found.shares_rows = witnesses.own_row > 0 && !is_state;
  found.evidence = witnesses.evidence;
  found.evidence.chance = search.chance(demand.poll_probes(found));
  if (is_state && search.signal(trigger).column == search.signal(demand.id).column) {
    const double at_changes = chance_at_changes(search, found, demand);
    found.evidence.chance = std::max(found.evidence.chance, at_changes);
  }
  if (found.evidence.chance > kMostChance * found.evidence.share) {
    if (!demand.closing_chance || !search.signal(trigger).is_primary) return std::nullopt;
    found.evidence.share = witnesses.closing / found.evidence.trials;
    found.evidence.chance = *demand.closing_chance;
    if (found.evidence.share < 0.5) return std::nullopt;
  } else if (!search.convinces(found, found.evidence) || !beats_own_cases(search, found, demand)) {
    return std::nullopt;
  }

  if (crosses_cases(search) && !is_sharp(search, found, demand)) return std::nullopt;

  found.bound = search.scale.above(*found.seen);
  found.least = lower_bound_of(search, answers, found, demand);
  for (const Answer& answer : answers) {
    if (reach.excuses(found.excuse, answer.from, *found.bound)) continue;
    ++found.triggers;
    found.violations += answer.delay > *found.bound ? 1 : 0;
  }
  const bool is_steered = !search.options.inputs.empty();
  if (is_steered && is_state && found.violations == 0 && found.excuse == Excuse::None &&
      has_long_tail(answers, *found.seen)) {
    found.bound = found.least = std::nullopt;
  }
  return found;
}

std::optional<Finding> bounded_absence(const Search& search, SignalId trigger,
                                       const Demand& demand) {
  const Places& triggers = search.signal(trigger).places;
  const std::vector<Answer> answers = demand.reach.all(triggers, false);
  std::vector<Ticks> delays = delays_within(answers, kNever - 1);
  if (delays.size() * 2 < answers.size()) return std::nullopt;
  const Ticks least = least_usual(delays, search.allowed(delays.size()));
  if (least <= search.scale.grain()) return std::nullopt;

  Finding found{Form::AbsenceAfter, trigger, demand.id};
  found.seen = least - search.scale.grain();
  found.bound = search.scale.below(*found.seen);
  if (found.bound == 0) return std::nullopt;
  // Triggers whose windows overlap are one trial.
  const View& view = search.view;
  double met = 0;
  std::optional<Place> last;
  for (const Answer& answer : answers) {
    met += answer.delay >= least ? 1 : 0;
    const bool overlaps = last && view.case_at[*last] == view.case_at[answer.from] &&
                          view.times[answer.from] - view.times[*last] < least;
    if (overlaps) continue;
    last = answer.from;
    ++found.evidence.trials;
  }
  found.evidence.share = met / static_cast<double>(answers.size());
  found.evidence.chance = search.chance(demand.poll_probes(found));
  if (found.evidence.chance > kMostChance * found.evidence.share ||
      !search.convinces(found, found.evidence) || !beats_own_cases(search, found, demand)) {
    return std::nullopt;
  }

  if (crosses_cases(search) && found.evidence.lift() < 2) return std::nullopt;

  // It is the forbidden rows that violate, and each just once.
  Reach{view, triggers, false}.each(demand.reach.target, false, [&](const Answer& answer) {
    found.violations += answer.delay <= *found.bound ? 1 : 0;
    return true;
  });
  found.triggers = triggers.size() + found.violations;
  return found;
}

}  // namespace vigil::mine::temporal

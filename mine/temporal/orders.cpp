// Rules on order alone: alternation, at most once, and absence after an event or between two.
#include <set>
#include <utility>

#include "vigil/mine_temporal/reach.h"
#include "vigil/mine_temporal/search.h"

namespace vigil::mine::temporal {
namespace {

double ratio_of(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1));
}

/// Whether so many failures already show an order that is no better than random.
bool is_hopeless(std::size_t failures, std::size_t trials) {
  return failures > 32 + trials * 2 / 5;
}

struct Turns {
  std::size_t repeats = 0;  ///< Rows of the first signal that follow another in their case.
  std::size_t doubles = 0;  ///< Those of them with no row of the second in between.
  double distance = 0;      ///< To the second, in rows, on average.
};

std::optional<Turns> turns_of(const Search& search, const Places& first, const Places& second) {
  Turns turns;
  const std::size_t allowed = search.allowed(first.size());
  std::size_t at = 0;
  for (std::size_t i = 1; i < first.size(); ++i) {
    if (first[i] >= search.view.case_of(first[i - 1]).end) continue;
    ++turns.repeats;
    at = seek(second, at, first[i - 1]);
    if (at < second.size() && second[at] < first[i]) {
      turns.distance += second[at] - first[i - 1];
      continue;
    }
    ++turns.doubles;
    if (turns.doubles > allowed || is_hopeless(turns.doubles, turns.repeats)) return std::nullopt;
  }
  if (turns.doubles >= turns.repeats) return std::nullopt;
  turns.distance /= static_cast<double>(turns.repeats - turns.doubles);
  return turns;
}

/// The events that take turns with this one. A rule is offered for the nearest, so that a cycle is
/// told by its edges.
std::set<SignalId> find_alternation(Search& search, SignalId when) {
  const Signal& own = search.signal(when);
  std::set<SignalId> partners;
  std::optional<Finding> best;
  double nearest = 0;
  for (SignalId then = 0; then < search.view.signals.size(); ++then) {
    const Signal& other = search.signal(then);
    if (then == when || other.column != own.column) continue;
    const double share = ratio_of(other.places.size(), own.places.size() + other.places.size());
    if (share < 1.0 / 3 || share > 2.0 / 3) continue;
    const std::optional<Turns> turns = turns_of(search, own.places, other.places);
    if (!turns || !turns_of(search, other.places, own.places)) continue;
    Finding found{Form::Alternation, when, then};
    found.triggers = own.places.size();
    found.violations = turns->doubles;
    found.evidence = {static_cast<double>(turns->repeats),
                      1 - ratio_of(turns->doubles, turns->repeats), std::max(0.5, share)};
    if (found.evidence.share < 0.75 || !search.convinces(found, found.evidence)) continue;
    partners.insert(then);
    if (!best || turns->distance < nearest) {
      best = found;
      nearest = turns->distance;
    }
  }
  if (best && search.is_target(when)) search.offer(*best);
  return partners;
}

/// `lengths` are those of the cases, ascending. If its rows were shuffled, each would have to miss
/// the cases of those before it, which are at least as long as the shortest.
void find_at_most_once(Search& search, SignalId id, const std::vector<Place>& lengths) {
  const Places& places = search.signal(id).places;
  const std::size_t cases = cases_with(search.view, places).size();
  Finding found{Form::AtMostOnce, id, id};
  found.triggers = places.size();
  found.violations = places.size() - cases;
  if (found.violations > search.allowed(places.size())) return;
  double taken = 0;
  Poll misses;
  for (std::size_t i = 0; i < cases; ++i) {
    misses.add(1 - taken / static_cast<double>(search.view.size() - i));
    taken += lengths[i] - 1;
  }
  found.evidence = {static_cast<double>(places.size()), ratio_of(cases, places.size()),
                    misses.met / misses.asked};
  if (found.evidence.lift() > 1.05) search.offer(found);
}

/// The stretches of `After P until Z`, in order and apart.
struct Stretches {
  Places begins;
  Places ends;
  std::vector<bool> has_one;  ///< By case.
  double share = 0;           ///< Of those cases' other rows, that lie inside.
};

Stretches stretches_of(const View& view, const Places& opening, const Places& closing) {
  Stretches found{{}, {}, std::vector<bool>(view.cases.size())};
  double inside = 0;
  double rows = 0;
  Reach{view, closing, true}.each(opening, false, [&](const Answer& answer) {
    const Case& own = view.case_of(answer.from);
    const Place end = answer.delay == kNever ? own.end : answer.by;
    if (end == answer.from) return true;
    --inside;
    --rows;
    if (!found.ends.empty() && found.ends.back() == end) return true;
    if (!found.has_one[view.case_at[answer.from]]) rows += own.end - own.begin;
    found.has_one[view.case_at[answer.from]] = true;
    found.begins.push_back(answer.from);
    found.ends.push_back(end);
    inside += end - answer.from;
    return true;
  });
  found.share = rows > 0 ? inside / rows : 0;
  return found;
}

void find_absence_between(Search& search, Finding found, const Stretches& stretches) {
  const Places& forbidden = search.signal(found.then).places;
  const std::size_t openings = search.signal(found.when).places.size();
  // It must also be nearly absent, compared with what chance would put inside.
  const auto by_chance = stretches.share * static_cast<double>(forbidden.size());
  const std::size_t allowed =
      search.allowed(std::min(openings, static_cast<std::size_t>(by_chance)));
  std::size_t outside = 0;
  std::size_t gaps = 0;  // Rows between the same two stretches are one trial.
  std::size_t at = 0;
  for (const Place place : forbidden) {
    const std::size_t before = std::exchange(at, seek(stretches.ends, at, place + 1));
    if (at < stretches.ends.size() && stretches.begins[at] <= place) {
      if (++found.violations > allowed) return;
    } else if (stretches.has_one[search.view.case_at[place]]) {
      gaps += ++outside == 1 || at != before ? 1 : 0;
    }
  }
  found.triggers = openings + found.violations;
  found.evidence = {static_cast<double>(gaps), ratio_of(outside, outside + found.violations),
                    1 - stretches.share};
  search.offer(found);
}

bool share_a_case(const View& view, const Places& sample, const Places& others) {
  std::size_t at = 0;
  return std::ranges::any_of(sample, [&](Place place) {
    at = seek(others, at, view.case_of(place).begin);
    return at < others.size() && others[at] < view.case_of(place).end;
  });
}

/// A case with both signals is a trial, in which either order is at least as likely as the other.
/// If the forbidden one comes early, most rows would serve as the trigger, and chance is their
/// share.
void find_absence_after(Search& search, SignalId when, SignalId then) {
  const Places& opening = search.signal(when).places;
  const Places& forbidden = search.signal(then).places;
  Finding found{Form::AbsenceAfter, when, then};
  const std::size_t allowed = search.allowed(opening.size());
  std::size_t both = 0;
  std::size_t spoilt = 0;
  std::size_t first = 0;
  Poll later;
  for (std::size_t i = 0; i < opening.size();) {
    const Case& own = search.view.case_of(opening[i]);
    first = seek(forbidden, first, own.begin);
    const std::size_t late = seek(forbidden, first, opening[i]);
    const std::size_t end = seek(forbidden, late, own.end);
    if (end > first) {
      ++both;
      later.add(ratio_of(own.end - 1 - forbidden[end - 1], own.end - own.begin - (end - first)));
    }
    spoilt += end > late ? 1 : 0;
    found.violations += end - late;
    if (found.violations > allowed || is_hopeless(spoilt, both)) return;
    i = seek(opening, i, own.end);
  }
  if (both == 0 || spoilt > search.allowed(both)) return;
  found.triggers = opening.size() + found.violations;
  found.evidence = {static_cast<double>(both), 1 - ratio_of(spoilt, both),
                    std::max(0.5, later.met / later.asked)};
  if (found.evidence.lift() >= 1.1) search.offer(found);
}

void find_absences_between(Search& search, SignalId when, const std::set<SignalId>& partners) {
  const Places& opening = search.signal(when).places;
  // What happens once in a case is only a matter of order, which precedence tells.
  if (opening.size() < 2 * cases_with(search.view, opening).size()) return;
  // The scope is closed by the event's partner, or else by its quickest response.
  std::optional<Finding> closer;
  for (const Finding& each : search.findings) {
    if (each.when != when || search.signal(each.then).kind != Signal::Kind::Event) continue;
    const bool is_quicker = each.form == Form::Response && (!closer || each.seen < closer->seen);
    if (is_quicker || each.form == Form::Alternation) closer = each;
  }
  if (!closer && partners.empty()) return;
  const SignalId until = closer ? closer->then : *partners.begin();
  const Stretches stretches = stretches_of(search.view, opening, search.signal(until).places);
  if (stretches.share < 0.02) return;
  for (SignalId then = 0; then < search.view.signals.size(); ++then) {
    if (then == when || then == until || partners.contains(then)) continue;
    if (!search.signal(then).is_moment() || !search.is_target(then)) continue;
    find_absence_between(search, {Form::AbsenceAfter, when, then, until}, stretches);
  }
}

}  // namespace

void find_orders(Search& search) {
  const View& view = search.view;
  std::vector<Place> lengths;
  lengths.reserve(view.cases.size());
  for (const Case& each : view.cases) lengths.push_back(each.end - each.begin);
  std::ranges::sort(lengths);
  std::vector<Places> samples;
  samples.reserve(view.signals.size());
  for (const Signal& signal : view.signals) samples.push_back(thinned(signal.places, 256));

  // That nothing comes before what starts each case would be said once for every other signal.
  std::vector<bool> starts_cases;
  starts_cases.reserve(samples.size());
  for (const Places& sample : samples) {
    starts_cases.push_back(std::ranges::all_of(
        sample, [&](Place place) { return view.case_of(place).begin == place; }));
  }

  const bool has_cases = view.cases.size() >= 8;
  const bool asks_absence = search.options.wants(Form::AbsenceAfter);
  for (SignalId when = 0; when < view.signals.size(); ++when) {
    search.tick(ratio_of(when, view.signals.size()));
    const Signal& own = search.signal(when);
    if (own.kind == Signal::Kind::Event) {
      const std::set<SignalId> partners = find_alternation(search, when);
      if (asks_absence) find_absences_between(search, when, partners);
      if (has_cases && own.is_primary && search.is_target(when)) {
        find_at_most_once(search, when, lengths);
      }
    }
    if (!has_cases || !asks_absence || !own.is_moment()) continue;
    for (SignalId then = 0; then < view.signals.size(); ++then) {
      const Signal& other = search.signal(then);
      if (then == when || !other.is_moment() || !search.is_target(then)) continue;
      if (starts_cases[then]) continue;
      const bool meet = own.places.size() < other.places.size()
                            ? share_a_case(view, samples[when], other.places)
                            : share_a_case(view, samples[then], own.places);
      if (meet) find_absence_after(search, when, then);
    }
  }
}

}  // namespace vigil::mine::temporal

// Durations and recurrence. Chance is a signal without memory, on the trace's own times: on each
// row it comes, or goes on, with the probability that was seen.
#include <cmath>

#include "vigil/mine_temporal/search.h"

namespace vigil::mine::temporal {
namespace {

constexpr double kMostChanceOfRhythm = 0.95;

/// How long something was waited for.
struct Wait {
  Ticks length = 0;
  Ticks time_left = 0;  ///< Of the trace, when it began. It is the length, if nothing came.
};

/// On how many rows something came, of those on which it could.
struct Rates {
  Poll overall;
  std::vector<Poll> by_case;

  void add(std::uint32_t id, double came, double rows) {
    for (Poll* poll : {&overall, &by_case[id]}) {
      poll->met += came;
      poll->asked += rows;
    }
  }
};

/// The chance that it would come within the span, or else that it would not. Where cases are long
/// enough to have rates of their own, the greater of the two estimates is taken.
double chance_of_arrival(const Search& search, SignalId id, const Rates& rates, Ticks span,
                         bool comes) {
  const View& view = search.view;
  const auto poll = [&](const Places& probes, bool by_case) {
    Poll found;
    for (const Place probe : probes) {
      const Poll& rate = by_case ? rates.by_case[view.case_at[probe]] : rates.overall;
      if (view.time_left(probe) <= span || rate.asked == 0) continue;
      const double never = std::pow(1 - rate.met / rate.asked, view.rows_within(probe, span));
      found.add(comes ? 1 - never : never);
    }
    return found;
  };
  const double chance = search.chance(poll(search.probes, false));
  const auto cases = static_cast<double>(view.cases.size());
  if (chance > kMostChanceOfRhythm || cases == 1 || rates.overall.met < 4 * cases) return chance;
  const Places beside = probes_beside(view, search.signal(id).places, search.options.seed);
  return std::max(chance, poll(beside, true).chance(true));
}

/// Offers the rule that no wait is longer than some bound.
void offer_longest(Search& search, Finding found, const std::vector<Wait>& waits,
                   const Rates& rates) {
  std::vector<Ticks> lengths;
  lengths.reserve(waits.size());
  for (const Wait& wait : waits) lengths.push_back(wait.length);
  found.seen = greatest_usual(lengths, search.allowed(lengths.size()));
  if (found.seen == 0) return;
  found.bound = search.scale.above(*found.seen);
  found.triggers = waits.size();
  Poll met;
  for (const Wait& wait : waits) {
    found.violations += wait.length > *found.bound ? 1 : 0;
    if (wait.time_left > *found.seen) met.add(wait.length <= *found.seen ? 1 : 0);
  }
  if (met.asked == 0) return;
  found.evidence = {met.asked, met.met / met.asked,
                    chance_of_arrival(search, found.when, rates, *found.seen, true)};
  if (found.evidence.chance <= kMostChanceOfRhythm * found.evidence.share) search.offer(found);
}

void find_recurrence(Search& search, SignalId id) {
  const View& view = search.view;
  const Places& places = search.signal(id).places;
  // Each case must have it, so most signals of a view with many cases end here.
  if (places.size() < 2 * view.cases.size()) return;
  const std::size_t lacking = view.cases.size() - cases_with(view, places).size();
  if (lacking > search.allowed(view.cases.size())) return;
  Rates rates{{}, std::vector<Poll>(view.cases.size())};
  std::vector<Wait> waits;
  waits.reserve(places.size() + view.cases.size());
  std::size_t at = 0;
  std::size_t next = 0;
  for (const Case& each : view.cases) {
    const auto wait_from = [&](Place place) {
      const Ticks time = view.times[place];
      const auto is_left = [&] { return next < places.size() && places[next] < each.end; };
      while (is_left() && (places[next] <= place || view.times[places[next]] == time)) ++next;
      const Ticks left = each.trace_end - time;
      waits.push_back({is_left() ? view.times[places[next]] - time : left, left});
    };
    if (at == places.size() || places[at] != each.begin) wait_from(each.begin);
    const std::size_t first = at;
    for (; at < places.size() && places[at] < each.end; ++at) wait_from(places[at]);
    rates.add(view.case_at[each.begin], static_cast<double>(at - first), each.end - each.begin);
  }
  offer_longest(search, {Form::Recurrence, id, id}, waits, rates);
}

void offer_shortest(Search& search, SignalId id, std::vector<Ticks> lengths, std::size_t rises,
                    const Rates& endings) {
  if (lengths.empty()) return;
  Finding found{Form::MinDuration, id, id};
  found.seen = least_usual(lengths, search.allowed(lengths.size()));
  found.bound = search.scale.below(*found.seen);
  if (found.bound == 0) return;
  found.triggers = rises;
  Poll met;
  for (const Ticks length : lengths) {
    found.violations += length < *found.bound ? 1 : 0;
    met.add(length >= *found.seen ? 1 : 0);
  }
  found.evidence = {met.asked, met.met / met.asked,
                    chance_of_arrival(search, id, endings, *found.seen - 1, false)};
  if (found.evidence.chance <= kMostChanceOfRhythm * found.evidence.share) search.offer(found);
}

void find_durations(Search& search, SignalId id) {
  const View& view = search.view;
  const Places& places = search.signal(id).places;
  std::vector<Wait> runs;
  std::vector<Ticks> whole_runs;  // Whose start and end were both seen.
  std::size_t rises = 0;
  Rates endings{{}, std::vector<Poll>(view.cases.size())};
  for (std::size_t i = 0; i < places.size();) {
    const Place first = places[i];
    const Case& own = view.case_of(first);
    Place end = first;
    for (; i < places.size() && places[i] == end && end < own.end; ++i) ++end;
    const bool has_ended = end < own.end;
    const Ticks left = own.trace_end - view.times[first];
    runs.push_back({has_ended ? view.times[end] - view.times[first] : left, left});
    endings.add(view.case_at[first], has_ended ? 1 : 0, end - first - (has_ended ? 0 : 1));
    if (first == own.begin) continue;
    ++rises;
    if (has_ended) whole_runs.push_back(runs.back().length);
  }
  if (endings.overall.met == 0) return;
  offer_longest(search, {Form::MaxDuration, id, id}, runs, endings);
  offer_shortest(search, id, std::move(whole_runs), rises, endings);
}

}  // namespace

void find_rhythms(Search& search) {
  const std::size_t count = search.view.signals.size();
  for (SignalId id = 0; id < count; ++id) {
    search.tick(static_cast<double>(id) / static_cast<double>(count));
    if (!search.is_target(id)) continue;
    const Signal& signal = search.signal(id);
    const Column& column = search.table.columns[signal.column];
    const bool is_flag = column.type == Type::Bool && column.missing == 0;
    if (signal.kind == Signal::Kind::State || (is_flag && signal.kind == Signal::Kind::Event)) {
      find_durations(search, id);
    }
    if (signal.is_moment()) find_recurrence(search, id);
  }
}

}  // namespace vigil::mine::temporal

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

/// The share of the probes after which something with this probability on each row would come
/// within the span. A probe too near the trace's end shows nothing.
Poll poll_arrivals(const Search& search, double probability, Ticks span) {
  Poll poll;
  for (const Place probe : search.probes) {
    if (search.view.time_left(probe) <= span) continue;
    poll.add(1 - std::pow(1 - probability, search.view.rows_within(probe, span)));
  }
  return poll;
}

/// Offers the rule that no wait is longer than some bound.
void offer_longest(Search& search, Finding found, const std::vector<Wait>& waits,
                   double probability) {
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
                    search.chance(poll_arrivals(search, probability, *found.seen))};
  if (found.evidence.chance <= kMostChanceOfRhythm * found.evidence.share) search.offer(found);
}

void find_recurrence(Search& search, SignalId id) {
  const View& view = search.view;
  const Places& places = search.signal(id).places;
  // Each case must have it, so most signals of a view with many cases end here.
  if (places.size() < 2 * view.cases.size()) return;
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
    for (; at < places.size() && places[at] < each.end; ++at) wait_from(places[at]);
  }
  const double frequency = static_cast<double>(places.size()) / static_cast<double>(view.size());
  offer_longest(search, {Form::Recurrence, id, id}, waits, frequency);
}

void offer_shortest(Search& search, SignalId id, std::vector<Ticks> lengths, std::size_t rises,
                    double ending) {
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
  const Poll ends = poll_arrivals(search, ending, *found.seen - 1);
  found.evidence = {met.asked, met.met / met.asked,
                    search.chance({ends.asked - ends.met, ends.asked})};
  if (found.evidence.chance <= kMostChanceOfRhythm * found.evidence.share) search.offer(found);
}

void find_durations(Search& search, SignalId id) {
  const View& view = search.view;
  const Places& places = search.signal(id).places;
  std::vector<Wait> runs;
  std::vector<Ticks> whole_runs;  // Whose start and end were both seen.
  std::size_t rises = 0;
  Poll ending;
  for (std::size_t i = 0; i < places.size();) {
    const Place first = places[i];
    const Case& own = view.case_of(first);
    Place end = first;
    for (; i < places.size() && places[i] == end && end < own.end; ++i) ++end;
    const bool has_ended = end < own.end;
    const Ticks left = own.trace_end - view.times[first];
    runs.push_back({has_ended ? view.times[end] - view.times[first] : left, left});
    ending.met += has_ended ? 1 : 0;
    ending.asked += end - first - (has_ended ? 0 : 1);
    if (first == own.begin) continue;
    ++rises;
    if (has_ended) whole_runs.push_back(runs.back().length);
  }
  if (ending.met == 0) return;
  offer_longest(search, {Form::MaxDuration, id, id}, runs, ending.met / ending.asked);
  offer_shortest(search, id, std::move(whole_runs), rises, ending.met / ending.asked);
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

#include "vigil/mine_temporal/demand.h"

#include <cmath>

namespace vigil::mine::temporal {
namespace {

/// Whether a sample of the triggers leaves hope of a response or precedence. Most pairs of signals
/// end here after a few rows, which is what keeps the search linear.
bool may_answer(const Search& search, const Places& sample, std::size_t triggers,
                const Demand& demand) {
  const auto size = static_cast<double>(sample.size());
  const double expected = (1 - search.options.min_confidence) * size;
  const auto allowed = sample.size() == triggers
                           ? search.allowed(triggers)
                           : static_cast<std::size_t>(expected + 4 * std::sqrt(expected));
  const Ticks ceiling = demand.ceiling();
  std::size_t late = 0;
  Ticks longest = 0;
  std::vector<Ticks> rooms;
  const auto take = [&](const Answer& answer) {
    if (answer.delay == kNever) {
      rooms.push_back(demand.reach.room(answer.from));
    } else if (answer.delay > ceiling) {
      ++late;
    } else {
      longest = std::max(longest, answer.delay);
    }
    return late <= allowed && rooms.size() <= sample.size() * 3 / 4;
  };
  if (!demand.reach.each(sample, false, take)) return false;
  // The bound of all the triggers may be longer than the sample's, and so excuse more.
  for (const Ticks room : rooms) late += room / 4 > longest ? 1 : 0;
  return late <= allowed;
}

/// The same for an absence: no trigger may be answered as soon as the quickest probes are.
bool may_lack(const Search& search, const Places& sample, const Demand& demand) {
  const Ticks floor = demand.delays[demand.delays.size() / 20];
  if (floor == kNever) return false;
  const std::size_t allowed = 2 * search.allowed(sample.size());
  std::size_t early = 0;
  std::size_t unanswered = 0;
  return demand.reach.each(sample, false, [&](const Answer& answer) {
    early += answer.delay <= floor ? 1 : 0;
    unanswered += answer.delay == kNever ? 1 : 0;
    return early <= allowed && unanswered <= sample.size() * 3 / 4;
  });
}

/// Under a confidence of 1 any pair meets some bound often enough, so a large sample must also
/// show half of the lift that a rule needs.
bool shows_lift(const Search& search, const Places& sample, const Demand& demand, bool is_absence) {
  if (sample.size() < 1000 || (demand.closing_chance && !is_absence)) return true;
  std::vector<Ticks> delays;
  for (const Answer& answer : demand.reach.all(sample, false)) delays.push_back(answer.delay);
  std::ranges::sort(delays);
  const auto size = static_cast<double>(delays.size());
  // Those without an answer may yet be excused, so they count against no share.
  const auto answered =
      static_cast<double>(std::ranges::lower_bound(delays, kNever) - delays.begin());
  for (std::size_t i = 0; i < delays.size() && delays[i] != kNever; ++i) {
    const auto rank = static_cast<double>(i);
    const double share = is_absence ? 1 - rank / size : (rank + 1) / answered;
    if (share < search.options.min_confidence - 0.05) continue;
    const double chance =
        is_absence ? 1 - demand.share_within(delays[i] - 1) : demand.share_within(delays[i]);
    if (chance <= (1 + kMostChance) / 2 * share) return true;
  }
  return false;
}

/// Tries ever larger samples of the triggers.
bool is_promising(const Search& search, const std::vector<Places>& samples, std::size_t triggers,
                  const Demand& demand, bool is_absence) {
  return std::ranges::all_of(samples, [&](const Places& sample) {
    const bool may = is_absence ? may_lack(search, sample, demand)
                                : may_answer(search, sample, triggers, demand);
    return may && shows_lift(search, sample, demand, is_absence);
  });
}

/// No excuse reaches a row that has more of this than the rule's bound.
Ticks leeway_of(const Reach& reach, const Answer& answer) {
  const View& view = reach.view;
  return reach.is_ahead ? view.time_left(answer.from)
                        : view.times[answer.from] - view.times[view.case_of(answer.from).begin];
}

}  // namespace

Demand::Demand(const Search& search, SignalId signal, bool is_ahead)
    : id(signal),
      reach{search.view, search.signal(signal).places, is_ahead},
      probed(reach.all(search.probes, true)) {
  for (const Answer& answer : probed) delays.push_back(answer.delay);
  std::ranges::sort(delays);
  std::ranges::sort(probed, {}, [&](const Answer& answer) { return leeway_of(reach, answer); });

  if (search.view.cases.size() == 1 || search.signal(id).kind != Signal::Kind::Event) return;
  const std::vector<std::uint32_t> cases = cases_with(search.view, reach.target);
  const auto closed = std::ranges::count_if(reach.target, [&](Place at) { return closes(at); });
  double rows = 0;
  for (const std::uint32_t each : cases) {
    rows += search.view.cases[each].end - search.view.cases[each].begin;
  }
  const double frequency = static_cast<double>(reach.target.size()) / rows;
  if (closed * 2 > std::ssize(cases) && frequency < 0.25) closing_chance = frequency;
}

double Demand::share_within(Ticks bound) const {
  const auto met = std::ranges::upper_bound(delays, bound) - delays.begin();
  return static_cast<double>(met) / static_cast<double>(delays.size());
}

Ticks Demand::ceiling() const {
  const auto rank = static_cast<std::size_t>(kMostChance * static_cast<double>(delays.size()));
  return closing_chance ? kNever : delays[rank];
}

bool Demand::closes(Place place) const {
  const Case& own = reach.view.case_of(place);
  return place == (reach.is_ahead ? own.end - 1 : own.begin);
}

Poll Demand::poll(const std::vector<Answer>& answers, const Finding& finding) const {
  const bool is_absence = finding.form == Form::AbsenceAfter;
  Poll counted;
  for (const Answer& answer : answers) {
    if (reach.excuses(finding.excuse, answer.from, *finding.seen)) continue;
    // Such triggers are no evidence, so nor are such probes.
    if (finding.shares_rows && std::ranges::binary_search(reach.target, answer.from)) continue;
    counted.add((answer.delay <= *finding.seen) != is_absence ? 1 : 0);
  }
  return counted;
}

Poll Demand::poll_probes(const Finding& finding) const {
  if (finding.shares_rows) return poll(probed, finding);
  const Ticks bound = *finding.seen;
  auto met = std::ranges::upper_bound(delays, bound) - delays.begin();
  auto asked = std::ssize(delays);
  for (const Answer& answer : probed) {
    if (finding.excuse == Excuse::None || leeway_of(reach, answer) > bound) break;
    if (!reach.excuses(finding.excuse, answer.from, bound)) continue;
    --asked;
    met -= answer.delay <= bound ? 1 : 0;
  }
  if (finding.form == Form::AbsenceAfter) met = asked - met;
  return {static_cast<double>(met), static_cast<double>(asked)};
}

bool beats_own_cases(const Search& search, const Finding& finding, const Demand& demand) {
  if (search.view.cases.size() == 1) return true;
  const Places& triggers = search.signal(finding.when).places;
  const Places beside = probes_beside(search.view, triggers, search.options.seed);
  Evidence evidence = finding.evidence;
  evidence.chance = demand.poll(demand.reach.all(beside, true), finding).chance(true);
  const bool are_long = triggers.size() >= 3 * cases_with(search.view, triggers).size();
  return are_long ? search.convinces(finding, evidence) : evidence.log_p() <= std::log(0.01);
}

void find_delays(Search& search) {
  const std::size_t count = search.view.signals.size();
  const Options& options = search.options;
  std::vector<std::vector<Places>> samples(count);
  for (SignalId id = 0; id < count; ++id) {
    for (const std::size_t size : {64, 1024, 8192}) {
      samples[id].push_back(thinned(search.signal(id).places, size));
      if (size >= search.signal(id).places.size()) break;
    }
  }
  for (SignalId then = 0; then < count; ++then) {
    search.tick(static_cast<double>(then) / static_cast<double>(count));
    if (!search.is_target(then)) continue;
    const Signal& demanded = search.signal(then);
    for (const bool is_ahead : {true, false}) {
      const Demand demand(search, then, is_ahead);
      const bool asks_answer = demanded.kind != Signal::Kind::Rise &&
                               options.wants(is_ahead ? Form::Response : Form::Precedence);
      for (SignalId when = 0; when < count; ++when) {
        const Signal& trigger = search.signal(when);
        const bool is_own_field = trigger.column == demanded.column;
        if (!trigger.is_moment() || (is_own_field && trigger.code == demanded.code)) continue;
        const std::size_t size = trigger.places.size();
        if (asks_answer && is_promising(search, samples[when], size, demand, false)) {
          if (const auto found = bounded_answer(search, when, demand)) search.offer(*found);
        }
        if (is_ahead && demanded.kind == Signal::Kind::Event && options.wants(Form::AbsenceAfter) &&
            is_promising(search, samples[when], size, demand, true)) {
          if (const auto found = bounded_absence(search, when, demand)) search.offer(*found);
        }
      }
    }
  }
}

}  // namespace vigil::mine::temporal

// The goals for time bounds.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "vigil/example/suite/sites.h"
#include "vigil/logic/print.h"

namespace vigil::example {
namespace {

/// Minutes and longer units become seconds, of which a step is a whole number of billionths.
trace::Duration in_short_unit(trace::Duration length) {
  if (length.unit <= trace::TimeUnit::Second) return length;
  length.amount.billionths *= nanoseconds_in(*length.unit) / trace::Decimal::kOne;
  length.unit = trace::TimeUnit::Second;
  return length;
}

/// One in the last digit of either end, or one of the clock's units if that is less.
trace::Duration step_for(const logic::Spec& spec, const logic::Interval& interval,
                         const logic::Bound& end) {
  const logic::Bound upper = interval.upper.value_or(interval.lower);
  trace::Duration step = in_short_unit((end.length.unit ? end : upper).length);
  trace::Int128& size = step.amount.billionths = trace::Decimal::kOne;
  if (spec.clock.source == trace::ClockRequest::Source::Rows) return step;
  if (step.unit && spec.clock.unit && spec.clock.unit < step.unit) {
    size = size * nanoseconds_in(*spec.clock.unit) / nanoseconds_in(*step.unit);
  }
  for (const logic::Bound& each : {interval.lower, upper}) {
    while (in_short_unit(each.length).amount.billionths % size != 0) size /= 10;
  }
  return step;
}

/// A pattern of durations writes its one bound as the end of an interval, and as the start of
/// what lies beyond it.
bool has_one_bound(const logic::Wording& wording) {
  using Pattern = logic::Wording::Pattern;
  return wording.pattern >= Pattern::LastsAtLeast && wording.pattern <= Pattern::Repeatedly;
}

logic::Interval beyond(const logic::Bound& upper) {
  return {{upper.length, !upper.open, upper.constant}, std::nullopt, {}};
}

struct TimedPlace {
  logic::IntervalId id;
  std::vector<UsePath> uses;            ///< In operators that can be changed on their own.
  std::vector<std::size_t> outer_uses;  ///< Indices into Draft::intervals, likewise.
  bool has_own_start = true;
};

class TimeGoals {
 public:
  TimeGoals(logic::Spec& spec, std::size_t property)
      : spec_(spec), property_(property), wording_(spec.properties[property].wording) {}

  std::vector<Goal> all() {
    std::vector<Goal> goals;
    for (const TimedPlace& place : places()) {
      if (place.has_own_start) goals.push_back(goal_for(place, false));
      if (spec_.graph[place.id].upper) goals.push_back(goal_for(place, true));
    }
    return goals;
  }

 private:
  [[nodiscard]] bool is_duration(logic::IntervalId id) const {
    return has_one_bound(wording_) && id == wording_.time && spec_.graph[id].upper;
  }

  std::optional<logic::IntervalId> beyond_of(logic::IntervalId id) {
    const std::optional<logic::Bound> upper = spec_.graph[id].upper;
    return upper ? std::optional(spec_.graph.add(beyond(*upper))) : std::nullopt;
  }

  std::vector<TimedPlace> places() {
    std::map<logic::IntervalId, TimedPlace> found;
    const auto at = [&](logic::IntervalId id) -> TimedPlace& {
      return found.try_emplace(id, TimedPlace{id, {}, {}, !is_duration(id)}).first->second;
    };
    Draft draft(spec_, property_);
    const auto echo = is_duration(wording_.time) ? beyond_of(wording_.time) : std::nullopt;
    for (const Site& site : sites_of(spec_.graph, draft)) {
      const logic::Node& node = spec_.graph[site.node];
      const auto* timing = std::get_if<logic::Timing>(&node.detail);
      if (timing == nullptr || (node.op == logic::Op::TimeLeft && timing->interval == echo)) {
        continue;
      }
      std::vector<UsePath>& uses = at(timing->interval).uses;
      if (node.op != logic::Op::Excess) uses.insert(uses.end(), site.uses.begin(), site.uses.end());
    }
    at(draft.property.window);
    const std::vector<logic::IntervalId*> outer = draft.intervals();
    // After the window come `idle` and `within`, which always start at 0.
    for (std::size_t i = 1; i < outer.size(); ++i) {
      at(*outer[i]).outer_uses.push_back(i);
      at(*outer[i]).has_own_start = false;
    }
    std::vector<TimedPlace> places;
    for (auto& [id, place] : found) {
      if (!spec_.graph[id].is_untimed()) places.push_back(std::move(place));
    }
    return places;
  }

  Goal goal_for(const TimedPlace& place, bool is_upper) {
    const logic::Interval interval = spec_.graph[place.id];
    const logic::Bound end = is_upper ? interval.upper.value_or(interval.lower) : interval.lower;
    const auto ending = [&](const trace::Duration& length, bool open) {
      logic::Interval changed = interval;
      (is_upper ? changed.upper.emplace() : changed.lower) = {length, open, std::nullopt};
      return spec_.graph.add(changed);
    };
    const std::string_view side = is_upper ? "upper" : "lower";
    Goal goal{"time", fmt::format("{} bound {}", side, to_string(spec_, end)), {}};
    const std::string name = fmt::format("the {} bound of {}", side, to_string(spec_, place.id));
    add_probes(goal, place, name, !end.open, ending(end.length, !end.open), std::nullopt);

    // A step inside an open end, or outside a closed one.
    trace::Duration moved = step_for(spec_, interval, end);
    if (is_upper == end.open) moved.amount.billionths *= -1;
    moved.amount.billionths += in_short_unit(end.length).amount.billionths;
    if (moved.amount.billionths < 0) return goal;
    add_probes(goal, place, name, end.open, ending(moved, end.open), ending(moved, !end.open));
    return goal;
  }

  void add_probes(Goal& goal, const TimedPlace& place, const std::string& name, bool met,
                  logic::IntervalId wrong, std::optional<logic::IntervalId> spared) {
    const std::string_view how = met ? "met" : "missed";
    const auto add = [&](std::optional<std::size_t> use) {
      Probe probe{with(place, use, wrong), std::nullopt, fmt::format("just-{}", how),
                  fmt::format("{} is just {}", name, how), use.has_value()};
      if (spared) probe.spared = with(place, use, *spared);
      if (use) probe.label = fmt::format("use-{}-{}", *use + 1, probe.label);
      if (use) probe.purpose += fmt::format(", in use {} of it", *use + 1);
      goal.probes.push_back(std::move(probe));
    };
    add(std::nullopt);
    const std::size_t uses = place.uses.size() + place.outer_uses.size();
    for (std::size_t use = 0; uses > 1 && use < uses; ++use) add(use);
  }

  /// With no `use`, all change.
  std::size_t with(const TimedPlace& place, std::optional<std::size_t> use,
                   logic::IntervalId wrong) {
    std::map<logic::IntervalId, logic::IntervalId> changes{{place.id, wrong}};
    if (is_duration(place.id)) {
      changes.emplace(beyond_of(place.id).value_or(place.id), beyond_of(wrong).value_or(wrong));
    }
    const auto retimed = [&](logic::NodeId id) {
      logic::Node node = spec_.graph[id];
      auto* timing = std::get_if<logic::Timing>(&node.detail);
      if (timing == nullptr || !changes.contains(timing->interval)) return id;
      timing->interval = changes[timing->interval];
      return spec_.graph.add(std::move(node));
    };
    Draft draft(spec_, property_);
    if (!use) {
      draft.change_all(retimed);
      for (logic::IntervalId* id : draft.intervals()) *id = *id == place.id ? wrong : *id;
    } else if (*use < place.uses.size()) {
      draft.change_at(place.uses[*use], retimed);
    } else {
      *draft.intervals()[place.outer_uses[*use - place.uses.size()]] = wrong;
    }
    return draft.add();
  }

  logic::Spec& spec_;
  std::size_t property_;
  logic::Wording wording_;
};

}  // namespace

std::vector<Goal> time_goals(logic::Spec& spec, std::size_t property) {
  return TimeGoals(spec, property).all();
}

}  // namespace vigil::example

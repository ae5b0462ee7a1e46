#include "vigil/explore/event_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "vigil/diagnostics/joined.h"
#include "vigil/explore/explore.h"
#include "vigil/report/json.h"
#include "vigil/report/quoting.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::explore {
namespace {

constexpr const char* kUsualClock = "time_ms";
constexpr std::int64_t kMillisecond = 1'000'000;

void refuse_bare_bounds(const logic::Spec& spec) {
  const auto is_bare = [](const logic::Bound& bound) {
    return bound.length.amount.billionths != 0 && !bound.length.unit;
  };
  for (const logic::Interval& interval : spec.graph.intervals()) {
    if (!is_bare(interval.lower) && !(interval.upper && is_bare(*interval.upper))) continue;
    throw Error(fmt::format(
        "{}: this bound has no unit, so it could count events or time\n"
        "  help: give it a unit, such as ms; or add the line `time rows;` to count events",
        trace::printable(place_at(spec.source, interval.span.begin))));
  }
}

std::string json_value(Value value) {
  // JSON has no word for infinity, and a reader takes this for it.
  if (value.tag == Tag::Float && std::isinf(value.real)) return value.real > 0 ? "1e999" : "-1e999";
  return report::json_of(value);
}

}  // namespace

trace::TimeBase clock_for(const logic::Spec& spec) {
  const trace::ClockRequest& request = spec.clock;
  if (request.source == trace::ClockRequest::Source::Rows) return {};
  if (request.needed && (!request.format.empty() || request.fields.size() > 1)) {
    throw Error(
        "the clock is declared as dates, but a path has only the time since it started\n"
        "  help: drop the `time` line, or give a unit, as in `time t in ms;`");
  }
  std::optional<trace::TimeUnit> unit = request.unit;
  if (!unit && request.assumes_seconds) unit = trace::TimeUnit::Second;
  if (!unit) refuse_bare_bounds(spec);
  const trace::TimeUnit counted = unit.value_or(trace::TimeUnit::Millisecond);
  return {.kind = trace::TimeBase::Kind::Numbers,
          .field = request.fields.empty() ? fmt::format("time_{}", trace::symbol(counted))
                                          : request.fields.front(),
          .unit = counted,
          .ticks_per_number = trace::nanoseconds_in(counted)};
}

Value value_of(const runner::Field& field) {
  return std::visit(
      []<class T>(const T& value) {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return Value();
        } else {
          return Value(value);
        }
      },
      field.value);
}

EventRows::EventRows(std::vector<std::string> names, trace::TimeBase clock, std::string event_field)
    : names_(std::move(names)),
      clock_(std::move(clock)),
      event_field_(std::move(event_field)),
      time_field_(clock_.unit ? clock_.field : kUsualClock),
      event_(position_of(event_field_)),
      time_(position_of(time_field_)),
      feature_(position_of("feature")),
      task_(position_of("task")) {
  if (!clock_.unit) clock_.ticks_per_number = kMillisecond;
}

std::size_t EventRows::position_of(std::string_view name) const {
  auto found = std::ranges::find(names_, name);
  if (found == names_.end()) {
    found = std::ranges::find(names_, trace::fold_name(name), &trace::fold_name);
  }
  return found == names_.end() ? kUnread : static_cast<std::size_t>(found - names_.begin());
}

const EventRows::Target& EventRows::target_of(std::string_view name) {
  if (const auto known = targets_.find(name); known != targets_.end()) return known->second;
  const std::string folded = trace::fold_name(name);
  const bool is_reserved =
      folded == trace::fold_name(event_field_) || folded == trace::fold_name(time_field_);
  return targets_.emplace(name, Target{position_of(name), is_reserved}).first->second;
}

Value EventRows::time_value(std::int64_t nanoseconds) const {
  const std::int64_t unit = clock_.ticks_per_number;
  if (nanoseconds % unit == 0) return nanoseconds / unit;
  return static_cast<double>(nanoseconds) / static_cast<double>(unit);
}

std::optional<std::string> EventRows::load(const runner::Event& event, std::string_view feature,
                                           std::string_view task) {
  values_.assign(names_.size(), Value());
  givers_.assign(names_.size(), {});
  if (feature_ != kUnread) values_[feature_] = feature;
  if (task_ != kUnread) values_[task_] = task;
  if (time_ != kUnread) values_[time_] = time_value(event.time);
  if (event_ != kUnread) values_[event_] = event.name;
  for (const runner::Field& field : event.fields) {
    const auto [position, is_reserved] = target_of(field.name);
    if (is_reserved) {
      return fmt::format("field {}: the name is taken by the event's own name or time",
                         trace::excerpt(field.name));
    }
    if (position == kUnread) continue;
    if (!givers_[position].empty()) {
      return fmt::format("the fields {} and {} both match {}", trace::excerpt(givers_[position]),
                         trace::excerpt(field.name), trace::excerpt(names_[position]));
    }
    givers_[position] = field.name;
    values_[position] = value_of(field);
  }
  return std::nullopt;
}

std::string EventRows::json_of(const runner::Event& event, std::string_view feature,
                               std::string_view task) const {
  std::string line;
  const auto add = [&](std::string_view name, const std::string& value) {
    line += (line.empty() ? "{" : ",") + report::json_string(name) + ":" + value;
  };
  const auto add_own = [&](std::string_view name, const std::string& value) {
    const auto shadows = [&](const runner::Field& field) {
      return trace::fold_name(field.name) == trace::fold_name(name);
    };
    if (std::ranges::none_of(event.fields, shadows)) add(name, value);
  };
  const trace::Decimal time{trace::Int128{event.time} * trace::Decimal::kOne /
                            clock_.ticks_per_number};
  add_own(time_field_, to_string(time));
  add_own(event_field_, report::json_string(event.name));
  if (event_field_ != "feature") add_own("feature", report::json_string(feature));
  if (event_field_ != "task") add_own("task", report::json_string(task));
  for (const runner::Field& field : event.fields) add(field.name, json_value(value_of(field)));
  return line + "}";
}

std::vector<std::string> EventRows::absent() const {
  std::vector<std::string> absent;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const auto gives = [&](const auto& target) { return target.second.position == i; };
    const bool is_own = i == event_ || i == time_ || i == feature_ || i == task_;
    if (!is_own && std::ranges::none_of(targets_, gives)) absent.push_back(names_[i]);
  }
  return absent;
}

std::vector<std::string> EventRows::unread() const {
  std::vector<std::string> unread{event_field_, time_field_, "feature", "task"};
  for (const auto& [name, target] : targets_) {
    if (target.position == kUnread) unread.push_back(name);
  }
  return unread;
}

}  // namespace vigil::explore

#include "vigil/solver/values/clock.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "vigil/run/bind.h"
#include "vigil/solver/budget.h"
#include "vigil/solver/smt/rational.h"
#include "vigil/trace/clock/clock_names.h"
#include "vigil/trace/clock/zone.h"
#include "vigil/trace/names.h"
#include "vigil/trace/reader.h"

namespace vigil::solver {
namespace {

using trace::TimeUnit;
using ClockKind = trace::TimeBase::Kind;

constexpr Ticks kTicksInSecond = trace::Decimal::kOne;

struct BoundSurvey {
  std::vector<trace::Duration> lengths;  ///< Those that are more than 0.
  std::optional<TimeUnit> finest;
  bool has_bare = false;
};

BoundSurvey survey_bounds(const logic::Spec& spec) {
  BoundSurvey survey;
  for (const logic::Interval& interval : spec.graph.intervals()) {
    for (const logic::Bound& bound : {interval.lower, interval.upper.value_or(interval.lower)}) {
      if (bound.length.amount.billionths == 0) continue;
      survey.lengths.push_back(bound.length);
      survey.has_bare = survey.has_bare || !bound.length.unit;
      if (const auto unit = bound.length.unit) {
        survey.finest = std::min(*unit, survey.finest.value_or(*unit));
      }
    }
  }
  return survey;
}

/// The field that the reader would take for the clock, if the spec uses one.
std::vector<std::string> field_named_as_clock(const logic::Spec& spec) {
  std::vector<std::string> best;
  for (const logic::Field& field : spec.fields) {
    const auto rank = trace::rank_as_clock(field.request.name);
    if (rank && (best.empty() || rank < trace::rank_as_clock(best[0]))) best = {field.request.name};
  }
  return best;
}

bool has_directive(std::string_view format, std::string_view letters) {
  for (std::size_t i = 0; i + 1 < format.size(); ++i) {
    if (format[i] != '%') continue;
    if (letters.find(format[++i]) != std::string_view::npos) return true;
  }
  return false;
}

Ticks quantum_of(std::string_view format) {
  if (has_directive(format, "STsf")) return 1;
  if (has_directive(format, "Xcr")) return kTicksInSecond;
  if (has_directive(format, "MR")) return nanoseconds_in(TimeUnit::Minute);
  return nanoseconds_in(has_directive(format, "HIkl") ? TimeUnit::Hour : TimeUnit::Day);
}

void settle_units(const logic::Spec& spec, const BoundSurvey& survey, ClockPlan& plan) {
  trace::TimeBase& base = plan.base;
  base.unit = spec.clock.unit;
  if (!base.unit && plan.fields.size() == 1) base.unit = trace::unit_in_name(plan.fields[0]);
  if (!base.unit && spec.clock.assumes_seconds) base.unit = TimeUnit::Second;
  const bool is_read = std::ranges::any_of(spec.fields, [&](auto& one) { return plan.has(one); });
  const bool lacks_unit = survey.finest && !base.unit;
  const bool suits_dates = !plan.fields.empty() && !is_read && !survey.has_bare && !base.unit;

  if (!spec.clock.format.empty() || plan.fields.size() > 1 ||
      (suits_dates && (lacks_unit || !spec.clock.zone.empty()))) {
    const char* const usual = plan.fields.size() > 1 ? "%Y-%m-%d %H:%M:%S" : "%Y-%m-%dT%H:%M:%S";
    plan.format = spec.clock.format.empty() ? usual : spec.clock.format;
    plan.quantum = quantum_of(plan.format);
    base = {
        .kind = ClockKind::Dates, .field = {}, .unit = {}, .origin = {}, .zone = spec.clock.zone};
    base.ticks_per_number = kTicksInSecond;
  } else if (lacks_unit) {
    plan.is_epoch = !plan.fields.empty();
    base.unit = plan.is_epoch ? TimeUnit::Second : *survey.finest;
    if (!plan.is_epoch) plan.fields = {fmt::format("time_{}", symbol(*base.unit))};
    if (survey.has_bare || is_read) {
      plan.assumptions.push_back(fmt::format("the clock counts in {}", symbol(*base.unit)));
    }
  }
  if (plan.fields.empty()) plan.fields = {"time"};
  base.field = plan.fields.front();
  if (base.kind == ClockKind::Dates) return;
  base.ticks_per_number = base.unit ? nanoseconds_in(*base.unit) : kTicksInSecond;
  // With no unit the reader picks a resolution that leaves room, and so must this.
  constexpr Int128 kRoom = Int128{INT64_MAX / 1000} * kTicksInSecond;
  for (const trace::Duration& length : survey.lengths) {
    while (!base.unit && base.ticks_per_number > 1 &&
           length.amount.billionths > kRoom / base.ticks_per_number) {
      base.ticks_per_number /= 10;
    }
  }
  for (const logic::Field& field : spec.fields) {
    if (plan.has(field) && field.request.type == trace::FieldType::Int) {
      plan.quantum = base.ticks_per_number;
    }
  }
}

std::string write_date(const ClockPlan& plan, Ticks ticks) {
  const std::optional<trace::Zone> zone = trace::Zone::named(plan.base.zone);
  const bool is_local = zone && !has_directive(plan.format, "zZs");
  std::time_t seconds = kFirstDate + ticks / kTicksInSecond;
  if (is_local) {
    const std::int64_t instant = seconds - zone->offset_at(kFirstDate);
    seconds = instant + zone->offset_at(instant);
  }
  std::string digits = fmt::format("{:09}", ticks % kTicksInSecond);
  while (digits.size() > 3 && digits.ends_with("000")) digits.resize(digits.size() - 3);
  const bool shows_fraction = ticks % kTicksInSecond != 0 && !has_directive(plan.format, "f");
  const std::string fraction = shows_fraction ? "." + digits : "";

  std::tm parts{};
  gmtime_r(&seconds, &parts);
  std::string text;
  for (std::size_t i = 0; i < plan.format.size(); ++i) {
    if (plan.format[i] != '%' || i + 1 == plan.format.size()) {
      text += plan.format[i];
      continue;
    }
    const char letter = plan.format[++i];
    std::array<char, 64> piece{};
    const std::array<char, 3> directive{'%', letter, '\0'};
    if (letter == 'f') {
      text += digits;
    } else if (letter == 's') {
      text += std::to_string(seconds);
    } else {
      text.append(piece.data(),
                  std::strftime(piece.data(), piece.size(), directive.data(), &parts));
    }
    if (letter == 'S' || letter == 'T' || letter == 's') text += fraction;
  }
  return text;
}

}  // namespace

bool ClockPlan::has(const logic::Field& field) const {
  return std::ranges::any_of(fields, [&](const std::string& name) {
    return trace::fold_name(name) == trace::fold_name(field.request.name);
  });
}

TickRange ClockPlan::range(const logic::Spec& spec, const logic::Interval& interval) const {
  run::Interval plain{{interval.lower.length, interval.lower.open}, {}, spec.source.name};
  if (interval.upper) plain.upper = {interval.upper->length, interval.upper->open};
  try {
    return run::bind_intervals({plain}, base).front();
  } catch (const trace::Error& error) {
    throw Error(error.what());
  }
}

std::string ClockPlan::write(Int128 ticks) const {
  if (base.kind == ClockKind::Dates) return write_date(*this, static_cast<Ticks>(ticks));
  return trace::to_string(trace::Decimal{ticks * trace::Decimal::kOne / base.ticks_per_number});
}

ClockPlan plan_clock(const logic::Spec& spec) {
  using Source = trace::ClockRequest::Source;
  ClockPlan plan;
  const BoundSurvey survey = survey_bounds(spec);
  const bool is_detected = spec.clock.source == Source::Detect;
  if (spec.clock.source == Source::Rows) {
    for (const logic::Interval& interval : spec.graph.intervals()) (void)plan.range(spec, interval);
    return plan;
  }
  plan.is_free = spec.clock.needed || !survey.lengths.empty();
  if (is_detected && !plan.is_free) return plan;
  plan.fields = is_detected ? field_named_as_clock(spec) : spec.clock.fields;
  plan.base.kind = ClockKind::Numbers;
  // A clock that no property needs is not read as one, so that as a field it may be anything.
  if (!plan.is_free && std::ranges::any_of(spec.fields, [&](auto& one) { return plan.has(one); })) {
    return {};
  }
  // A `t` could be a temperature, which should not have to pass for a date to show its unit.
  const bool is_bare_t = plan.fields.size() == 1 && trace::fold_name(plan.fields[0]) == "t";
  if (is_detected && is_bare_t && survey.finest && !spec.clock.unit &&
      !spec.clock.assumes_seconds && spec.clock.format.empty()) {
    plan.fields.clear();
  }
  // Another trace could have a field that the reader prefers.
  if (is_detected && !plan.fields.empty() &&
      trace::rank_as_clock(plan.fields[0]) > trace::rank_as_clock("time")) {
    plan.assumptions.push_back(fmt::format(
        "'{}' is the clock (if it is not, declare one: 'time FIELD in UNIT;')", plan.fields[0]));
  }
  settle_units(spec, survey, plan);

  for (const trace::Duration& length : survey.lengths) {
    plan.bounds.push_back(plan.range(spec, {{length, false, {}}, {}, {}}).lower);
  }
  std::ranges::sort(plan.bounds);
  plan.bounds.erase(std::ranges::unique(plan.bounds).begin(), plan.bounds.end());
  plan.step = survey.finest ? nanoseconds_in(*survey.finest) : plan.base.ticks_per_number;
  if (!plan.bounds.empty()) {
    while (plan.step < plan.bounds.front() / 10) plan.step *= 10;
    while (plan.step > plan.bounds.front() && plan.step >= 10) plan.step /= 10;
  }
  plan.step = std::max(plan.step - plan.step % plan.quantum, plan.quantum);
  return plan;
}

}  // namespace vigil::solver

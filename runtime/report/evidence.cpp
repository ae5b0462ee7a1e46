#include "vigil/report/evidence.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>

#include "vigil/report/places.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

using ClockKind = trace::TimeBase::Kind;

constexpr std::size_t kMostCells = 6;

}  // namespace

void add_once(std::vector<Quoted>& all, const Quoted& one) {
  const auto is_same = [&](const Quoted& other) {
    return other.position == one.position && other.name == one.name;
  };
  if (std::ranges::none_of(all, is_same)) all.push_back(one);
}

void Desk::clear() {
  scribe.clear();
  quoted.clear();
  gaps.clear();
  times_.clear();
}

Words Desk::time(const trace::TimeBase& clock, Ticks time) {
  for (const auto& [known, words] : times_) {
    if (known == time) return words;
  }
  return times_.emplace_back(time, scribe.join(trace::format_time(clock, time))).second;
}

Words Evidence::when(Ticks time) const { return say("time ", desk.time(trace.clock, time)); }

Words Evidence::when(const run::Witness& row) const {
  const bool has_no_time = trace.clock.kind == ClockKind::Rows && !plan.schema.clock.needed;
  return has_no_time ? say("row ", row.row) : when(row.time);
}

Words Evidence::line(const run::Witness& row) const {
  return has_several_files(trace) ? say(line_words(trace, row.line)) : say("line ", row.line);
}

Words Evidence::where(const run::Witness& row) const {
  return row.has_time ? say("at ", when(row), " on ", line(row)) : say("on ", line(row));
}

Words Evidence::length(Ticks ticks) const {
  const trace::TimeBase& clock = trace.clock;
  if (clock.kind == ClockKind::Dates) return say(length_of({{{ticks}, trace::TimeUnit::Second}}));
  return say(length_of(
      {{{trace::Int128{ticks} * trace::Decimal::kOne / clock.ticks_per_number}, clock.unit}}));
}

Words Evidence::shown(Value value) const {
  if (value.tag == Tag::Int) return say(value.integer);
  if (value.tag != Tag::Float) return say(report::shown(value));
  std::array<char, 48> room{};
  return say(Words(room.data(), fmt::format_to(room.data(), FMT_COMPILE("{}"), value.real)));
}

// A part of the plan may start where another does, so each is known by a member of its own.

Words Evidence::length(const run::Bound& bound) const {
  return desk.stock(&bound.open, [&] { return length_of(bound); });
}

Words Evidence::name(const run::Phrase& phrase) const {
  return desk.stock(&phrase.links, [&] { return named(plan, phrase); });
}

Words Evidence::printable(std::string_view name) const {
  return desk.stock(name.data(), [&] { return trace::printable(name); });
}

Words Evidence::limits() const {
  const run::Interval& interval = plan.intervals[property.interval];
  return desk.stock(&interval.upper, [&] { return limits_of(interval); });
}

Words Evidence::values(const run::Phrase& phrase, const run::Witness& row) {
  Words list;
  const auto add = [&](Words words) { list = list.empty() ? words : say(list, ", ", words); };
  std::array<std::string_view, kMostCells> cells;
  std::size_t count = 0;
  const auto quote = [&](std::string_view name, Value value) {
    add_once(desk.quoted, {row.position, name, value});
    if (value.is_bool() && phrase.text == name) return;
    add(say(printable(name), value.is_missing() ? " is " : " = ", shown(value)));
  };
  for (const std::size_t field : phrase.fields) {
    const std::optional<Value> value = cell(row, field);
    if (value && count < kMostCells) quote(cells[count++] = plan.schema.fields[field].name, *value);
  }
  bool has_readings = false;
  for (auto index = phrase.readings.begin(); index != phrase.readings.end(); ++index) {
    const std::optional<Value> value = reading(row, *index);
    has_readings = value.has_value();
    const std::string_view name = property.readings[*index];
    const auto is_alike = [&](std::size_t other) {
      return property.readings[other] == name && reading(row, other);
    };
    if (value && std::count(cells.begin(), cells.begin() + count, name) == 0 &&
        std::none_of(phrase.readings.begin(), index, is_alike)) {
      quote(name, *value);
    }
  }
  if (phrase.uses_prev && row.position == 0 && !has_readings) {
    add("prev is missing on the first row");
  }
  return list.empty() ? list : say(" (", list, ")");
}

Words Evidence::reasons(const run::Phrase& phrase, const run::Witness& row) {
  std::vector<Gap>& gaps = desk.gaps;
  const std::size_t before = gaps.size();
  for (const std::size_t field : phrase.needed_fields) {
    const std::optional<Value> value = cell(row, field);
    if (value && value->is_missing()) gaps.push_back({plan.schema.fields[field].name, true, false});
  }
  // What is computed from a missing cell is no further news.
  const bool lacks_cell = gaps.size() > before;
  for (const std::size_t index : phrase.needed_readings) {
    const std::optional<Value> value = reading(row, index);
    if (lacks_cell || !value || !value->is_missing()) continue;
    gaps.push_back({property.readings[index], false, phrase.uses_prev});
  }
  return values(phrase, row);
}

std::optional<Value> Evidence::cell(const run::Witness& row, std::size_t field) const {
  if (field >= row.values.size() || !row.values[field]) return std::nullopt;
  const Value value = row.values[field]->value();
  if (plan.holds[field] && value.is_missing()) return std::nullopt;
  return value;
}

std::optional<Value> Evidence::reading(const run::Witness& row, std::size_t index) const {
  if (row.position == finding.at.position && index < finding.own_readings.size() &&
      !finding.own_readings[index].is_missing()) {
    return finding.own_readings[index];
  }
  if (index >= finding.readings.size() || !finding.decider ||
      finding.decider->position != row.position) {
    return std::nullopt;
  }
  return finding.readings[index].value();
}

}  // namespace vigil::report

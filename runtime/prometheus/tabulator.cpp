#include "vigil/prometheus/tabulator.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "vigil/report/quoting.h"
#include "vigil/trace/names.h"

namespace vigil::prometheus {
namespace {

using trace::Cell;
using trace::excerpt;
using trace::Messenger;
using Role = trace::Bindings::Role;

constexpr std::string_view kQualifier = "labels.";

/// The steps give the times, so no field is read as a clock.
trace::Schema without_clock(trace::Schema schema, const Messenger& messenger) {
  const trace::ClockRequest& clock = schema.clock;
  const bool names_other = clock.source == trace::ClockRequest::Source::Fields &&
                           clock.fields != std::vector<std::string>{"time"};
  if (names_other || clock.unit.value_or(trace::TimeUnit::Second) != trace::TimeUnit::Second) {
    messenger.fail(Messenger::kNoLine,
                   "the clock is 'time', in seconds, but another is declared; override that with "
                   "--time time --time-unit s");
  }
  schema.clock = {.source = trace::ClockRequest::Source::Rows};
  return schema;
}

/// A number too large for an integer gets an exponent, or it would be read as an identifier.
std::string spelling_of(double value) {
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  const bool is_integer = std::abs(value) < 0x1p63 && value == std::trunc(value);
  return is_integer ? std::to_string(static_cast<std::int64_t>(value)) : fmt::format("{}", value);
}

}  // namespace

Tabulator::Tabulator(const std::vector<Query>& queries, const live::Terms& terms,
                     const Messenger& messenger)
    : messenger_(messenger),
      schema_(without_clock(terms.schema, messenger)),
      queries_(queries.size()),
      discards_(terms.reading.skips_bad_rows, messenger),
      no_text_(trace::text_source(""), messenger),
      bindings_(schema_, messenger),
      census_(schema_, bindings_, messenger),
      table_(bindings_.slots().size(), terms.reading.batch_rows),
      rows_(table_, discards_),
      converter_({no_text_, bindings_, discards_, messenger, schema_, terms.reading.dialect,
                  terms.reading.fast_path},
                 table_.capacity) {
  if (const auto& where = terms.reading.choice.where) {
    sieve_.emplace(*where, converter_, table_.capacity);
  }
  if (terms.keeps_rows_whole) whole_.emplace(table_.capacity).take_form({trace::Format::Json});
  for (const Query& query : queries) names_.push_back(query.field());
  names_.emplace_back("time");
  bind(names_);
}

bool Tabulator::has_offered(const std::vector<Yield>& yields) const {
  return std::ranges::all_of(
      yields, [&](const Yield& yield) { return std::ranges::includes(labels_, yield.labels); });
}

void Tabulator::offer(const std::vector<Yield>& yields) {
  const std::span<const std::string> reserved(names_.data(), queries_ + 1);
  std::vector<std::string> names;
  for (const Yield& yield : yields) {
    for (const std::string& label : yield.labels) {
      if (!labels_.insert(label).second) continue;
      const std::string qualified = std::string(kQualifier) + label;
      const bool is_taken = std::ranges::count(reserved, label) != 0;
      if (is_taken) {
        messenger_.note(fmt::format("the label {} is the field {}, since its own name is taken",
                                    excerpt(label), excerpt(qualified)));
      } else if (!label.starts_with(kQualifier)) {
        names.push_back(label);
      }
      if (is_taken || bindings_.matches(qualified)) names.push_back(qualified);
    }
  }
  names_.insert(names_.end(), names.begin(), names.end());
  bind(names);
}

void Tabulator::bind(const std::vector<std::string>& names) {
  bindings_.offer(names, Messenger::kNoLine);
  origins_.clear();
  for (std::size_t slot = 0; slot < bindings_.slots().size(); ++slot) {
    const std::optional<std::string>& name = bindings_.slots()[slot].name;
    if (!name) continue;
    const auto place = static_cast<std::size_t>(std::ranges::find(names_, *name) - names_.begin());
    if (place <= queries_) {
      origins_.push_back(
          {slot, place < queries_ ? Origin::Kind::Query : Origin::Kind::Time, place});
    } else {
      origins_.push_back({slot, Origin::Kind::Label, 0,
                          name->substr(name->starts_with(kQualifier) ? kQualifier.size() : 0)});
    }
  }
}

void Tabulator::add(Millis time, const Row& row, RowNumber number) {
  if (waiting_.empty()) table_.arena.clear();
  Cell* const cells = table_.row(table_.rows);
  std::fill_n(cells, table_.width, Cell());
  for (const Origin& origin : origins_) cells[origin.slot] = cell_of(origin, time, row);
  table_.lines[table_.rows++] = number + 1;
  waiting_.emplace_back(time, row.labels);
  if (whole_) texts_.push_back(table_.arena.copy(as_object(time, row)));
}

/// With every name that a field could have. JSON's infinity is a number that is too large.
std::string Tabulator::as_object(Millis time, const Row& row) const {
  using report::json_string;
  std::string text = "{\"time\":" + seconds_in(time);
  for (std::size_t query = 0; query < queries_; ++query) {
    const double value = row.values[query];
    std::string number = std::isnan(value) ? "null" : spelling_of(value);
    if (std::isinf(value)) number = value < 0 ? "-1e999" : "1e999";
    text += fmt::format(",{}:{}", json_string(names_[query]), number);
  }
  const std::span<const std::string> reserved(names_.data(), queries_ + 1);
  for (const auto& [label, value] : *row.labels) {
    const std::string quoted = json_string(value);
    text += fmt::format(",{}:{}", json_string(std::string(kQualifier) + label), quoted);
    if (std::ranges::count(reserved, label) != 0 || label.starts_with(kQualifier)) continue;
    text += fmt::format(",{}:{}", json_string(label), quoted);
  }
  return text + '}';
}

Cell Tabulator::cell_of(const Origin& origin, Millis time, const Row& row) {
  trace::Arena& arena = table_.arena;
  if (origin.kind == Origin::Kind::Time) return {Cell::Kind::Literal, arena.copy(seconds_in(time))};
  if (origin.kind == Origin::Kind::Query) {
    const double value = row.values[origin.query];
    return std::isnan(value) ? Cell() : Cell(Cell::Kind::Literal, arena.copy(spelling_of(value)));
  }
  const auto label = std::ranges::find(*row.labels, origin.label, &Labels::value_type::first);
  return label == row.labels->end() ? Cell() : Cell(Cell::Kind::String, arena.copy(label->second));
}

Tabulator::Converted Tabulator::convert() {
  bindings_.note_rows(table_);
  rows_.begin();
  if (sieve_) rows_.drop(sieve_->sift(rows_));
  if (!whole_) converter_.convert_all(rows_);
  const trace::CellTable& table = rows_.table();
  if (const std::optional<std::size_t> event = bindings_.event_slot()) {
    census_.take(table, converter_.columns()[*event], [&](std::size_t /*row*/) {
      std::vector<trace::RowName> names;
      names.reserve(names_.size());
      for (const std::string& name : names_) names.push_back({name});
      return names;
    });
  }
  Converted converted{
      whole_ ? whole_->columns() : converter_.columns(), {}, {}, {}, {}, std::nullopt};
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (whole_) whole_->set(row, texts_[rows_.index(row)]);
    converted.times.push_back(waiting_[rows_.index(row)].first);
    converted.labels.push_back(waiting_[rows_.index(row)].second);
    converted.lines.push_back(table.lines[row]);
    converted.numbers.push_back(table.lines[row] - 1);
  }
  if (const std::optional<trace::RowFault>& fault = rows_.fault()) {
    const auto& [time, labels] = waiting_[rows_.index(fault->row)];
    const std::string message =
        fmt::format("{} at {}: {}", to_string(*labels), date_of(time), fault->message);
    converted.fault = BadRow{messenger_.error(rows_.line_at_fault(), message), time, *labels};
  }
  table_.rows = 0;
  waiting_.clear();
  texts_.clear();
  return converted;
}

void Tabulator::require_fields(bool may_come) const {
  for (const trace::Bindings::Slot& slot : bindings_.slots()) {
    if (slot.name || slot.role == Role::OfEvents || (whole_ && slot.role == Role::Optional))
      continue;
    const std::optional<std::string> nearest = trace::nearest_name(slot.wanted, names_);
    const std::string message =
        fmt::format("no query or label gives the field {}{}; the fields are {}{}",
                    excerpt(slot.wanted), may_come ? " so far" : "", trace::listing(names_),
                    nearest ? trace::suggestion(*nearest) : "");
    if (slot.role == Role::Required && !may_come) messenger_.fail(Messenger::kNoLine, message);
    messenger_.warn(Messenger::kNoLine, message);
  }
}

void Tabulator::conclude(RowNumber rows) const {
  discards_.conclude(rows);
  if (rows != 0) census_.conclude();
  if (rows == 0 && discards_.counts().unchosen_rows != 0) {
    messenger_.warn(Messenger::kNoLine, "no row of the trace is chosen");
  }
}

bool Tabulator::has_seen(std::size_t field) const {
  const trace::Bindings::Slot& slot = bindings_.slots()[field];
  return slot.role == Role::OfEvents ? !census_.misses(field) : slot.name.has_value();
}

}  // namespace vigil::prometheus

#include "vigil/validate/sheet.h"

#include <algorithm>
#include <utility>

#include "vigil/report/quoting.h"
#include "vigil/trace/clock/clock_names.h"
#include "vigil/trace/names.h"

namespace vigil::validate {
namespace {

using trace::FieldRequest;
using trace::FieldType;
using Source = trace::ClockRequest::Source;

bool has_unit(const logic::Interval& interval) {
  return interval.lower.length.unit || (interval.upper && interval.upper->length.unit);
}

std::string unused_name(const logic::Spec& spec, std::string name) {
  const auto is_taken = [&](const std::string& other) {
    return trace::fold_name(other) == trace::fold_name(name);
  };
  while (std::ranges::any_of(spec.clock.fields, is_taken) ||
         std::ranges::any_of(spec.fields, [&](auto& one) { return is_taken(one.request.name); })) {
    name.insert(0, "own_");
  }
  return name;
}

}  // namespace

std::string as_json(const Cell& cell) {
  if (cell.is_text) return report::json_string(cell.text);
  return cell.text.empty() ? "null" : cell.text;
}

Sheet::Sheet(const logic::Spec& spec) {
  choose_clock(spec);
  for (const logic::Field& field : spec.fields) {
    const FieldRequest& request = field.request;
    is_json_ = is_json_ || request.type == FieldType::List || !request.items.empty();
    if (trace::fold_name(request.name) == trace::fold_name(first_column_)) continue;
    // Whatever else is read from a column can be read as text too.
    if (const std::optional<std::size_t> known = column_of(request.name); !known) {
      columns_.push_back(request);
    } else if (request.type != FieldType::Text || !request.choices.empty()) {
      columns_[*known] = request;
    }
  }
  if (spec.layout.format != trace::Format::Detect) {
    flags_ += is_json_ ? " --input-format json" : " --input-format csv";
  }
}

void Sheet::choose_clock(const logic::Spec& spec) {
  const trace::ClockRequest& asked = spec.clock;
  if (!asked.needed || asked.source == Source::Rows) {
    clock_ = {.source = Source::Rows, .needed = asked.needed};
    first_column_ = unused_name(spec, "row");
    return;
  }
  const bool needs_unit = std::ranges::any_of(spec.graph.intervals(), has_unit);
  const bool is_declared = asked.fields.size() == 1 && asked.format.empty() && asked.zone.empty();
  const bool is_found =
      asked.fields.empty() && std::ranges::none_of(spec.fields, [](const logic::Field& field) {
        return trace::rank_as_clock(field.request.name).has_value();
      });
  first_column_ = is_declared ? asked.fields[0]
                              : unused_name(spec, needs_unit && !asked.unit ? "time_s" : "time");
  if (!is_declared && !is_found) flags_ += " --time " + first_column_;

  clock_ = {Source::Fields, {first_column_}, {}, {}, true, asked.assumes_seconds};
  if (is_declared || asked.fields.empty()) clock_.unit = asked.unit;
  if (!clock_.unit) clock_.unit = trace::unit_in_name(first_column_);
  if (!clock_.unit && needs_unit) {
    clock_.unit = trace::TimeUnit::Second;
    if (!asked.assumes_seconds) flags_ += " --time-unit s";
  }
}

std::optional<std::size_t> Sheet::column_of(const std::string& field) const {
  const auto found = std::ranges::find(columns_, field, &FieldRequest::name);
  if (found == columns_.end()) return std::nullopt;
  return found - columns_.begin();
}

trace::Decimal Sheet::amount_of(const trace::Duration& length) const {
  if (!length.unit || !clock_.unit) return length.amount;
  const std::int64_t given = trace::nanoseconds_in(*length.unit);
  const std::int64_t own = trace::nanoseconds_in(*clock_.unit);
  const trace::Int128 amount = length.amount.billionths;
  constexpr trace::Int128 kOutOfReach = trace::Int128{1} << 78;
  return {std::min(amount, kOutOfReach) * given / own};
}

std::string Sheet::text_of(const Rows& rows) const {
  std::vector<std::string> names{first_column_};
  for (const FieldRequest& column : columns_) names.push_back(column.name);
  std::string text;
  for (std::string& name : names) {
    name = is_json_ ? report::json_string(name) + ": " : report::csv_cell(name);
    if (!is_json_) text += name + (&name == &names.back() ? '\n' : ',');
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (is_json_) text += '{' + names[0];
    text += clock_.source == Source::Fields ? to_string(rows[i].time) : std::to_string(i);
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const Cell& cell = rows[i].cells[column];
      text +=
          is_json_ ? ", " + names[column + 1] + as_json(cell) : ',' + report::csv_cell(cell.text);
    }
    text += is_json_ ? "}\n" : "\n";
  }
  return text;
}

}  // namespace vigil::validate

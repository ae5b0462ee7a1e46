#include "vigil/mine_table/builder.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "vigil/mine_table/coder.h"

namespace vigil::mine {

Builder::Builder(const std::vector<std::string>& fields, trace::TimeBase clock) {
  using Origin = trace::ClockRequest::Source;
  table_.clock_request.source = Origin::Rows;
  if (clock.kind != trace::TimeBase::Kind::Rows) {
    table_.clock_request = {.source = Origin::Fields, .fields = {clock.field}, .unit = clock.unit};
  }
  table_.clock = std::move(clock);
  for (const std::string& name : fields) field(name);
}

Builder::Builder(std::initializer_list<const char*> fields)
    : Builder(std::vector<std::string>(fields.begin(), fields.end())) {}

Builder::Builder(const Table& table)
    : table_{.traces = table.traces,
             .times = table.times,
             .lines = table.lines,
             .clock = table.clock,
             .clock_request = table.clock_request,
             .layout = table.layout} {
  for (const Column& column : table.columns) {
    table_.columns.push_back({.name = column.name});
    coders_.emplace_back(column);
  }
}

Builder::Builder(Builder&& other) noexcept = default;
Builder& Builder::operator=(Builder&& other) noexcept = default;
Builder::~Builder() = default;

std::size_t Builder::field(std::string_view name) {
  const auto found = std::ranges::find(table_.columns, name, &Column::name);
  if (found != table_.columns.end())
    return static_cast<std::size_t>(found - table_.columns.begin());
  table_.columns.push_back({.name = std::string(name)});
  coders_.emplace_back().pad(rows());
  return coders_.size() - 1;
}

void Builder::start_trace(std::string name) {
  table_.traces.push_back({std::move(name), rows(), rows(), table_.clock});
}

void Builder::add_row(std::span<const Value> values, std::optional<Ticks> time) {
  if (values.size() > coders_.size())
    throw std::invalid_argument("a row has more values than there are fields");
  if (table_.traces.empty()) start_trace("trace");
  Trace& trace = table_.traces.back();
  const std::size_t number = trace.end - trace.begin;
  const Ticks now = time.value_or(static_cast<Ticks>(number));
  if (number == 0) origin_ = now;
  if (number != 0 && now - origin_ < table_.times.back()) {
    throw std::invalid_argument("a row's time is before that of the last");
  }
  table_.times.push_back(now - origin_);
  table_.lines.push_back(static_cast<std::uint32_t>(number + 1));
  ++trace.end;
  for (std::size_t i = 0; i < coders_.size(); ++i)
    coders_[i].add(i < values.size() ? values[i] : Value());
}

Table Builder::table() const& {
  Table table = table_;
  for (std::size_t i = 0; i < coders_.size(); ++i) {
    table.columns[i] = Coder(coders_[i]).finish(table.columns[i].name);
  }
  return table;
}

Table Builder::table() && {
  for (std::size_t i = 0; i < coders_.size(); ++i) {
    table_.columns[i] = std::move(coders_[i]).finish(table_.columns[i].name);
  }
  return std::move(table_);
}

trace::TimeBase clock_in(std::string field, trace::TimeUnit unit) {
  return {.kind = trace::TimeBase::Kind::Numbers,
          .field = std::move(field),
          .unit = unit,
          .ticks_per_number = trace::nanoseconds_in(unit)};
}

}  // namespace vigil::mine

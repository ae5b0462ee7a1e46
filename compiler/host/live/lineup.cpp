#include "vigil/host/live/lineup.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "vigil/trace/names.h"

namespace vigil::host {
namespace {

bool convert_alike(const trace::FieldRequest& a, const trace::FieldRequest& b) {
  const auto rules = [](const trace::FieldRequest& field) {
    return std::tie(field.type, field.least, field.most, field.single_precision, field.choices,
                    field.any_as_text, field.events);
  };
  return a.items.empty() && b.items.empty() && rules(a) == rules(b);
}

}  // namespace

std::size_t enlist(std::vector<std::string>& names, std::string_view name) {
  const auto position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (position == names.size()) names.emplace_back(name);
  return position;
}

Lineup::Lineup(std::uint64_t version, Members members, std::vector<std::string>& layout)
    : version_(version), members_(std::move(members)) {
  std::ranges::sort(members_, {}, [](const std::shared_ptr<Member>& one) { return one->id(); });
  std::vector<std::vector<std::size_t>> places;
  for (const std::shared_ptr<Member>& member : members_) {
    const Member::Needs& needs = member->needs();
    std::vector<std::size_t>& own = places.emplace_back();
    for (std::size_t i = 0; i < needs.sources.size(); ++i) own.push_back(column_for(needs, i));
    // All claims have the same one; see change::obstacle.
    if (!needs.schema.events.empty()) schema_.event_field = own[needs.schema.event_field];
  }
  row_.emplace(schema_, sources_);
  for (const std::vector<std::size_t>& own : places) {
    std::vector<trace::Column>& columns = columns_.emplace_back();
    for (const std::size_t place : own) columns.push_back(row_->columns()[place]);
  }
  values_.resize(names_.size());
  for (const std::string& name : names_) positions_.push_back(enlist(layout, name));
}

std::size_t Lineup::column_for(const Member::Needs& needs, std::size_t field) {
  const trace::FieldRequest& request = needs.schema.fields[field];
  pipeline::TypedRow::Source source = needs.sources[field];
  source.position = enlist(names_, needs.fields[source.position]);
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    if (sources_[i].position == source.position && sources_[i].only_text == source.only_text &&
        convert_alike(schema_.fields[i], request)) {
      return i;
    }
  }
  schema_.fields.push_back(request);
  sources_.push_back(source);
  return sources_.size() - 1;
}

std::optional<std::string> Lineup::load(std::span<const Value> row) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    values_[i] = positions_[i] < row.size() ? row[positions_[i]] : Value();
  }
  return convert();
}

std::optional<std::string> Lineup::load(const LiveMonitor::Lookup& value_of) {
  for (std::size_t i = 0; i < values_.size(); ++i) values_[i] = value_of(names_[i]);
  return convert();
}

std::optional<std::string> Lineup::convert() {
  std::optional<std::string> fault = row_->load(values_);
  if (fault) *fault += blame();
  return fault;
}

std::string Lineup::blame() const {
  std::vector<std::string> unable;
  for (const std::shared_ptr<Member>& member : members_) {
    const Member::Needs& needs = member->needs();
    std::vector<Value> own;
    own.reserve(needs.fields.size());
    for (const std::string& name : needs.fields) {
      own.push_back(
          values_[static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin())]);
    }
    if (pipeline::TypedRow(needs.schema, needs.sources).load(own)) unable.push_back(member->name());
  }
  if (unable.empty() || unable.size() == members_.size()) return "";
  return "; only " + trace::listing(unable) + " cannot read the row";
}

}  // namespace vigil::host

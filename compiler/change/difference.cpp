#include "vigil/change/difference.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>

#include "vigil/change/meaning.h"

namespace vigil::change {
namespace {

auto clock_declared_by(const logic::Spec& spec) {
  const trace::ClockRequest& clock = spec.clock;
  return std::tie(clock.source, clock.fields, clock.unit, clock.format, clock.assumes_seconds,
                  clock.zone, spec.clock_wraps);
}

/// Nothing if it has no claim.
std::optional<std::string> event_field_of(const logic::Spec& spec) {
  for (const logic::Variable& variable : spec.variables) {
    if (variable.event.empty()) continue;
    const logic::Node& field = spec.graph[spec.graph[variable.is_of_type].operands.front()];
    return spec.fields[index(std::get<logic::FieldId>(field.detail))].request.name;
  }
  return std::nullopt;
}

std::string choice_of_rows(const logic::Spec& spec) {
  return spec.where ? meaning_of(spec, spec.where->node) : "";
}

bool demands_a_kind(const trace::FieldRequest& field) {
  return field.type != trace::FieldType::Any && !field.any_as_text;
}

/// A claim's field has a kind for each type of event.
bool share_rows(const trace::FieldRequest& a, const trace::FieldRequest& b) {
  return a.events.empty() || b.events.empty() ||
         std::ranges::find_first_of(a.events, b.events) != a.events.end();
}

}  // namespace

std::vector<Identity> identities_of(const logic::Spec& spec) {
  std::vector<Identity> identities;
  identities.reserve(spec.properties.size());
  for (const logic::Property& property : spec.properties) {
    identities.push_back({property.name, meaning_of(spec, property)});
  }
  return identities;
}

std::vector<std::size_t> Difference::fresh() const {
  std::vector<std::size_t> places = added;
  for (const Pair pair : replaced) places.push_back(pair.after);
  std::ranges::sort(places);
  return places;
}

Difference difference(const std::vector<Identity>& before, const std::vector<Identity>& after) {
  std::multimap<std::string_view, std::size_t> unmatched;
  for (std::size_t i = 0; i < before.size(); ++i) unmatched.emplace(before[i].name, i);

  Difference result;
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto namesake = unmatched.lower_bound(after[i].name);
    if (namesake == unmatched.end() || namesake->first != after[i].name) {
      result.added.push_back(i);
      continue;
    }
    const std::size_t was = namesake->second;
    (before[was] == after[i] ? result.kept : result.replaced).push_back({was, i});
    unmatched.erase(namesake);
  }
  for (const auto& [name, place] : unmatched) result.removed.push_back(place);
  std::ranges::sort(result.removed);
  return result;
}

Difference difference(const logic::Spec& before, const logic::Spec& after) {
  return difference(identities_of(before), identities_of(after));
}

std::optional<std::string> obstacle(const logic::Spec& before, const logic::Spec& after) {
  if (clock_declared_by(before) != clock_declared_by(after)) {
    return "the clock cannot change while a trace is being checked";
  }
  if (before.layout.format != after.layout.format ||
      before.layout.pattern != after.layout.pattern) {
    return "'lines' cannot change while a trace is being checked";
  }
  const std::optional<std::string> was = event_field_of(before);
  const std::optional<std::string> is = event_field_of(after);
  if (was && is && was != is) return "'event' cannot change while a trace is being checked";
  if (choice_of_rows(before) != choice_of_rows(after)) {
    return "the meaning of --where cannot change while a trace is being checked";
  }
  return std::nullopt;
}

std::optional<logic::FieldId> clashing_field(const std::vector<trace::FieldRequest>& running,
                                             const logic::Spec& after) {
  for (const trace::FieldRequest& old : running) {
    if (!demands_a_kind(old)) continue;
    std::optional<logic::FieldId> clash;
    bool is_still_so = false;
    for (std::size_t i = 0; i < after.fields.size(); ++i) {
      const trace::FieldRequest& now = after.fields[i].request;
      if (now.name != old.name || !demands_a_kind(now) || !share_rows(old, now)) continue;
      is_still_so = is_still_so || now.type == old.type;
      clash = static_cast<logic::FieldId>(i);
    }
    if (clash && !is_still_so) return clash;
  }
  return std::nullopt;
}

}  // namespace vigil::change

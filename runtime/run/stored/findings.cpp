#include "vigil/run/stored/findings.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace vigil::run {
namespace {

// In the order of their enums. The names are what is stored.
constexpr auto kCauses = std::to_array<std::string_view>(
    {"row", "deadline", "interrupted", "occurred", "later", "end", "key_closed", "key_idle"});
constexpr auto kTruths =
    std::to_array<std::string_view>({"false", "false_so_far", "unknown", "true_so_far", "true"});

constexpr std::array kOtherRows{std::pair{"decider", &Finding::decider},
                                std::pair{"last_row", &Finding::last_row},
                                std::pair{"opened", &Finding::opened},
                                std::pair{"reopened", &Finding::reopened},
                                std::pair{"closed", &Finding::closed},
                                std::pair{"last_subject", &Finding::last_subject},
                                std::pair{"last_barrier", &Finding::last_barrier}};

template <class Enum>
std::string name_of(Enum value, std::span<const std::string_view> names) {
  return std::string(names[static_cast<std::size_t>(value)]);
}

template <class Enum>
Enum named_in(const Json& json, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, json.get<std::string>());
  require_sound(found != names.end());
  return static_cast<Enum>(found - names.begin());
}

std::size_t index_in(const Json& json, std::size_t size) {
  const auto index = json.get<std::size_t>();
  require_sound(index < size);
  return index;
}

Json stored_values(const std::vector<Kept>& values) {
  Bytes bytes;
  for (const Kept& kept : values) pack_value(kept.value(), bytes);
  return Json::binary(std::move(bytes));
}

std::vector<Kept> values_in(const Json& json) {
  std::vector<Kept> values;
  for (Unpacker in(json.get_binary()); !in.is_done();) values.push_back(in.value());
  return values;
}

std::optional<Origin> optional_origin(const Json& json, const char* name) {
  if (!json.contains(name)) return std::nullopt;
  return origin_in(json[name]);
}

Json stored_binding(const Binding& binding) {
  Json json;
  json["variable"] = binding.variable;
  json["position"] = binding.position;
  json["origin"] = stored(binding.origin);
  if (binding.time) json["time"] = *binding.time;
  json["values"] = stored_values(binding.values);
  return json;
}

Binding binding_in(const Json& json, const Plan& plan) {
  Binding binding{index_in(json.at("variable"), plan.variables.size()),
                  json.at("position").get<RowNumber>(), origin_in(json.at("origin"))};
  if (json.contains("time")) binding.time = json["time"].get<Ticks>();
  binding.values = values_in(json.at("values"));
  require_sound(binding.position == kNoRow
                    ? binding.values.size() == 1
                    : binding.values.size() <= plan.variables[binding.variable].fields.size());
  return binding;
}

}  // namespace

Json stored_text(std::string_view text) { return Json::binary(Bytes(text.begin(), text.end())); }

std::string text_in(const Json& json) {
  const Bytes& bytes = json.get_binary();
  return {bytes.begin(), bytes.end()};
}

Json stored(Origin origin) {
  Json json;
  json["row"] = origin.row;
  json["line"] = origin.line;
  return json;
}

Origin origin_in(const Json& json) {
  return {json.at("row").get<RowNumber>(), json.at("line").get<std::int64_t>()};
}

Json stored(const Witness& witness) {
  Json json = stored(Origin{witness.row, witness.line});
  json["position"] = witness.position;
  if (witness.has_time) json["time"] = witness.time;
  Bytes values;  // Each after the number of its field.
  for (std::size_t field = 0; field < witness.values.size(); ++field) {
    if (!witness.values[field]) continue;
    pack_number(static_cast<std::int64_t>(field), values);
    pack_value(witness.values[field]->value(), values);
  }
  json["values"] = Json::binary(std::move(values));
  return json;
}

Witness witness_in(const Json& json, const Plan& plan) {
  const Origin origin = origin_in(json);
  Witness witness{json.at("position").get<RowNumber>(), origin.row, origin.line,
                  json.value("time", Ticks{0}), json.contains("time")};
  for (Unpacker in(json.at("values").get_binary()); !in.is_done();) {
    const auto field = static_cast<std::size_t>(in.number());
    require_sound(field >= witness.values.size() && field < plan.schema.fields.size());
    witness.values.resize(field);
    witness.values.emplace_back(in.value());
  }
  return witness;
}

Json stored(const Derivation& derivation) {
  Json json;
  json["claim"] = derivation.claim;
  json["truth"] = name_of(derivation.truth, kTruths);
  json["from"] = derivation.segment.from;
  json["end"] = derivation.segment.end;
  if (derivation.segment.first) json["first"] = stored(*derivation.segment.first);
  if (derivation.segment.last) json["last"] = stored(*derivation.segment.last);
  for (std::size_t i = 0; i < kTruths.size(); ++i) {
    json["tried"][std::string(kTruths[i])] = derivation.tried.counts[i];
  }
  Json& cases = json["cases"] = Json::array();
  for (const Derivation::Case& one : derivation.cases) {
    Json& entry = cases.emplace_back();
    entry["truth"] = name_of(one.truth, kTruths);
    entry["bindings"] = entry["parts"] = Json::array();
    for (const Binding& binding : one.bindings)
      entry["bindings"].push_back(stored_binding(binding));
    for (const Derivation& part : one.parts) entry["parts"].push_back(stored(part));
  }
  return json;
}

Derivation derivation_in(const Json& json, const Plan& plan) {
  Derivation derivation{index_in(json.at("claim"), plan.claims.size()),
                        named_in<Truth>(json.at("truth"), kTruths),
                        {json.at("from").get<RowNumber>(), json.at("end").get<RowNumber>(),
                         optional_origin(json, "first"), optional_origin(json, "last")}};
  for (std::size_t i = 0; i < kTruths.size(); ++i) {
    json.at("tried").at(std::string(kTruths[i])).get_to(derivation.tried.counts[i]);
  }
  for (const Json& entry : json.at("cases")) {
    Derivation::Case& one = derivation.cases.emplace_back();
    one.truth = named_in<Truth>(entry.at("truth"), kTruths);
    for (const Json& each : entry.at("bindings")) one.bindings.push_back(binding_in(each, plan));
    for (const Json& each : entry.at("parts")) one.parts.push_back(derivation_in(each, plan));
  }
  return derivation;
}

Json stored(const Finding& finding) {
  Json json;
  json["at"] = stored(finding.at);
  json["cause"] = name_of(finding.cause, kCauses);
  json["key"] = stored_text(finding.key);
  json["lacks_value"] = finding.lacks_value;
  json["in_silence"] = finding.in_silence;
  json["count"] = finding.count;
  if (finding.last) json["last"] = stored(*finding.last);
  for (const auto& [name, row] : kOtherRows) {
    if (finding.*row) json[name] = stored(*(finding.*row));
  }
  json["readings"] = stored_values(finding.readings);
  json["own_readings"] =
      stored_values(std::vector<Kept>(finding.own_readings.begin(), finding.own_readings.end()));
  if (finding.derivation) json["derivation"] = stored(*finding.derivation);
  return json;
}

Finding finding_in(const Json& json, const Plan& plan) {
  Finding finding{witness_in(json.at("at"), plan),   named_in<Cause>(json.at("cause"), kCauses),
                  text_in(json.at("key")),           json.at("lacks_value").get<bool>(),
                  json.at("count").get<RowNumber>(), optional_origin(json, "last")};
  finding.in_silence = json.at("in_silence").get<bool>();
  for (const auto& [name, row] : kOtherRows) {
    if (json.contains(name)) finding.*row = witness_in(json[name], plan);
  }
  finding.readings = values_in(json.at("readings"));
  for (const Kept& kept : values_in(json.at("own_readings"))) {
    require_sound(kept.value().tag < Tag::Text);
    finding.own_readings.push_back(kept.value());
  }
  if (json.contains("derivation")) finding.derivation = derivation_in(json["derivation"], plan);
  return finding;
}

}  // namespace vigil::run

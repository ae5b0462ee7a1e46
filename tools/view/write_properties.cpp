#include <string_view>

#include "vigil/info/formula.h"
#include "vigil/view/write.h"

namespace vigil::view {
namespace {

/// `scratch` has the property's graph.
std::string temporal_logic_of(logic::Spec& scratch, logic::Property property) {
  if (property.claim) return "";
  constexpr std::string_view kHeading = "formula P: ";
  property.name = "P";
  property.per.reset();
  scratch.properties = {std::move(property)};
  std::vector<std::string> entries = info::formula_of(scratch, 0);
  const std::string& last = entries.back();
  std::string text;
  for (std::size_t i = 0; i + 1 < entries.size(); ++i) text += entries[i] + "\n";
  return text + last.substr(kHeading.size(), last.size() - kHeading.size() - 1);
}

std::string scope_words(const logic::Scope& scope) {
  using Kind = logic::Scope::Kind;
  const auto braced = [](const std::optional<logic::Condition>& condition) {
    return "{" + condition.value().text + "}";
  };
  switch (scope.kind) {
    case Kind::Before: return "Before " + braced(scope.closes);
    case Kind::After: return "After " + braced(scope.opens);
    case Kind::Between: return "Between " + braced(scope.opens) + " and " + braced(scope.closes);
    case Kind::AfterUntil: return "After " + braced(scope.opens) + " until " + braced(scope.closes);
    case Kind::Globally: break;
  }
  return "";
}

std::int64_t utf16_units_in(std::string_view text) {
  std::int64_t units = 0;
  for (const char byte : text) {
    if ((byte & 0xC0) != 0x80) units += (byte & 0xF8) == 0xF0 ? 2 : 1;
  }
  return units;
}

void write_threshold(JsonWriter& json, const Source& source, const Threshold& threshold) {
  json.open('{').key("value").number(threshold.value);
  if (!threshold.constant.empty()) json.key("constant").text(threshold.constant);
  if (threshold.digits) {
    json.key("span").open('{');
    json.key("from").integer(utf16_units_in(source[{0, threshold.digits->begin}]));
    json.key("to").integer(utf16_units_in(source[{0, threshold.digits->end}])).close('}');
  }
  json.close('}');
}

void write_predicate(JsonWriter& json, const Source& source, const Lane& lane) {
  const Predicate& predicate = lane.predicate;
  json.open('{').key("text").text(predicate.text).key("role").text(predicate.role);
  if (lane.signal) json.key("signal").integer(static_cast<std::int64_t>(*lane.signal));
  if (lane.against || predicate.threshold) json.key("op").text(predicate.op);
  if (lane.against) json.key("against").integer(static_cast<std::int64_t>(*lane.against));
  if (predicate.threshold) write_threshold(json.key("threshold"), source, *predicate.threshold);
  json.close('}');
}

}  // namespace

void write_properties(JsonWriter& json, const logic::Spec& spec, const Probes& probes) {
  logic::Spec scratch = spec;
  json.open('[');
  for (std::size_t i = 0; i < spec.properties.size(); ++i) {
    const logic::Property& property = spec.properties[i];
    json.open('{').key("name").text(property.name).key("text").text(property.text);
    json.key("formula").text(temporal_logic_of(scratch, property));
    if (property.claim) {
      json.key("marks").text("blame");
    } else if (property.probability) {
      const bool wants_few = property.probability->relation < ShareBound::Relation::AtLeast;
      json.key("marks").text(wants_few ? "ceiling" : "floor");
    }
    if (property.per) {
      json.key("per").list(property.per->parts,
                           [&](const logic::Condition& part) { json.text(part.text); });
    }
    if (probes.figures[i].inside) json.key("scope").text(scope_words(property.scope));
    json.key("predicates").list(probes.figures[i].lanes, [&](const Lane& lane) {
      write_predicate(json, spec.source, lane);
    });
    json.close('}');
  }
  json.close(']');
}

}  // namespace vigil::view

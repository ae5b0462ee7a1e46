#include "vigil/report/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "vigil/report/claim_words.h"
#include "vigil/report/explain.h"
#include "vigil/report/keys.h"
#include "vigil/report/places.h"
#include "vigil/report/quoting.h"
#include "vigil/report/report.h"
#include "vigil/report/shares.h"
#include "vigil/report/violation_json.h"
#include "vigil/report/violation_text.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil::report {
namespace {

using Json = nlohmann::ordered_json;
using ClockKind = trace::TimeBase::Kind;

/// JSON asks for an escape only below U+0020, but a terminal heeds other characters too.
std::string dumped(const Json& json, int indent) {
  const std::string text = json.dump(indent, ' ', false, Json::error_handler_t::replace);
  const auto is_plain = [](unsigned char byte) { return byte < 0x7f; };
  std::string safe;
  for (std::string_view rest = text;;) {
    const auto plain =
        static_cast<std::size_t>(std::ranges::find_if_not(rest, is_plain) - rest.begin());
    safe += rest.substr(0, plain);
    rest.remove_prefix(plain);
    if (rest.empty()) return safe;
    const std::size_t size = trace::first_code_point(rest).size;
    safe += rest[0] == '\x7f' ? "\\u007f" : trace::printable(rest.substr(0, size));
    rest.remove_prefix(size);
  }
}

/// An ordered object copies all its members, deeply, whenever it outgrows its room.
Json roomy_object(std::size_t members) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(members);
  return json;
}

Json unless_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json value_json(Value value) {
  if (value.is_missing()) return nullptr;
  if (value.is_bool()) return value.tag == Tag::True;
  if (value.tag == Tag::Int) return value.integer;
  if (value.tag == Tag::Text) return value.text();
  // JSON has no infinity, and null would read as missing.
  if (value.tag == Tag::Float)
    return std::isinf(value.real) ? Json(fmt::to_string(value.real)) : Json(value.real);
  Json items = value.tag == Tag::List ? Json::array() : Json::object();
  for (std::uint32_t i = 0; i < value.size; ++i) {
    if (value.tag == Tag::List) {
      items.push_back(value_json(value.items[i]));
    } else if (i % 2 == 1) {
      items[std::string(value.items[i - 1].text())] = value_json(value.items[i]);
    }
  }
  return items;
}

Json clock_json(const run::Plan& plan, const trace::TimeBase& clock) {
  if (!plan.schema.clock.needed) return nullptr;
  if (clock.kind == ClockKind::Rows) return {{"kind", "rows"}};
  return {{"kind", clock.kind == ClockKind::Dates ? "dates" : "numbers"},
          {"field", clock.field},
          {"unit", clock.unit ? Json(trace::symbol(*clock.unit)) : Json()}};
}

/// As text, because a JSON number would lose the low digits of epoch nanoseconds in most readers.
Json time_json(const run::TraceResult& trace, const run::Witness& row) {
  if (trace.clock.kind == ClockKind::Rows || !row.has_time) return nullptr;
  return trace::format_time(trace.clock, row.time);
}

Json key_json(const run::Property& property, std::string_view key) {
  Json parts;
  if (!property.per) return parts;
  const std::vector<std::string> texts = split_key(*property.per, key);
  for (std::size_t i = 0; i < texts.size(); ++i) parts[property.per->parts[i]] = texts[i];
  return parts;
}

/// `line`; in a merged trace `path`; and in a rotated file `rotations_ago`. Each has the prefix.
void add_line(Json& json, const run::TraceResult& trace, const std::string& prefix,
              std::optional<std::int64_t> line) {
  if (!trace.files.empty()) json[prefix + "path"] = line ? Json(trace.path_of(*line)) : Json();
  json[prefix + "line"] = line ? Json(trace::line_in_file(*line)) : Json();
  const std::int64_t ago = line ? rotations_since(trace, *line) : 0;
  if (ago > 0) json[prefix + "rotations_ago"] = ago;
}

void add_place(Json& json, const run::TraceResult& trace, const run::Witness& row) {
  json["row"] = row.row;
  add_line(json, trace, "", row.line);
  json["time"] = time_json(trace, row);
}

const char* truth_name(Truth truth) {
  constexpr std::array kNames{"false", "false_so_far", "unknown", "true_so_far", "true"};
  return kNames.at(static_cast<std::size_t>(truth));
}

Json origin_json(const run::TraceResult& trace, const std::optional<run::Origin>& origin) {
  Json json;
  if (!origin) return json;
  json["row"] = origin->row;
  add_line(json, trace, "", origin->line);
  return json;
}

Json binding_json(const ClaimWords& words, const run::Binding& binding) {
  const run::Variable& variable = words.plan.variables[binding.variable];
  Json json = roomy_object(7);
  json["name"] = unless_empty(variable.name);
  if (binding.position == kNoRow) {
    json["value"] = value_json(binding.values.front().value());
    return json;
  }
  json["event"] = variable.event;
  add_place(json, words.trace,
            {binding.position, binding.origin.row, binding.origin.line, binding.time.value_or(0),
             binding.time.has_value()});
  Json& values = json["values"] = Json::object();
  for (std::size_t i = 0; i < binding.values.size(); ++i) {
    values[words.plan.schema.fields[variable.fields[i]].name] =
        value_json(binding.values[i].value());
  }
  return json;
}

Json derivation_json(const ClaimWords& words, const run::Derivation& derivation,
                     const Limits& limits) {
  const run::Claim& claim = words.plan.claims[derivation.claim];
  Json json = roomy_object(8);
  json["claim"] = claim.text;
  json["name"] = unless_empty(claim.name);
  json["truth"] = truth_name(derivation.truth);
  const std::optional<run::Origin> last = words.last_of(derivation.segment, limits);
  json["first"] = origin_json(
      words.trace, words.is_empty(derivation.segment) ? std::nullopt : derivation.segment.first);
  json["last"] = origin_json(words.trace, last);
  json["range"] = words.range(derivation.segment, limits);
  json["tried"] = derivation.tried.total();
  Json& cases = json["cases"] = Json::array();
  for (const run::Derivation::Case& one : derivation.cases) {
    Json& entry = cases.emplace_back(roomy_object(2));
    Json& bindings = entry["bindings"] = Json::array();
    for (const run::Binding& binding : one.bindings)
      bindings.push_back(binding_json(words, binding));
    Json& parts = entry["parts"] = Json::array();
    for (const run::Derivation& part : one.parts) {
      parts.push_back(derivation_json(words, part, words.narrowed(limits, claim, one)));
    }
  }
  return json;
}

Json first_json(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                const Style& style) {
  Json json;
  const auto& first = trace.properties[property].first;
  if (!first) return json;
  add_place(json, trace, first->at);
  json["at_end"] = first->cause == Cause::End;
  if (first->in_silence) json["in_silence"] = true;
  Json& sentence = json["explanation"];
  if (!style.explains) return json;
  Explainer explainer(plan, trace, property);
  explainer.explain(*first);
  sentence = explainer.sentence();
  return json;
}

Json shown_json(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                const Style& style) {
  Json entries = Json::array();
  ViolationWriter writer(plan, trace, property, style);
  for (const run::Finding& finding : trace.properties[property].shown) {
    Page page;
    writer.write_object(finding, page);
    Json& entry = entries.emplace_back(Json::parse(page.text()));
    entry["count"] = finding.count;
    entry["last_row"] = finding.last ? Json(finding.last->row) : Json();
    add_line(entry, trace, "last_",
             finding.last ? std::optional(finding.last->line) : std::nullopt);
  }
  return entries;
}

Json probability_json(const ShareBound& bound, const run::PropertyResult& result) {
  constexpr std::array kRelations{"<", "<=", ">=", ">"};
  const std::optional<Share> share = share_of(result);
  return {{"relation", kRelations.at(static_cast<std::size_t>(bound.relation))},
          {"bound", as_fraction(bound)},
          {"held", share ? Json(result.obligations().held()) : Json()},
          {"decided", share ? Json(result.obligations().decided()) : Json()},
          {"share", share ? Json(share->value) : Json()},
          {"interval", share ? Json::array({share->low, share->high}) : Json()},
          {"bound_in_interval", share ? Json(share->may_be(bound)) : Json()}};
}

Json keys_json(const run::TraceResult& trace, const run::Property& property,
               const run::PropertyResult& result) {
  Json keys = Json::array();
  for (const run::KeyCount& count : result.keys) {
    keys.push_back({{"key", key_json(property, count.key)},
                    {"violations", count.violations},
                    {"first_row", count.first.row}});
    add_line(keys.back(), trace, "first_", count.first.line);
  }
  return keys;
}

Json property_json(const run::Plan& plan, const run::TraceResult& trace, std::size_t i,
                   const Style& style) {
  const run::Property& property = plan.properties[i];
  const run::PropertyResult& result = trace.properties[i];
  Json json{{"name", property.name},
            {"verdict", verdict_name(result)},
            {"violations", result.violations},
            {"violations_at_end", result.at_end},
            {"pending", result.pending},
            {"warm_up", result.excused},
            {"triggers", trace.stopped_at ? Json() : Json(result.triggers)},
            {"vacuous", result.is_vacuous()}};
  if (result.is_vacuous()) json["why_vacuous"] = explain_vacuity(plan, trace, i);
  if (const char* word = failed_on(result, style.fail_on)) json["failed_on"] = word;
  if (property.probability) json["probability"] = probability_json(*property.probability, result);
  json["first_violation"] = first_json(plan, trace, i, style);
  json["explanations"] = shown_json(plan, trace, i, style);
  if (style.by_key && property.per) {
    json["keys"] = keys_json(trace, property, result);
    if (const std::int64_t rest = not_counted_by_key(result); rest > 0) json["not_in_keys"] = rest;
  }
  if (result.derivation) {
    json["derivation"] =
        derivation_json({plan, trace, property.root.value()}, *result.derivation, {});
  }
  return json;
}

Json trace_json(const run::Plan& plan, const run::TraceResult& trace, const Style& style) {
  Json json{{"path", trace.path},
            {"rows", trace.rows},
            {"skipped_rows", trace.omissions.bad_rows},
            {"unmatched_lines", trace.omissions.unmatched_lines},
            {"unchosen_rows", trace.omissions.unchosen_rows},
            {"clock", clock_json(plan, trace.clock)},
            {"partial", trace.is_partial()},
            {"error", trace.error ? Json(*trace.error) : Json()}};
  if (!trace.files.empty()) json["files"] = trace.files;
  if (trace.stopped_at) add_line(json, trace, "stopped_at_", trace.stopped_at);
  Json& properties = json["properties"] = Json::array();
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    properties.push_back(property_json(plan, trace, i, style));
  }
  return json;
}

Json summary_json(const run::Plan& plan, const Overview& overview) {
  Json properties = Json::array();
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    Json& json = properties.emplace_back(Json{{"name", plan.properties[i].name}});
    for (const Overview::Standing standing : Overview::kStandings) {
      json[report::name_of(standing)] = overview.paths(i, standing);
    }
  }
  return properties;
}

Json report_json(const run::Plan& plan, std::span<const Timed> results, const Overview& overview,
                 const Style& style) {
  Json traces = Json::array();
  for (const Timed& timed : results) traces.push_back(trace_json(plan, timed.result, style));
  Json report = roomy_object(3);
  report["version"] = 1;
  report["traces"] = std::move(traces);
  if (overview.traces() > 1) report["summary"] = summary_json(plan, overview);
  return report;
}

}  // namespace

std::string as_json(const run::Plan& plan, std::span<const Timed> results, const Overview& overview,
                    const Style& style) {
  return dumped(report_json(plan, results, overview, style), 2) + "\n";
}

std::string as_json_line(const run::Plan& plan, std::span<const Timed> results,
                         const Overview& overview, const Style& style) {
  return dumped(report_json(plan, results, overview, style), -1) + "\n";
}

std::string json_string(std::string_view text) { return dumped(Json(text), -1); }

std::string json_of(Value value) { return dumped(value_json(value), -1); }

std::string json_of_property(const run::Plan& plan, const run::TraceResult& trace,
                             std::size_t property, const Style& style) {
  return dumped(property_json(plan, trace, property, style), -1);
}

std::string json_of_derivation(const run::Plan& plan, const run::TraceResult& trace,
                               const run::Property& property, const run::Finding& finding) {
  const ClaimWords words{plan, trace, property.root.value(), finding.cause};
  return dumped(derivation_json(words, finding.derivation.value(), {}), -1);
}

}  // namespace vigil::report

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "vigil/info/info.h"
#include "vigil/logic/readings.h"
#include "vigil/refine/refine.h"
#include "vigil/studio/routes/places.h"
#include "vigil/studio/routes/routes.h"
#include "vigil/studio/spec/compile.h"
#include "vigil/trace/printable.h"

namespace vigil::studio {
namespace {

/// Suits the specification to the command's flags.
check::Result checked_for(const Desk& desk, const Source& source) {
  check::Result result = check_without_code(source, desk.options.checking);
  const trace::ReadOptions& reading = desk.options.reading;
  if (!result.spec || !(reading.sort || reading.reorder)) return result;
  logic::Spec& spec = *result.spec;
  spec.clock.needed = true;
  if (spec.where && logic::reads_other_rows(spec, spec.where->node)) {
    result.diagnostics.push_back(
        {.message = "--where chooses rows before they are sorted, so it cannot look at earlier "
                    "rows or use a field with hold",
         .help = "put the condition into the properties"});
    result.spec.reset();
  }
  return result;
}

Json json_of_properties(check::Result& result, const logic::Spec& spec, const Places& places) {
  Json properties = Json::array();
  for (const info::Description& description : info::describe(spec)) {
    Json& property = properties.emplace_back(places.of(spec.properties[properties.size()].span));
    property.update({{"name", description.name},
                     {"formula", description.formula},
                     {"meaning", description.meaning}});
    for (const info::Warning& warning : description.warnings) {
      const auto repeats = [&](const Diagnostic& said) {
        return said.message == warning.diagnostic.message &&
               said.span.value_or(Span{}).begin == warning.diagnostic.span.value_or(Span{}).begin;
      };
      if (std::ranges::none_of(result.diagnostics, repeats)) {
        result.diagnostics.push_back(warning.diagnostic);
      }
    }
  }
  return properties;
}

Json json_of_parameter(const refine::Parameter& parameter, const logic::Spec& spec,
                       const Places& places) {
  Json json = places.of(parameter.span);
  json.update({{"id", parameter.id},
               {"role", name_of(parameter.role)},
               {"digits", parameter.value},
               {"value", std::strtod(parameter.value.c_str(), nullptr)},
               {"unit", parameter.unit},
               {"context", parameter.context},
               {"echoes", Json::array()},
               {"isConst", parameter.is_const},
               {"isSet", parameter.is_set},
               {"properties", Json::array()}});
  for (const Span echo : parameter.echoes) json["echoes"].push_back(places.of(echo));
  for (const std::size_t i : parameter.properties) {
    json["properties"].push_back(spec.properties[i].name);
  }
  return json;
}

}  // namespace

Reply answer_tokens(Desk& desk, const Request& request) {
  const Source source = desk.source_of(Form(request).text("text"));
  return {.body = dumped(Places(source).tokens())};
}

Reply answer_check(Desk& desk, const Request& request) {
  const Form form(request);
  const Source source = desk.source_of(form.text("text"));

  check::Result result = checked_for(desk, source);
  const Places places(source);
  Json reply = {{"tokens", places.tokens()},
                {"properties", Json::array()},
                {"parameters", Json::array()},
                {"diagnostics", Json::array()}};
  std::string page = "null";
  if (result.spec) {
    const logic::Spec& spec = *result.spec;
    reply["properties"] = json_of_properties(result, spec, places);
    for (const refine::Parameter& each : refine::parameters_of(source, desk.options.checking)) {
      if (places.has(each.span)) reply["parameters"].push_back(json_of_parameter(each, spec, places));
    }
    drop_if_abandoned(request);
  }
  for (const Diagnostic& each : result.diagnostics) reply["diagnostics"].push_back(places.of(each));
  return {.body = "{\"page\":" + page + "," +
                  dumped(reply).substr(1)};
}

}  // namespace vigil::studio

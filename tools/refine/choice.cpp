// Which parameters a request is about, and the errors for those that it cannot be.
#include <fmt/core.h>

#include <algorithm>

#include "vigil/refine/refine.h"
#include "vigil/refine/written.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::refine {
namespace {

using trace::excerpt;

std::size_t index_of_property(const logic::Spec& spec, const std::string& name) {
  std::vector<std::string> names;
  for (const logic::Property& property : spec.properties) {
    if (property.name == name) return names.size();
    names.push_back(property.name);
  }
  const std::optional<std::string> nearest = trace::nearest_name(name, names);
  throw BadRequest(fmt::format("no property is called {}\n  help: {}", excerpt(name),
                               nearest ? "did you mean " + excerpt(*nearest) + "?"
                                       : "the properties are " + trace::listing(names)));
}

std::string offer_of(const std::vector<Parameter>& parameters) {
  if (parameters.empty()) return "there is no number to refine; leave out --param for suggestions";
  std::vector<std::string> ids;
  ids.reserve(parameters.size());
  for (const Parameter& parameter : parameters) ids.push_back(parameter.id);
  return (ids.size() == 1 ? "the one parameter is " : "the parameters are ") + trace::listing(ids);
}

/// Those that `id` names, apart from its spelling; or the literals of the let, the property or the
/// digits that it names.
std::vector<Parameter> alike(const std::string& id, std::vector<Parameter> parameters) {
  const std::string folded = trace::fold_name(id);
  std::erase_if(parameters, [&](const Parameter& parameter) {
    const std::string known = trace::fold_name(parameter.id);
    return known != folded && !known.starts_with(folded + ":") && !known.ends_with(":" + folded) &&
           known.find(":" + folded + "#") == std::string::npos;
  });
  return parameters;
}

[[noreturn]] void refuse_unknown(const std::string& id, const Written& written,
                                 const std::vector<Parameter>& all) {
  for (const logic::Constant& constant : written.spec.constants) {
    if (trace::fold_name(constant.name) != trace::fold_name(id)) continue;
    const auto* literal = std::get_if<logic::Literal>(&constant.value);
    const char* fault = "no property uses it";
    if (literal != nullptr && std::holds_alternative<std::string>(*literal)) fault = "it is text";
    if (literal != nullptr && std::holds_alternative<bool>(*literal)) fault = "it is true or false";
    throw BadRequest(fmt::format("the const {} cannot be refined, as {}\n  help: {}", excerpt(id),
                                 fault, offer_of(all)));
  }
  std::vector<std::string> ids;
  for (const Parameter& parameter : alike(id, all)) ids.push_back(parameter.id);
  std::string help = "did you mean one of " + trace::listing(ids) + "?";
  if (ids.empty()) {
    for (const Parameter& parameter : all) ids.push_back(parameter.id);
    const std::optional<std::string> nearest = trace::nearest_name(id, ids);
    help = nearest ? "did you mean " + excerpt(*nearest) + "?" : offer_of(all);
  } else if (ids.size() == 1) {
    help = "did you mean " + excerpt(ids[0]) + "?";
  }
  throw BadRequest(fmt::format("no parameter is called {}\n  help: {}", excerpt(id), help));
}

const Parameter& parameter_called(const std::string& id, const Written& written,
                                  const std::vector<Parameter>& all) {
  const auto exact = std::ranges::find(all, id, &Parameter::id);
  if (exact != all.end()) return *exact;
  // A const's name matches as it does in the specification.
  const auto is_alike = [&](const std::string& name) {
    return trace::fold_name(name) == trace::fold_name(id);
  };
  const auto loose = std::ranges::find_if(all, is_alike, &Parameter::id);
  if (loose == all.end() ||
      std::ranges::count_if(written.spec.constants, is_alike, &logic::Constant::name) != 1) {
    refuse_unknown(id, written, all);
  }
  return *loose;
}

}  // namespace

std::vector<Parameter> chosen_parameters(const Request& request) {
  const Written written = written_for(request);
  const std::vector<Parameter> all = parameters_of(request.source, request.options);
  std::vector<Parameter> chosen;
  if (request.parameters.empty()) chosen = all;
  for (const std::string& id : request.parameters) {
    const Parameter& parameter = parameter_called(id, written, all);
    if (parameter.chooses_rows) {
      throw BadRequest(excerpt(id) + " cannot be refined, as --where chooses the rows by it");
    }
    if (std::ranges::count(chosen, parameter.id, &Parameter::id) == 0) chosen.push_back(parameter);
  }
  std::erase_if(chosen, [](const Parameter& parameter) { return parameter.chooses_rows; });
  if (!request.property) return chosen;

  const std::size_t only = index_of_property(written.spec, *request.property);
  for (Parameter& parameter : chosen) {
    std::erase_if(parameter.properties, [&](std::size_t other) { return other != only; });
    if (parameter.properties.empty() && !request.parameters.empty()) {
      throw BadRequest(
          fmt::format("{} does not use {}", excerpt(*request.property), excerpt(parameter.id)));
    }
  }
  std::erase_if(chosen, [](const Parameter& parameter) { return parameter.properties.empty(); });
  return chosen;
}

}  // namespace vigil::refine

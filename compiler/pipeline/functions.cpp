#include "vigil/pipeline/functions.h"

#include <algorithm>
#include <utility>

#include "vigil/monitor/extern_call.h"

namespace vigil::pipeline {
namespace {

bool fits_c_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

}  // namespace

void supply(logic::Function& function, Native native) {
  function.code = [name = function.name, parameters = function.parameters,
                   type = function.result_type,
                   native = std::move(native)](const Value* given, Value& result, Answer& answer) {
    return catching(name, answer, [&] {
      std::vector<Value> arguments(given, given + parameters.size());
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!convert_argument(parameters[i].type, arguments[i])) return true;
      }
      return accept_result(name, type, native(arguments).value(), result, answer);
    });
  };
}

std::optional<std::string> c_name_of(const logic::Function& function) {
  if (!std::ranges::all_of(function.name, fits_c_name)) return std::nullopt;
  // The prefix keeps a specification from naming a function that was not written for it.
  return "extern_" + function.name;
}

PythonParts python_in(const logic::Spec& spec) {
  PythonParts parts;
  for (const logic::Import& statement : spec.imports) {
    parts.script.imports.push_back(statement.text);
    parts.spans.push_back(statement.span);
  }
  for (std::size_t i = 0; i < spec.functions.size(); ++i) {
    const logic::Function& function = spec.functions[i];
    if (!function.name.empty()) continue;
    python::Expression expression{function.python, {}, function.result_type};
    for (const auto& parameter : function.parameters)
      expression.parameters.push_back(parameter.name);
    parts.script.expressions.push_back(std::move(expression));
    parts.spans.push_back(function.span);
    parts.functions.push_back(i);
  }
  return parts;
}

}  // namespace vigil::pipeline

#include "vigil/check/externs.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using logic::Function;
using logic::Kind;

struct ExternType {
  std::string_view name;
  Kind kind;
  ValueType type;
};

constexpr ExternType kExternTypes[] = {
    {"bool", Kind::Bool, ValueType::Bool},     {"int", Kind::Number, ValueType::Int},
    {"float", Kind::Number, ValueType::Float}, {"number", Kind::Number, ValueType::Number},
    {"string", Kind::Text, ValueType::Text},   {"list", Kind::List, ValueType::List},
    {"any", Kind::Any, ValueType::Any},
};

const ExternType& extern_type_named(const syntax::Word& name) {
  std::vector<std::string> names;
  for (const ExternType& type : kExternTypes) {
    if (type.name == name.text) return type;
    names.emplace_back(type.name);
  }
  const std::optional<std::string> nearest = trace::nearest_name(name.text, names);
  fail(name.span, fmt::format("unknown type '{}'", name.text),
       nearest ? fmt::format("did you mean '{}'?", *nearest)
               : "the types of an extern are bool, int, float, number, string, list and any");
}

Function function_of(const syntax::External& declared) {
  const auto& [name, span] = declared.name;
  if (is_builtin(name)) {
    fail(span, fmt::format("'{}' is a function already", name), "give the extern another name");
  }
  Function function{.name = name, .span = span};
  for (const syntax::External::Parameter& parameter : declared.parameters) {
    const std::string own = parameter.name ? parameter.name->text : "";
    if (!own.empty() &&
        std::ranges::count(function.parameters, own, &Function::Parameter::name) > 0) {
      fail(parameter.name->span, fmt::format("two parameters are named '{}'", own));
    }
    const ExternType& type = extern_type_named(parameter.type);
    function.parameters.push_back({own, type.kind, type.type});
  }
  const ExternType& result = extern_type_named(declared.result);
  function.result = result.kind;
  function.result_type = result.type;
  return function;
}

}  // namespace

std::vector<Function> read_externs(const syntax::File& file, std::vector<Diagnostic>& diagnostics) {
  std::vector<Function> functions;
  for (const syntax::External& declared : file.externals) {
    attempt(diagnostics, [&] {
      const auto first = std::ranges::find(functions, declared.name.text, &Function::name);
      if (first != functions.end()) {
        fail(declared.name.span, fmt::format("'{}' is declared twice", first->name), "",
             {{first->span, "it is first declared here"}});
      }
      functions.push_back(function_of(declared));
    });
  }
  return functions;
}

Diagnostic python_is_off(Span span) {
  return error_at(
      span, "this is Python, which runs only with --allow-python",
      "give that flag if you trust the specification: its code can do all that you can");
}

}  // namespace vigil::check

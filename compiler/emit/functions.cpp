#include "vigil/emit/functions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>

#include "vigil/emit/text.h"
#include "vigil/pipeline/functions.h"

namespace vigil::emit {
namespace {

struct Spelling {
  const char* enumerator;
  const char* parameter;
  const char* result;
  const char* in_c;  ///< Null for the C interface's own type of value.
};

const Spelling& spelling_of(ValueType type) {
  static constexpr std::array<Spelling, 7> kSpellings{{
      {"Any", "vigil::Value", "vigil::Value", nullptr},
      {"Bool", "bool", "bool", "bool"},
      {"Int", "std::int64_t", "std::int64_t", "int64_t"},
      {"Float", "double", "double", "double"},
      {"Number", "vigil::Number", "vigil::Number", nullptr},
      {"Text", "std::string_view", "std::optional<std::string>", "const char*"},
      {"List", "vigil::List", "vigil::List", nullptr},
  }};
  return kSpellings.at(static_cast<std::size_t>(type));
}

std::string identifier(const std::string& word) {
  return is_free_identifier(word) ? word : snake_case(word);
}

/// The body that hands what the C function gives to the monitor.
std::string adapter_body(ValueType type, const std::string& call, const std::string& prefix) {
  if (type == ValueType::Text) {
    return fmt::format(
        "  const char* result = {};\n  if (result == nullptr) return std::nullopt;\n"
        "  return result;\n",
        call);
  }
  if (spelling_of(type).in_c != nullptr) return fmt::format("  return {};\n", call);
  return fmt::format("  {} result;\n  ::{}_c_copy(result, {});\n  return result;\n",
                     spelling_of(type).result, prefix, call);
}

Extern extern_of(const logic::Function& function, const std::string& name, const Options& options) {
  const std::string c_value = options.name + "_value";
  const Spelling& result = spelling_of(function.result_type);
  bool has_values = result.in_c == nullptr;
  Names taken{"result", c_value};
  std::vector<std::string> parameters;
  std::vector<std::string> c_parameters;
  std::vector<std::string> arguments;
  for (const logic::Function::Parameter& parameter : function.parameters) {
    const Spelling& type = spelling_of(parameter.type);
    const std::string word = taken.claim(snake_case(parameter.name));
    parameters.push_back(fmt::format("{} {}", type.parameter, word));
    c_parameters.push_back(fmt::format("{} {}", type.in_c != nullptr ? type.in_c : c_value, word));
    if (parameter.type == ValueType::Text) {
      c_parameters.push_back("size_t " + taken.claim(snake_case(word + " size")));
      arguments.push_back(fmt::format("{0}.data(), {0}.size()", word));
    } else if (type.in_c == nullptr) {
      has_values = true;
      arguments.push_back(fmt::format("::{}_c_form({})", options.name, word));
    } else {
      arguments.push_back(word);
    }
  }
  if (c_parameters.empty()) c_parameters.emplace_back("void");

  const std::string c_name = pipeline::c_name_of(function).value_or("");
  const std::string head = fmt::format("{}({})", name, fmt::join(parameters, ", "));
  const std::string call = fmt::format("::{}({})", c_name, fmt::join(arguments, ", "));
  return {fmt::format("{} {};", result.result, head),
          fmt::format("{} {}({});", result.in_c != nullptr ? result.in_c : c_value, c_name,
                      fmt::join(c_parameters, ", ")),
          fmt::format("{} {}::{} {{\n{}}}", result.result, options.space, head,
                      adapter_body(function.result_type, call, options.name)),
          has_values};
}

std::string text_literal(const std::string& text) {
  return fmt::format("std::string({})", string_literal(text));
}

}  // namespace

void check_functions(const logic::Spec& spec, const Options& options,
                     std::vector<Diagnostic>& diagnostics) {
  for (const logic::Function& function : spec.functions) {
    if (function.name.empty() && !options.main) {
      diagnostics.push_back({Diagnostic::Severity::Error, function.span,
                             "only the program of --main can run Python",
                             "declare a function that the host supplies, as in "
                             "'extern is_safe(x: float): bool;', and call that"});
      return;
    }
    if (options.c_api && !pipeline::c_name_of(function)) {
      diagnostics.push_back({Diagnostic::Severity::Error, function.span,
                             fmt::format("'{}' cannot be a name in C", function.name),
                             "use ASCII letters, digits and underscores"});
    }
  }
}

bool needs_heap(const logic::Function& function) {
  const ValueType type = function.result_type;
  return function.name.empty() || type == ValueType::Any || type == ValueType::Text ||
         type == ValueType::List;
}

std::vector<Extern> externs_of(const Design& design, Interface& names) {
  const std::string& space = design.options.space;
  Names taken{"Clock",     "Monitor",  "Property",       "Row",
              "Violation", "automata", "kPropertyCount", "name_of"};
  for (const auto& [field, choices] : names.enums) taken.claim(choices.type);

  std::vector<Extern> externs;
  std::size_t expressions = 0;
  for (const logic::Function& function : design.program.functions) {
    if (function.name.empty()) {
      names.calls.push_back(
          fmt::format("vigil::call_code(::{}::automata::python[{}], ", space, expressions++));
      continue;
    }
    const std::string name = taken.claim(identifier(function.name));
    names.calls.push_back(fmt::format("vigil::call_extern({}, &::{}::{}, ",
                                      string_literal(function.name), space, name));
    externs.push_back(extern_of(function, name, design.options));
  }
  return externs;
}

std::string python_setup(const logic::Spec& spec) {
  const pipeline::PythonParts parts = pipeline::python_in(spec);
  std::vector<std::string> lines;
  lines.reserve(2 * parts.spans.size());
  for (const std::string& statement : parts.script.imports) {
    lines.push_back(fmt::format("  python.script.imports.push_back({});", text_literal(statement)));
  }
  for (const python::Expression& expression : parts.script.expressions) {
    std::vector<std::string> uses;
    uses.reserve(expression.parameters.size());
    for (const std::string& use : expression.parameters) uses.push_back(text_literal(use));
    lines.push_back(fmt::format(
        "  python.script.expressions.push_back(\n      {{{}, {{{}}}, vigil::ValueType::{}}});",
        text_literal(expression.text), fmt::join(uses, ", "),
        spelling_of(expression.result).enumerator));
  }
  const std::string file = std::filesystem::path(spec.source.name).filename().string();
  for (const Span span : parts.spans) {
    const Position place = position_of(spec.source, span.begin);
    lines.push_back(
        fmt::format("  python.places.emplace_back({});",
                    string_literal(fmt::format("{}:{}:{}", file, place.line, place.column))));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace vigil::emit

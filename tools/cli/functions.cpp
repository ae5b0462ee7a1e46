#include "functions.h"

#include <filesystem>
#include <utility>

#include "extern_library.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

void complain(const logic::Spec& spec, std::optional<Span> span, const std::string& message,
              const std::string& help) {
  program::say(render({Diagnostic::Severity::Error, span, trace::printable(message), help},
                      spec.source, program::takes_colour(stderr)));
}

bool supply_externs(logic::Spec& spec, const std::vector<std::string>& paths) {
  const std::vector<ExternLibrary> libraries(paths.begin(), paths.end());
  bool is_whole = true;
  for (logic::Function& function : spec.functions) {
    if (function.name.empty()) continue;
    for (auto library = libraries.begin(); library != libraries.end() && !function.code;
         ++library) {
      if (auto native = library->find(function)) pipeline::supply(function, std::move(*native));
    }
    if (function.code) continue;
    is_whole = false;
    const std::optional<std::string> name = pipeline::c_name_of(function);
    complain(spec, function.span, "nothing supplies the function '" + function.name + "'",
             name ? "define " + *name + " in C, and name its library with --extern LIBRARY.so"
                  : "--extern needs a name of ASCII letters, digits and underscores");
  }
  return is_whole;
}

}  // namespace

bool supply_python(logic::Spec& spec, const SpecFlags& flags) {
  const pipeline::PythonParts parts = pipeline::python_in(spec);
  if (parts.script.empty() || !flags.allow_python) return true;
  const std::string folder =
      flags.text ? "" : std::filesystem::absolute(flags.path).parent_path().string();
  try {
    std::vector<Callable> code = python::load(parts.script, folder);
    for (std::size_t i = 0; i < code.size(); ++i) {
      spec.functions[parts.functions[i]].code = std::move(code[i]);
    }
    return true;
  } catch (const python::Error& error) {
    complain(spec, error.part ? std::optional(parts.spans[*error.part]) : std::nullopt,
             error.what(), error.help);
    return false;
  }
}

bool supply_functions(logic::Spec& spec, const SpecFlags& flags,
                      const std::vector<std::string>& libraries) {
  return supply_externs(spec, libraries) && supply_python(spec, flags);
}

}  // namespace vigil::cli

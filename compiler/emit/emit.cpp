#include "vigil/emit/emit.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "vigil/emit/common.h"
#include "vigil/emit/files.h"
#include "vigil/emit/functions.h"
#include "vigil/emit/interface.h"
#include "vigil/emit/text.h"
#include "vigil/passes/catalogue.h"
#include "vigil/step/defer.h"
#include "vigil/step/lower.h"
#include "vigil/step/walk.h"

namespace vigil::emit {
namespace {

bool is_namespace(std::string_view name) {
  const std::size_t gap = name.find("::");
  if (gap == std::string_view::npos) return is_free_identifier(name);
  return is_free_identifier(name.substr(0, gap)) && is_namespace(name.substr(gap + 2));
}

/// A namespace may not have the name of a function that a standard header declares.
bool is_c_function(const std::string& name) {
  constexpr std::string_view kLikely =
      " abort abs access alarm clock close connect cos exit exp floor free gamma index link listen "
      "log"
      " main pause pipe pow printf rand random read remainder remove rename round select send "
      "signal"
      " sin sleep socket sqrt stat sync system tan time wait write ";
  return kLikely.find(" " + name + " ") != std::string_view::npos;
}

/// A header of such a name would hide the system's.
bool is_system_header(const std::string& name) {
  constexpr std::string_view kHeaders =
      " alloca assert ctype dirent endian fcntl features fenv inttypes libintl limits locale malloc"
      " math memory newlib poll pthread sched semaphore setjmp signal stdarg stdatomic stdbool "
      "stddef"
      " stdint stdio stdlib string strings syslog termios threads time unistd wchar wctype ";
  return kHeaders.find(" " + name + " ") != std::string_view::npos;
}

/// A row has one time, from which the clock's field is set. That takes a number, in the same unit.
void check_clock_field(const Design& design, std::vector<Diagnostic>& diagnostics) {
  const logic::Spec& spec = design.module.spec;
  const std::optional<std::size_t> id = clock_field(spec);
  if (!id || sets_clock_field(design)) return;
  diagnostics.push_back(
      {design.options.main ? Diagnostic::Severity::Warning : Diagnostic::Severity::Error,
       spec.fields[*id].span, "a condition reads the clock, but a row's time cannot stand for it",
       "declare the clock's unit, use it as a number, and leave out --tick"});
}

Options with_names(Options options, const Source& source, std::vector<Diagnostic>& diagnostics) {
  const auto refuse = [&](const char* flag, const std::string& name) {
    diagnostics.push_back(
        {Diagnostic::Severity::Error, std::nullopt,
         fmt::format("{} {}: this cannot be a name in C++", flag, name),
         "use letters, digits and single underscores, and no keyword or standard header"});
  };
  if (options.name.empty()) {
    options.name = snake_case(std::filesystem::path(source.name).stem().string());
    if (source.name == "-e") options.name = "spec";
    if (!is_free_identifier(options.name) || is_c_function(options.name) ||
        is_system_header(options.name)) {
      options.name = snake_case("spec " + options.name);
    }
  } else if (!is_free_identifier(options.name) || is_system_header(options.name)) {
    refuse("--name", options.name);
  }
  if (!options.space.empty() && !is_namespace(options.space)) refuse("--namespace", options.space);
  if (options.space.empty()) options.space = options.name;
  return options;
}

void find_rooms(Design& design, std::vector<Diagnostic>& diagnostics) {
  const logic::Spec& spec = design.module.spec;
  const step::Program& program = design.program;
  const std::vector<const step::Unit*> units = step::all_units(program);
  for (std::size_t i = 0; i < program.units.size() + program.groups.size(); ++i) {
    design.rooms[i] = room_for(spec, *units[i], design.timing, design.options, diagnostics);
  }
  if (program.common) design.rooms.back() = room_for_common(design, diagnostics);
  for (std::size_t i = 0; i < program.groups.size(); ++i) {
    design.key_rooms[i] = room_for(spec, program, program.groups[i], design.options, diagnostics);
  }
}

passes::Pipeline passes_of(const Options& options) {
  passes::Pipeline pipeline =
      options.passes.value_or(passes::Pipeline{passes::at_level(options.optimisation)});
  pipeline.context.target = passes::Target::Rows;
  return pipeline;
}

Result emit_optimised(automata::Module module, const Options& options) {
  Result result;
  const auto has_error = [&] {
    return std::ranges::count(result.diagnostics, Diagnostic::Severity::Error,
                              &Diagnostic::severity) > 0;
  };
  check_functions(module.spec, options, result.diagnostics);
  Design design{with_names(options, module.spec.source, result.diagnostics)};
  design.module = std::move(module);
  design.program = step::lower(design.module);
  for (step::Unit& unit : design.program.units) step::defer_conditions(unit.step);
  design.marks = add_marks(design.program, options.no_heap);
  design.timing = timing_of(design.module.spec, options, result.diagnostics);
  check_clock_field(design, result.diagnostics);
  if (has_error()) return result;

  design.rooms.resize(step::all_units(design.program).size());
  design.key_rooms.resize(design.program.groups.size());
  if (options.no_heap) find_rooms(design, result.diagnostics);
  if (!has_error()) result.files = files_of(design);
  return result;
}

}  // namespace

Result emit(logic::Spec spec, const Options& options) {
  using automata::Detail;
  const Detail detail = options.detail.value_or(options.no_heap ? Detail::First : Detail::Count);
  const automata::Options wanted{detail, options.main, options.main, options.explains_all};
  return emit_optimised(passes::optimise(std::move(spec), wanted, passes_of(options)), options);
}

Result emit(automata::Module module, const Options& options) {
  passes::run(passes_of(options), module);
  return emit_optimised(std::move(module), options);
}

}  // namespace vigil::emit

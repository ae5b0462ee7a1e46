// The command line: every command's flags. What the commands do is in their own files.
#include <CLI/CLI.hpp>

#include <new>
#include <string>
#include <utility>
#include <vector>

#include "check_command.h"
#include "emit_command.h"
#include "info_command.h"
#include "inspect_command.h"
#include "vigil/program/flags.h"
#include "vigil/program/terminal.h"

namespace vigil::cli {
namespace {

using program::add_choice;
using program::UsageError;

void add_spec_flags(CLI::App& command, SpecFlags& flags) {
  command.add_option("-e", flags.text, "A sentence, formula or ParTraP property, in place of SPEC");
  command.add_option("--set", flags.settings, "Override a const, or give a free name a value")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("--time", flags.time, "The clock")->type_name("FIELD|rows");
  command.add_option("--time-unit", flags.time_unit, "The unit of the clock's numbers")
      ->type_name("ns|us|ms|s|min|h|d");
  command.add_option("--event", flags.event, "The field that names a row's event")
      ->type_name("FIELD");
}

void add_python_flag(CLI::App& command, SpecFlags& flags) {
  command.add_flag("--allow-python", flags.allow_python, "Let the specification run Python");
}

template <class Target>
void add_detail(CLI::App& command, Target& detail, const std::string& help) {
  using automata::Detail;
  add_choice(command, "--detail", detail,
             {{"first", Detail::First}, {"count", Detail::Count}, {"each", Detail::Each}}, help);
}

void add_level(CLI::App& command, int& level) {
  add_choice(command, "-O", level, {{"0", 0}, {"1", 1}, {"2", 2}},
             "How much to optimise (default 2)");
}

CLI::App* add_check(CLI::App& app, CheckFlags& flags) {
  CLI::App& command = *app.add_subcommand("check", "Check traces against a specification");
  command
      .add_option("files", flags.request.traces,
                  "The specification, then the traces: files, folders, or -")
      ->type_name("SPEC TRACE");
  add_spec_flags(command, flags.spec);
  add_python_flag(command, flags.spec);
  program::add_report_flags(command, flags.request, flags.output);
  program::add_dialect_flags(command, flags.request.reading);
  CLI::App& rows = program::add_row_flags(command, flags.request);
  rows.add_option("--where", flags.spec.where, "Leave out the rows on which this does not hold")
      ->type_name("CONDITION");
  const auto warm_up = [&](const std::string& word) {
    flags.compile.warm_up = program::duration_in(word, "--warm-up");
  };
  rows.add_option_function<std::string>("--warm-up", warm_up,
                                        "Leave pending what fails this early for want of a past")
      ->type_name("DURATION");
  command.add_option("--extern", flags.extern_libraries, "A library of the extern functions")
      ->type_name("LIBRARY.so")
      ->allow_extra_args(false);
  add_choice(command, "--engine", flags.compile.engine,
             {{"jit", pipeline::EngineKind::Jit}, {"reference", pipeline::EngineKind::Reference}},
             "Compiled code, or the slow evaluator that it is tested against");
  add_level(command, flags.compile.optimisation);
  return &command;
}

CLI::App* add_emit(CLI::App& app, EmitFlags& flags) {
  emit::Options& options = flags.options;
  CLI::App& command = *app.add_subcommand("emit", "Write a specification's monitor as C++");
  command.add_option("SPEC", flags.spec.path, "The specification");
  add_spec_flags(command, flags.spec);
  add_python_flag(command, flags.spec);
  command.add_option("-o,--output", flags.output, "The folder to write to")->type_name("DIR");
  command.add_option("--name", options.name, "Of the files and C functions (default: SPEC's)");
  command.add_option("--namespace", options.space, "The C++ namespace (default: the name)");
  CLI::Option* no_heap = command.add_flag("--static", options.no_heap, "Use no heap");
  command.add_option("--capacity", options.capacity, "The most entries of any queue")
      ->type_name("N")
      ->check(CLI::Range(1, 100'000'000).description(""))
      ->needs(no_heap);
  command.add_option("--max-keys", options.max_keys, "The most keys that are live at once")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000).description(""))
      ->needs(no_heap);
  command.add_option("--key-bytes", options.key_bytes, "The longest text in a key (default: 40)")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""))
      ->needs(no_heap);
  add_detail(command, options.detail, "What is exact (default: count, or first with --static)");
  command.add_option("--tick", flags.tick, "What 1 of a row's time is worth")
      ->type_name("DURATION");
  command.add_flag("--c-api", options.c_api, "Add a C header");
  command.add_flag("--standalone", options.standalone, "Copy the runtime's headers beside it");
  command.add_flag("--main", options.main,
                   "Add a program that checks traces, and its CMakeLists.txt");
  add_choice(command, "--explain", options.explains_all, {{"violations", false}, {"all", true}},
             "With all, the program of --main takes --explain all");
  add_level(command, options.optimisation);
  return &command;
}

CLI::App* add_info(CLI::App& app, InfoFlags& flags) {
  CLI::App& command = *app.add_subcommand("info", "Say what each property means and costs");
  command.add_option("SPEC", flags.spec.path, "The specification");
  add_spec_flags(command, flags.spec);
  flags.spec.allow_python = true;  // It runs no code.
  command.add_flag("--allow-python")->group("");
  command.add_option("--property", flags.options.only, "Describe only this one")->type_name("NAME");
  command.add_flag("--automata", flags.options.lists_automata, "List the automata in full");
  add_detail(command, flags.options.detail,
             "What the monitor knows of violations (default: count)");
  add_choice(command, "--format", flags.json, {{"text", false}, {"json", true}},
             "The form of the output");
  command.add_option("-o,--output", flags.output, "Write to this file")->type_name("FILE");
  return &command;
}

CLI::App* add_inspect(CLI::App& app, InspectFlags& flags) {
  CLI::App& command =
      *app.add_subcommand("inspect", "Show how a trace is read, and suggest a specification");
  command.add_option("TRACE", flags.trace, "A file, or -");
  command.add_option("--time", flags.options.time, "The clock")->type_name("FIELD|rows");
  command.add_option("--time-unit", flags.time_unit, "The unit of the clock's numbers")
      ->type_name("ns|us|ms|s|min|h|d");
  command.add_option("--rows", flags.options.rows_shown, "Show this many rows (default 5)")
      ->type_name("N")
      ->check(CLI::Range(0, 10'000).description(""));
  add_choice(command, "--format", flags.json, {{"text", false}, {"json", true}},
             "The form of the output");
  program::add_dialect_flags(command, flags.options.reading);
  return &command;
}

int run(int argc, char** argv) {
  CLI::App app("Checks traces against requirements in structured English or temporal logic.",
               "vigil");
  app.set_version_flag("--version", "vigil " VIGIL_VERSION);
  app.require_subcommand(0, 1);
  CheckFlags check;
  const CLI::App* check_command = add_check(app, check);
  EmitFlags emit;
  const CLI::App* emit_command = add_emit(app, emit);
  InfoFlags info;
  const CLI::App* info_command = add_info(app, info);
  InspectFlags inspect;
  const CLI::App* inspect_command = add_inspect(app, inspect);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw UsageError(
        std::string(error.what()) +
        "\n  help: vigil --help lists the commands, and vigil COMMAND --help their flags");
  }
  if (check_command->parsed()) return static_cast<int>(run_check(std::move(check)));
  if (emit_command->parsed()) {
    return static_cast<int>(run_emit(std::move(emit)) ? report::Status::Passed
                                                      : report::Status::Failed);
  }
  if (info_command->parsed()) {
    return static_cast<int>(run_info(info) ? report::Status::Passed : report::Status::Failed);
  }
  if (inspect_command->parsed()) {
    return static_cast<int>(run_inspect(std::move(inspect)) ? report::Status::Passed
                                                            : report::Status::Failed);
  }
  program::say(app.help());
  return static_cast<int>(report::Status::Failed);
}

}  // namespace
}  // namespace vigil::cli

int main(int argc, char** argv) {
  using vigil::program::say;
  try {
    return vigil::cli::run(argc, argv);
  } catch (const vigil::program::UsageError& error) {
    say(std::string("error: ") + error.what() + "\n");
  } catch (const std::bad_alloc&) {
    say("error: out of memory\n");
  } catch (const std::exception& error) {
    say(std::string("internal error, which is a defect in vigil: ") + error.what() + "\n");
  }
  return static_cast<int>(vigil::report::Status::Failed);
}

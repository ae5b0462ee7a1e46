#include "example_command.h"

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "solving.h"
#include "vigil/example/example.h"
#include "vigil/example/suite/suite.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using program::UsageError;

void vet_example_flags(const ExampleFlags& flags) {
  if (flags.spec.text.has_value() == !flags.spec.path.empty()) {
    throw UsageError("give one specification: vigil example SPEC, or vigil example -e TEXT");
  }
  if (flags.suite && (flags.violating || flags.count || flags.timeline || !flags.output.empty())) {
    throw UsageError("--suite takes none of --violating, --count, --timeline and --output");
  }
  protect_spec(flags.spec, flags.output);
}

void say_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) program::say("note: " + note + "\n");
}

bool wants_file_each(const ExampleFlags& flags) {
  if (flags.output.empty() || flags.output == "-" || flags.json) return false;
  std::error_code unknown;
  return flags.count.value_or(1) > 1 || flags.output.ends_with('/') ||
         std::filesystem::is_directory(flags.output, unknown);
}

/// Empty for standard output.
std::string path_for_example(const ExampleFlags& flags, std::size_t number) {
  if (!wants_file_each(flags)) return flags.output == "-" ? "" : flags.output;
  std::error_code fault;
  std::filesystem::create_directories(flags.output, fault);
  if (fault) {
    throw UsageError("--output " + trace::printable(flags.output) +
                     ": cannot make a folder for the traces: " + fault.message());
  }
  const std::string stem = flags.violating ? "violating-" : "satisfying-";
  return std::filesystem::path(flags.output) / (stem + std::to_string(number) + ".jsonl");
}

void print_examples(const example::Answer& answer, const ExampleFlags& flags) {
  for (std::size_t i = 0; i < answer.examples.size(); ++i) {
    const example::Example& one = answer.examples[i];
    const std::string path = path_for_example(flags, i + 1);
    program::Output(path).write((i > 0 && path.empty() ? "\n" : "") + one.specimen.json_lines);
    if (wants_file_each(flags)) say_notes({"wrote " + trace::printable(path)});
    if (flags.timeline || program::takes_escapes(stderr)) {
      program::say("\n" + timeline_of(one, program::takes_colour(stderr)) + "\n");
    }
    say_notes(notes_on(answer, one));
  }
  say_notes(notes_on(answer));
  if (answer.examples.size() > 1 && flags.output.empty() && !program::takes_escapes(stdout)) {
    say_notes(
        {"'vigil check' would read these traces as one; --output DIR writes a file for each"});
  }
}

report::Status show_examples(const logic::Spec& spec, const example::Request& request,
                             const ExampleFlags& flags) {
  const example::Answer answer = example::find_examples(spec, request);
  if (flags.json) {
    program::Output(flags.output).write(as_json(answer));
  } else {
    print_examples(answer, flags);
  }
  return answer.examples.empty() ? report::Status::Violated : report::Status::Passed;
}

report::Status show_suite(const logic::Spec& spec, const example::Request& request,
                          const std::string& folder, bool json) try {
  example::vet_folder(folder);
  const example::Suite suite =
      example::make_suite(spec, {request.property, request.most_rows, request.budget});
  for (const std::string& file : example::write_suite(suite, folder)) {
    say_notes({file + " is no longer in the suite, and stays because it was edited"});
  }
  program::Output("").write(json ? manifest_of(suite) : summary_of(suite, folder));
  return suite.tests.empty() ? report::Status::Violated : report::Status::Passed;
} catch (const example::FolderError& fault) {
  throw UsageError(std::string("--suite: ") + fault.what());
}

}  // namespace

void add_flags(Command command, ExampleFlags& flags) {
  command.add("spec", flags.spec.path, "SPEC", "The specification");
  command.add_switch("--violating", flags.violating, "Give a trace that violates it");
  command.add("--property", flags.property, "NAME", "Heed only this one");
  command.add_number("--count", flags.count, 1, 1000, "Give this many different traces");
  command.add("--suite", flags.suite, "DIR", "Write tests of each condition and bound");
  command.add_duration("--timeout", flags.timeout,
                       "Give up after this long (default: 20s, or 60s for a suite)");
  command.add_number("--max-rows", flags.most_rows, 1, 10'000,
                     "The longest trace to try (default: chosen from the specification)");
  add_flags(command, flags.spec);
  add_python_flag(command, flags.spec);
  command.add("--extern", flags.extern_libraries, "LIBRARY.so",
              "A library of the extern functions");
  command.add_switch("--timeline", flags.timeline, "Draw each trace, also if not on a terminal");
  command.add_choice("--format", flags.json, {{"text", false}, {"json", true}},
                     "JSON Lines with notes, or one JSON document of both");
  command.add("-o,--output", flags.output, "FILE|DIR",
              "Write to a file, or each trace to a file in a folder");
}

report::Status run_example(const ExampleFlags& flags) {
  vet_example_flags(flags);
  example::Request request{
      .violating = flags.violating,
      .count = flags.count.value_or(1),
      .most_rows = flags.most_rows,
      .budget = budget_from(flags.timeout, std::chrono::seconds(flags.suite ? 60 : 20))};
  std::optional<logic::Spec> spec =
      load_for_solver(flags.spec, flags.extern_libraries, flags.suite.has_value());
  if (!spec) return report::Status::Failed;
  const example::CallWatch watch = exit_if_stuck(*spec, request.budget);
  if (flags.property) request.property = property_named(*spec, *flags.property);
  try {
    if (flags.suite) return show_suite(*spec, request, *flags.suite, flags.json);
    return show_examples(*spec, request, flags);
  } catch (const solver::Error& fault) {
    throw UsageError(fault.what());
  }
}

}  // namespace vigil::cli

#include "lint_command.h"

#include <chrono>

#include "solving.h"
#include "vigil/lint/render.h"
#include "vigil/program/terminal.h"

namespace vigil::cli {

void add_flags(Command command, LintFlags& flags) {
  command.add("spec", flags.spec.path, "SPEC", "The specification");
  command.add_duration("--timeout", flags.timeout,
                       "Stop after this long, with what was found (default: 60s)");
  command.add_number("--max-rows", flags.max_rows, 1, 10'000,
                     "The longest trace to try (default: chosen from the requirements)");
  add_flags(command, flags.spec);
  add_python_flag(command, flags.spec);
  command.add("--extern", flags.extern_libraries, "LIBRARY.so",
              "A library of the extern functions");
  command.add_choice("--format", flags.json, {{"text", false}, {"json", true}},
                     "The form of the report");
  command.add("-o,--output", flags.output, "FILE", "Write the report to this file");
}

report::Status run_lint(const LintFlags& flags) {
  if (flags.spec.text.has_value() == !flags.spec.path.empty()) {
    throw program::UsageError("give one specification: vigil lint SPEC, or vigil lint -e TEXT");
  }
  protect_spec(flags.spec, flags.output);
  const lint::Options options{budget_from(flags.timeout, std::chrono::minutes(1)), flags.max_rows};
  std::optional<logic::Spec> spec = load_for_solver(flags.spec, flags.extern_libraries);
  if (!spec) return report::Status::Failed;
  const example::CallWatch watch = exit_if_stuck(*spec, options.budget);

  lint::Report found;
  try {
    found = lint::lint(*spec, options);
  } catch (const solver::Error& fault) {
    throw program::UsageError(fault.what());
  }
  program::Output output(flags.output);
  output.write(flags.json ? to_json(*spec, found) : to_text(*spec, found, output.takes_colour()));
  if (!found.findings.empty()) return report::Status::Violated;
  // A gate must not pass on a run that was cut short.
  if (found.timed_out) throw program::UsageError("the time ran out; give a longer --timeout");
  return report::Status::Passed;
}

}  // namespace vigil::cli

#include "lint_command.h"

#include <algorithm>
#include <chrono>

#include "functions.h"
#include "vigil/lint/render.h"
#include "vigil/program/terminal.h"

namespace vigil::cli {
namespace {

/// A bare number is in seconds.
solver::Budget budget_for_lint(const LintFlags& flags) {
  if (!flags.timeout) return solver::Budget::of(std::chrono::minutes(1));
  if (flags.timeout->amount.billionths <= 0) {
    throw program::UsageError("--timeout: give a time above 0, such as 30s");
  }
  const auto unit = nanoseconds_in(flags.timeout->unit.value_or(trace::TimeUnit::Second));
  const double nanoseconds = static_cast<double>(flags.timeout->amount.billionths) /
                             trace::Decimal::kOne * static_cast<double>(unit);
  constexpr double kAsGoodAsNone = 1e18;
  return solver::Budget::of(
      std::chrono::nanoseconds(static_cast<std::int64_t>(std::min(nanoseconds, kAsGoodAsNone))));
}

/// Python is read without `--allow-python`, but not run.
std::optional<logic::Spec> spec_for_lint(const LintFlags& flags) {
  SpecFlags reading = flags.spec;
  reading.allow_python = true;
  std::optional<logic::Spec> spec = load_spec(reading);
  if (!spec) return std::nullopt;
  const bool is_whole = flags.extern_libraries.empty()
                            ? supply_python(*spec, flags.spec)
                            : supply_functions(*spec, flags.spec, flags.extern_libraries);
  return is_whole ? spec : std::nullopt;
}

}  // namespace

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
  const lint::Options options{budget_for_lint(flags), flags.max_rows};
  const std::optional<logic::Spec> spec = spec_for_lint(flags);
  if (!spec) return report::Status::Failed;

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

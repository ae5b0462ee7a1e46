#include "inspect_command.h"

#include <utility>

#include "spec_input.h"
#include "vigil/inspect/render.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/reader.h"

namespace vigil::cli {

void add_flags(Command command, InspectFlags& flags) {
  command.add("TRACE", flags.trace, "TEXT", "A file, or -");
  command.add("--time", flags.options.time, "FIELD|rows", "The clock");
  command.add("--time-unit", flags.time_unit, "ns|us|ms|s|min|h|d",
              "The unit of the clock's numbers");
  command.add_number("--rows", flags.options.rows_shown, 0, 10'000,
                     "Show this many rows (default 5)");
  command.add_choice("--format", flags.json, {{"text", false}, {"json", true}},
                     "The form of the output");
  command.add_dialect_flags(flags.options.reading);
}

bool run_inspect(InspectFlags flags) {
  if (flags.trace.empty()) {
    throw program::UsageError("give a trace to inspect, or - for standard input");
  }
  if (flags.time_unit) flags.options.time_unit = time_unit_in(*flags.time_unit);
  try {
    const inspect::Inspection found = inspect::inspect(flags.trace, std::move(flags.options));
    program::Output("").write(flags.json ? to_json(found) : to_text(found));
    return !found.has_error();
  } catch (const trace::Error& error) {
    program::say(std::string(error.what()) + "\n");
    return false;
  }
}

}  // namespace vigil::cli

#include "info_command.h"

#include <vector>

#include "vigil/info/render.h"
#include "vigil/program/terminal.h"

namespace vigil::cli {

using program::UsageError;

void add_flags(Command command, InfoFlags& flags) {
  command.add("SPEC", flags.spec.path, "TEXT", "The specification");
  add_flags(command, flags.spec);
  ignore_python_flag(command, flags.spec);
  command.add("--property", flags.options.only, "NAME", "Describe only this one");
  command.add_switch("--automata", flags.options.lists_automata, "List the automata in full");
  add_detail_flag(command, flags.options.detail,
                  "What the monitor knows of violations (default: count)");
  command.add_choice("--format", flags.json, {{"text", false}, {"json", true}},
                     "The form of the output");
  command.add("-o,--output", flags.output, "FILE", "Write to this file");
}

bool run_info(const InfoFlags& flags) {
  if (flags.spec.path.empty() == !flags.spec.text) {
    throw UsageError("give one specification: vigil info SPEC, or vigil info -e TEXT");
  }
  protect_spec(flags.spec, flags.output);
  const std::optional<logic::Spec> spec = load_spec(flags.spec);
  if (!spec) return false;
  if (flags.options.only) property_named(*spec, *flags.options.only);

  const std::vector<info::Description> descriptions = info::describe(*spec, flags.options);
  program::Output output(flags.output);
  if (flags.json) output.write(info::to_json(descriptions, spec->source));
  for (const info::Description& description : descriptions) {
    if (!flags.json) {
      output.write((&description == &descriptions.front() ? "" : "\n") + to_text(description));
    }
    for (const info::Warning& warning : description.warnings) {
      program::say(render(warning.diagnostic, spec->source, program::takes_colour(stderr)));
    }
  }
  return true;
}

}  // namespace vigil::cli

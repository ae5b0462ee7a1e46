#include "info_command.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "vigil/info/render.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using program::UsageError;

void require_property(const logic::Spec& spec, const std::string& name) {
  std::vector<std::string> names;
  names.reserve(spec.properties.size());
  for (const logic::Property& property : spec.properties) names.push_back(property.name);
  if (std::ranges::count(names, name) > 0) return;
  const std::optional<std::string> nearest = trace::nearest_name(name, names);
  throw UsageError("--property " + trace::printable(name) + ": no property has this name" +
                   (nearest ? "\n  help: did you mean " + trace::excerpt(*nearest) + "?" : ""));
}

}  // namespace

bool run_info(const InfoFlags& flags) {
  if (flags.spec.path.empty() == !flags.spec.text) {
    throw UsageError("give one specification: vigil info SPEC, or vigil info -e TEXT");
  }
  if (std::error_code absent; std::filesystem::equivalent(flags.output, flags.spec.path, absent)) {
    throw UsageError("--output " + flags.output + " would overwrite the specification");
  }
  const std::optional<logic::Spec> spec = load_spec(flags.spec);
  if (!spec) return false;
  if (flags.options.only) require_property(*spec, *flags.options.only);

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

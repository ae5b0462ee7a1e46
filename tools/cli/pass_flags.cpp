#include "pass_flags.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "plugins.h"
#include "vigil/passes/catalogue.h"
#include "vigil/pipeline/sample.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"
#include "vigil/validate/validator.h"

namespace vigil::cli {
namespace {

using passes::Pass;
using program::UsageError;

bool is_on_formulas(const Pass& pass) {
  return std::holds_alternative<passes::OnFormulas>(pass.run);
}

const Pass& pass_named(const std::string& name, const std::vector<Pass>& known,
                       const std::string& flag) {
  std::vector<std::string> names;
  for (const Pass& pass : known) {
    if (pass.name == name) return pass;
    names.push_back(pass.name);
  }
  const std::optional<std::string> nearest = trace::nearest_name(name, names);
  throw UsageError(flag + ": no pass is named " + trace::excerpt(name) + "\n  help: " +
                   (nearest ? "did you mean " + trace::excerpt(*nearest) + "?"
                            : "vigil opt --list-passes lists them"));
}

std::vector<Pass> passes_in(const std::vector<std::string>& lists, const std::vector<Pass>& known,
                            const std::string& flag) {
  std::vector<Pass> named;
  for (std::string list : lists) {
    std::ranges::replace(list, ',', ' ');
    std::istringstream names(list);
    for (std::string name; names >> name;) named.push_back(pass_named(name, known, flag));
  }
  return named;
}

/// The driver would move such a pass forward, or never run it.
void refuse_late_formula_pass(const std::vector<Pass>& named, Input input) {
  const auto first_on_automata =
      input == Input::Automata ? named.begin() : std::ranges::find_if_not(named, is_on_formulas);
  const auto late = std::find_if(first_on_automata, named.end(), is_on_formulas);
  if (late == named.end()) return;
  const std::string fault = "--passes: " + late->name + " works on formulas, ";
  if (input == Input::Automata) {
    throw UsageError(fault + "and the input is automata already\n  help: leave " + late->name +
                     " out, or give the specification");
  }
  throw UsageError(fault + "which are gone by the time that " + first_on_automata->name +
                   " has run on automata\n  help: name " + late->name + " before " +
                   first_on_automata->name);
}

std::shared_ptr<const passes::Sample> sample_in(const std::string& path,
                                                const trace::ReadOptions& reading) {
  const auto run = [path,
                    rows = pipeline::sample_of(path, reading)](const automata::Module& module) {
    const auto lacks_code = [](const logic::Function& function) { return !function.code; };
    if (std::ranges::any_of(module.spec.functions, lacks_code)) {
      throw UsageError(
          "--profile must call the specification's functions, which this command does not run");
    }
    try {
      return rows->violations_of(module);
    } catch (const trace::Error& error) {
      const std::string fault = error.what();
      throw UsageError("--profile: " +
                       (fault.find(path) != std::string::npos ? fault : path + ": " + fault));
    }
  };
  return std::make_shared<passes::Sample>(passes::Sample{run});
}

}  // namespace

void add_flags(Command command, PassFlags& flags) {
  command.add_choice("-O", flags.level, {{"0", 0}, {"1", 1}, {"2", 2}},
                     "How much to optimise (default 2)");
  command.add("--passes", flags.passes, "A,B", "Run these passes, in place of those of -O");
  command.add("--without", flags.without, "A,B", "Leave these passes out");
  command.add("--load", flags.plugins, "PLUGIN.so", "Add the passes of a plug-in");
  command.add("--profile", flags.profile, "TRACE",
              "Choose code by how the first rows of this trace behave");
  command.add_number("--budget", flags.budget, 1, 1'000'000,
                     "The most locations that a pass may give an automaton (default " +
                         std::to_string(flags.budget) + ")");
}

void add_validate_flag(Command command, PassFlags& flags) {
  command.add_switch("--validate", flags.validates, "Check each pass's output against its input");
}

const char* flag_in_use(const PassFlags& flags) {
  if (flags.validates) return "--validate";
  if (!flags.profile.empty()) return "--profile";
  if (!flags.plugins.empty()) return "--load";
  if (!flags.without.empty()) return "--without";
  return flags.passes.empty() ? nullptr : "--passes";
}

void protect_inputs(const PassFlags& flags, const std::string& output) {
  std::vector<std::string> inputs = flags.plugins;
  inputs.push_back(flags.profile);
  for (const std::string& input : inputs) {
    if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
      throw UsageError("--output " + output + " would overwrite an input");
    }
  }
}

std::vector<Pass> known_passes(const PassFlags& flags) {
  std::vector<Pass> known = passes::built_in();
  for (const std::string& path : flags.plugins) load_plugin(path, known);
  return known;
}

passes::Pipeline pipeline_of(const PassFlags& flags, passes::Target target, Input input,
                             const trace::ReadOptions& reading) {
  const bool are_named = !flags.passes.empty();
  if (are_named && flags.level) {
    throw UsageError(
        "-O and --passes each choose the passes, so give only one\n"
        "  help: --without leaves passes out of a level");
  }
  const std::vector<Pass> known = known_passes(flags);
  passes::Pipeline pipeline{are_named ? passes_in(flags.passes, known, "--passes")
                                      : passes::at_level(flags.optimisation(), known),
                            {.target = target, .budget = flags.budget}};
  for (const Pass& unwanted : passes_in(flags.without, known, "--without")) {
    std::erase_if(pipeline.passes, [&](const Pass& pass) { return pass.name == unwanted.name; });
  }
  if (are_named) refuse_late_formula_pass(pipeline.passes, input);
  if (flags.validates) pipeline.observers.push_back(validate::validator(program::say));
  if (flags.profile.empty()) return pipeline;
  const auto heeds_it = [](const Pass& pass) {
    return pass.name == "skip" || pass.name == "tables";
  };
  if (flags.plugins.empty() && std::ranges::none_of(pipeline.passes, heeds_it)) {
    program::say("note: --profile is not read, as neither skip nor tables runs\n");
  }
  pipeline.context.sample = sample_in(flags.profile, reading);
  return pipeline;
}

}  // namespace vigil::cli

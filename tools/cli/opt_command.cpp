#include "opt_command.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "automata_input.h"
#include "vigil/passes/catalogue.h"
#include "vigil/passes/observers/dumps.h"
#include "vigil/program/terminal.h"

namespace vigil::cli {
namespace {

using pipeline::Form;
using program::UsageError;

/// The least level that runs it, if any does.
std::string level_of(const passes::Pass& pass) {
  for (int level = 0; level <= 2; ++level) {
    if (std::ranges::count(passes::at_level(level), pass.name, &passes::Pass::name) > 0) {
      return "-O" + std::to_string(level);
    }
  }
  return "   ";
}

std::string list_of(const std::vector<passes::Pass>& known) {
  std::size_t width = 0;
  for (const passes::Pass& pass : known) width = std::max(width, pass.name.size());
  std::string on_formulas = "On formulas:\n";
  std::string on_automata = "On automata:\n";
  for (const passes::Pass& pass : known) {
    (std::holds_alternative<passes::OnFormulas>(pass.run) ? on_formulas : on_automata) +=
        "  " + pass.name + std::string(width + 2 - pass.name.size(), ' ') + level_of(pass) + "  " +
        pass.summary + "\n";
  }
  return on_formulas + on_automata;
}

pipeline::ListingOptions listing_options(const OptFlags& flags, Input input) {
  pipeline::ListingOptions options{.form = flags.form,
                                   .passes = pipeline_of(flags.passes, flags.target, input),
                                   .optimisation = flags.passes.optimisation(),
                                   .has_statistics = flags.prints_statistics,
                                   .has_times = flags.prints_times};
  const auto is_on_automata = [](const passes::Pass& pass) {
    return std::holds_alternative<passes::OnAutomata>(pass.run);
  };
  if (flags.form == pipeline::Form::Logic && !flags.passes.passes.empty() &&
      std::ranges::any_of(options.passes.passes, is_on_automata)) {
    program::say("note: --print logic stops before the passes on automata\n");
  }
  if (flags.prints_after_all) {
    // Before any observer that may throw, so that what a faulty pass made is seen.
    auto& observers = options.passes.observers;
    observers.insert(observers.begin(), std::make_shared<passes::Dumps>(program::say));
  }
  return options;
}

pipeline::Listing list_automata(automata::Module module, const OptFlags& flags,
                                pipeline::ListingOptions options) {
  if (flags.form == Form::Logic) refuse_for_automata("--print logic", "they have no formulas");
  if (flags.explains) refuse_for_automata("--explain", "their clues are built in or not");
  if (flags.detail) lower_detail(module, *flags.detail);
  if (flags.only) pipeline::keep_only(module, property_named(module.spec, *flags.only));
  return pipeline::list(std::move(module), std::move(options));
}

std::optional<pipeline::Listing> list_spec(const OptFlags& flags) {
  std::optional<Loaded> input = load_input(flags.spec);
  if (!input) return std::nullopt;
  pipeline::ListingOptions options = listing_options(flags, input->kind());
  options.preamble = preamble_of(*input, flags.spec);
  if (input->module) return list_automata(std::move(*input->module), flags, std::move(options));
  std::optional<logic::Spec>& spec = input->written;
  if (flags.only) pipeline::keep_only(*spec, property_named(*spec, *flags.only));
  // HOA has only the verdict, and the less that a monitor knows, the fewer states it has.
  const bool is_hoa = flags.form == Form::Hoa;
  const automata::Options wanted{
      .detail = flags.detail.value_or(is_hoa ? automata::Detail::First : automata::Detail::Count),
      .count_triggers = !is_hoa,
      .explains = flags.explains};
  return pipeline::list(std::move(*spec), wanted, std::move(options));
}

}  // namespace

void add_flags(Command command, OptFlags& flags) {
  command.add("FILE", flags.spec.path, "TEXT", "A specification, or automata");
  add_flags(command, flags.spec);
  ignore_python_flag(command, flags.spec);
  command.add_choice("--print", flags.form,
                     {{"logic", Form::Logic},
                      {"automata", Form::Automata},
                      {"step", Form::Step},
                      {"llvm", Form::Llvm},
                      {"asm", Form::Assembly},
                      {"dot", Form::Dot},
                      {"hoa", Form::Hoa}},
                     "What to print (default: automata)");
  command.add("--property", flags.only, "NAME", "Compile only this one");
  add_detail_flag(command, flags.detail, "What the monitor knows of violations (default: count)");
  command.add_switch("--explain", flags.explains,
                     "Build in the clues and readings that a report needs");
  command.add_choice("--target", flags.target,
                     {{"batches", passes::Target::Batches}, {"rows", passes::Target::Rows}},
                     "How rows come: as in check (the default), or as in emitted C++");
  add_flags(command, flags.passes);
  add_validate_flag(command, flags.passes);
  command.add_switch("--list-passes", flags.lists_passes, "List the passes, and do nothing else");
  command.add_switch("--print-after-all", flags.prints_after_all, "Print the IR after each pass");
  command.add_switch("--stats", flags.prints_statistics, "Say what each pass did");
  command.add_switch("--time-passes", flags.prints_times, "Say how long each step took");
  command.add("-o,--output", flags.output, "FILE", "Write to this file");
}

bool run_opt(OptFlags flags) {
  if (flags.spec.path == "-") flags.spec.path = "/dev/stdin";
  protect_spec(flags.spec, flags.output);
  protect_inputs(flags.passes, flags.output);
  if (flags.lists_passes) {
    const std::string list = list_of(known_passes(flags.passes));
    program::Output(flags.output).write(list);
    return true;
  }
  if (flags.spec.path.empty() == !flags.spec.text) {
    throw UsageError("give one specification: vigil opt FILE, or vigil opt -e TEXT");
  }
  const std::optional<pipeline::Listing> listing = list_spec(flags);
  if (!listing) return false;
  if (!listing->text.empty() || listing->refusals.empty()) {
    program::Output(flags.output).write(listing->text);
  }
  program::say(listing->statistics + listing->times);
  for (const std::string& refusal : listing->refusals) program::say("error: " + refusal + "\n");
  return listing->refusals.empty();
}

}  // namespace vigil::cli

#include "live_revision.h"

#include <filesystem>
#include <map>
#include <string_view>
#include <utility>

#include "functions.h"
#include "live_check.h"
#include "live_drafter.h"
#include "live_takeover.h"
#include "process.h"
#include "vigil/live/roster/roster.h"
#include "vigil/pipeline/plan.h"
#include "vigil/pipeline/where.h"
#include "vigil/program/terminal.h"
#include "vigil/text/read.h"

namespace vigil::cli {
namespace {

/// Those that bear on what a specification means. A checkpoint stores this.
std::string flags_of_meaning(const SpecFlags& flags) {
  std::string text;
  for (const auto& flag : {flags.time, flags.time_unit, flags.event, flags.where}) {
    text += flag.value_or("") + '\0';
  }
  for (const std::string& setting : flags.settings) text += setting + '\0';
  for (const std::string& list : flags.features) text += list + '\0';
  return text;
}

Source source_to_watch(const SpecFlags& flags) {
  if (std::error_code absent; std::filesystem::is_other(flags.path, absent)) {
    throw program::UsageError("--watch needs a file, and " + flags.path + " is a pipe or a device");
  }
  Source source = source_of(flags);
  if (text::holds_automata(source)) {
    throw program::UsageError("--watch needs a specification, and " + flags.path +
                              " holds automata");
  }
  return source;
}

live::Roll roll_of_checkpoint(const live::CheckpointFile& file, const live::Checkpoint& found,
                              const SpecFlags& flags) {
  live::Roll roll;
  try {
    roll = live::roll_in(found.roll.value());
  } catch (const live::Refusal& refusal) {
    throw file.refusal(refusal.what());
  }
  if (roll.flags != flags_of_meaning(flags)) {
    throw file.refusal(
        "is that of other values of --set, --time, --time-unit, --event, --where or --features");
  }
  return roll;
}

live::Draft draft_of_roll(const live::Roll& roll, const SpecDrafter& drafter,
                          const live::CheckpointFile& file) {
  live::Draft draft;
  std::map<std::string_view, std::optional<live::Requirement>> compiled;  // Some may share theirs.
  for (const live::Roll::Entry& entry : roll.entries) {
    draft.names.push_back(entry.name);
    if (!entry.automata) continue;
    std::optional<live::Requirement>& all = compiled[*entry.automata];
    if (!all) all = drafter.stored(*entry.automata);
    if (!all) throw file.refusal("has automata that this vigil cannot run");
    const std::vector<run::Property>& properties = all->plan.properties;
    const auto own = std::ranges::find(properties, entry.name, &run::Property::name);
    if (own == properties.end()) throw file.refusal("has properties that its automata lack");
    draft.fresh.push_back(copy_for(*all, static_cast<std::size_t>(own - properties.begin())));
  }
  if (draft.names != drafter.names()) throw file.refusal("has properties that its text lacks");
  return draft;
}

}  // namespace

report::Status check_and_revise(CheckFlags& flags) {
  const std::string text = source_to_watch(flags.spec).text;
  std::optional<live::CheckpointFile> file;
  std::optional<live::Checkpoint> found;
  std::optional<live::Roll> roll;
  if (flags.live.checkpoint) found = file.emplace(*flags.live.checkpoint).read();
  if (found && found->roll) roll = roll_of_checkpoint(*file, *found, flags.spec);

  // After a checkpoint its requirements run, and the file is taken as the next save.
  live::Revising revising{flags.spec.path,
                          nullptr,
                          {},
                          roll ? roll->text : text,
                          roll ? roll->first_text : text,
                          flags_of_meaning(flags.spec)};
  std::optional<logic::Spec> running = load_spec({flags.spec.path, revising.text}, flags.spec);
  if (!running || !supply_functions(*running, flags.spec, flags.extern_libraries)) {
    return report::Status::Failed;
  }
  if (found && !roll) {
    roll = {text, text, revising.flags};
    take_over(*file, *running, flags, *found, *roll);
  }
  std::optional<logic::Spec> first = running;
  if (revising.first_text != revising.text) {
    first = check::check_spec({flags.spec.path, revising.first_text}, check_options_of(flags.spec))
                .spec;
    if (!first || (first->where && !supply_functions(*first, flags.spec, flags.extern_libraries))) {
      throw file.value().refusal("has a specification that this vigil cannot run");
    }
  }
  suit_to_request(*first, flags);

  pipeline::Options& options = flags.compile;
  options.optimisation = flags.passes.optimisation();
  options.passes = pipeline_of(flags.passes, passes::Target::Batches, Input::Specification,
                               flags.request.reading);
  options.is_live = flags.live.has_wall_clock;
  auto& where = flags.request.reading.choice.where;
  if (first->where) where = pipeline::compile_where(*first, options);
  const pipeline::Checker whole{live::plan_of_whole_rows(pipeline::plan_of(*first), where.get())};

  SpecDrafter drafter(flags, *std::move(running));
  revising.drafter = &drafter;
  revising.first = roll ? draft_of_roll(*roll, drafter, *file) : drafter.first();
  if (roll) revising.names_seen = std::exchange(roll, std::nullopt)->past.names_seen;
  std::optional<live::Saving> saving;
  if (file) saving = {&*file, "", flags.live.checkpoint_every, std::move(found)};
  const report::Status status = watch(whole, flags, std::move(saving), &revising);
  exit_quickly(static_cast<int>(status));
  return status;
}

}  // namespace vigil::cli

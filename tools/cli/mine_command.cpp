#include "mine_command.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "process.h"
#include "vigil/against/review.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/program/progress.h"
#include "vigil/program/request.h"
#include "vigil/program/terminal.h"
#include "vigil/report/files.h"
#include "vigil/report/notices.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using program::UsageError;

constexpr std::size_t kRefutedRulesShown = 5;

/// Replaces folders by their files, before an output can be made in one of them.
void list_traces_to_mine(std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (!path.ends_with(".vigil")) continue;
    throw UsageError(trace::printable(path) + " is a specification, but mine reads traces\n" +
                     "  help: --output writes one, and --against compares the rules with one");
  }
  report::Files files = report::list_files(paths);
  program::say(files.notes);
  paths = std::move(files.paths);
}

/// A file that counted twice would pass for further evidence.
void refuse_repeated_traces(const std::vector<std::string>& paths) {
  std::map<std::filesystem::path, std::string> seen;
  for (const std::string& path : paths) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) continue;
    const auto [first, is_new] = seen.emplace(std::filesystem::canonical(path, absent), path);
    if (is_new) continue;
    throw UsageError(trace::printable(path) + " is given twice" +
                     (first->second == path ? "" : ", once as " + trace::printable(first->second)) +
                     ", and a trace cannot confirm itself");
  }
}

/// Before the work, and without making the file.
void refuse_unwritable_output(const std::string& output) {
  if (output.empty()) return;
  std::error_code fault;
  const std::filesystem::path path(output);
  if (std::filesystem::is_directory(path, fault)) {
    throw UsageError("--output " + trace::printable(output) + " is a folder");
  }
  const std::filesystem::path place =
      std::filesystem::exists(path, fault) ? path : path.parent_path() / ".";
  if (access(place.c_str(), W_OK) != 0) {
    throw UsageError("cannot write " + trace::printable(output) + ": " +
                     std::generic_category().message(errno));
  }
}

/// Gives all the files that will be read.
std::vector<std::string> vet_mining(MineFlags& flags) {
  if (flags.run.command && !flags.validation.empty()) {
    throw UsageError("--run tests the rules on a rig, so give --validate's traces as ones to mine");
  }
  if (flags.traces.empty() && !flags.run.command) {
    throw UsageError(flags.validation.empty()
                         ? "give a trace to mine, or - for standard input"
                         : "give a trace to mine first: vigil mine TRACE... --validate TRACE...");
  }
  list_traces_to_mine(flags.traces);
  list_traces_to_mine(flags.validation);
  report::Request inputs{.traces = flags.traces};
  std::ranges::copy(flags.validation, std::back_inserter(inputs.traces));
  program::vet_request(inputs, flags.output);
  refuse_repeated_traces(inputs.traces);
  refuse_unwritable_output(flags.output);
  return inputs.traces;
}

/// False if `--where` is wrong, which has been said.
bool settle_mining_request(MineFlags& flags) {
  mine::LoadOptions& load = flags.request.load;
  load.time = flags.spec.time;
  if (flags.spec.time_unit) load.time_unit = time_unit_in(*flags.spec.time_unit);
  load.roles.event = flags.spec.event;
  load.reading.threads = flags.request.options.threads;
  if (!flags.spec.where || flags.against.path) return true;
  SpecFlags filter = flags.spec;
  filter.text = "always (true)";
  std::optional<logic::Spec> spec = load_spec(filter);
  if (!spec) return false;
  const pipeline::Checker checker = pipeline::compile(std::move(*spec), {.input_bytes = 0});
  load.reading.choice.where = checker.where;
  load.where_fields = checker.plan.schema.fields;
  return true;
}

std::vector<mine::Source> sources_to_mine(const std::vector<std::string>& paths) {
  std::vector<mine::Source> sources;
  sources.reserve(paths.size());
  for (const std::string& path : paths) sources.push_back({path});
  return sources;
}

void write_proposal(const mine::Proposal& proposal, const MineFlags& flags,
                    const std::vector<std::pair<std::string, std::string>>& members = {}) {
  for (const std::string& defect : proposal.defects) {
    program::say("warning: a rule is left out, owing to a defect in vigil: " + defect + "\n");
  }
  if (flags.json) return program::Output(flags.output).write(as_json(proposal, members));
  if (!proposal.entries.empty()) return program::Output(flags.output).write(as_spec(proposal));
  // A specification with no property would be refused.
  program::say(as_nothing_found(proposal));
  if (proposal.rows > 0 && flags.request.options.min_confidence == 1) {
    program::say("help: more rows may show some, and --min-confidence 0.95 allows exceptions\n");
  }
  if (!flags.output.empty()) {
    program::say("note: " + trace::printable(flags.output) + " was not written\n");
  }
}

report::Status mine_and_report(MineFlags& flags, const std::vector<std::string>& files) {
  program::StageBar bar;
  const auto tell = [&](std::string_view text) {
    if (!text.empty()) bar.erase();
    program::say(text);
  };
  const mine::Progress progress{
      [&](std::string_view stage, double share) { bar.show(stage, share); }};
  // Each round reads the traces anew.
  std::set<std::string> said;
  report::Notices notices(files);
  flags.request.load.reading.notify = [&](const trace::Notice& notice) {
    if (said.insert(notice.message).second) tell(notices.hear(notice));
  };

  const auto existing = flags.against.path ? load_against(flags) : std::nullopt;
  if (flags.against.path && !existing) return report::Status::Failed;
  std::vector<mine::Source> sources = mine::gather(sources_to_mine(flags.traces), progress);
  if (existing) flags.request.load = against::suited(flags.request.load, *existing, sources);
  const auto write_comparison = [&](const mine::Miner& miner, std::span<const mine::Rule> rules,
                                    const JsonMembers& members) {
    const AgainstReport found = report_against(flags, *existing, miner, rules, members, progress);
    bar.erase();
    program::say(found.messages);
    program::Output(flags.output).write(found.results);
    return found.status;
  };

  if (flags.run.command) {
    const mine::LoopResult result =
        mine_with_rig(flags.run, std::move(sources), flags.request, progress, tell);
    tell(notices.rest());
    for (const std::string& note : result.miner.table().notes) tell("note: " + note + "\n");
    if (existing) {
      const report::Status status =
          write_comparison(result.miner, result.rules, {{"run", json_of_run(flags.run, result)}});
      return result.is_cut_short() ? report::Status::Failed : status;
    }
    const mine::Proposal proposal = result.miner.propose(result.rules, flags.top, flags.show);
    bar.erase();
    if (flags.json || !result.is_cut_short() || !proposal.entries.empty()) {
      write_proposal(proposal, flags, {{"run", json_of_run(flags.run, result)}});
    }
    return result.is_cut_short() ? report::Status::Failed : report::Status::Passed;
  }

  mine::Miner miner(std::move(sources), flags.request, progress);
  miner.validate(sources_to_mine(flags.validation),
                 [&](const mine::Round& round) { tell(as_text(round, kRefutedRulesShown)); });
  tell(notices.rest());
  for (const std::string& note : miner.table().notes) tell("note: " + note + "\n");

  if (existing) return write_comparison(miner, miner.rules(), {});
  const mine::Proposal proposal = miner.propose(flags.top, flags.show);
  bar.erase();
  write_proposal(proposal, flags);
  exit_quickly(static_cast<int>(report::Status::Passed));
  return report::Status::Passed;
}

}  // namespace

report::Status run_mine(MineFlags flags) {
  try {
    const std::vector<std::string> files = vet_mining(flags);
    if (!settle_mining_request(flags)) return report::Status::Failed;
    return mine_and_report(flags, files);
  } catch (const std::invalid_argument& fault) {
    throw UsageError(fault.what());
  } catch (const trace::Error& fault) {
    program::say(std::string(fault.what()) + "\n");
    return report::Status::Failed;
  }
}

}  // namespace vigil::cli

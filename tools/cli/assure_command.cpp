#include "assure_command.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "vigil/checks/survey.h"
#include "vigil/checks/words.h"
#include "vigil/program/terminal.h"
#include "vigil/report/wording.h"

namespace vigil::cli {
namespace {

constexpr std::size_t kMostConfigurations = 1000;

/// A line on standard error that is written over, if that is a terminal.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { show(""); }

  void show(std::string text) const {
    if (!is_shown_) return;
    winsize size = {};
    const bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    // A line that wraps could not be written over.
    std::size_t end = std::min<std::size_t>(text.size(), has_width ? size.ws_col - 1 : 79);
    while (end < text.size() && (text[end] & 0xC0) == 0x80) --end;
    text.resize(end);
    program::say("\r\x1b[K" + text);
  }

 private:
  bool is_shown_ = program::takes_escapes(stderr);
};

/// What each use of the command starts from.
struct AssureCall {
  const AssureFlags& flags;
  checks::Assessor assessor;
  features::Configuration chosen;
  features::Context context;
  program::Output output;

  [[nodiscard]] const features::Catalog& catalog() const { return assessor.catalog(); }
  [[nodiscard]] bool wants(AssureInput::Format format) const {
    return flags.input.format == format;
  }
  [[nodiscard]] checks::Style style() const {
    return {output.takes_colour(),
            [this](const auto& some) { return command_for(flags.input, catalog(), some); }};
  }
};

report::Status status_for(checks::Outcome outcome) {
  if (outcome == checks::Outcome::Passes) return report::Status::Passed;
  return outcome == checks::Outcome::Error ? report::Status::Failed : report::Status::Violated;
}

/// The report has them too, but it may have gone to a file or a program.
void say_errors(const std::vector<const checks::Assessment*>& assessments) {
  std::vector<std::string> said;
  for (const checks::Assessment* one : assessments) {
    for (const std::string& error : {one->requirements.error, one->paths.error}) {
      if (error.empty() || std::ranges::count(said, error) > 0) continue;
      program::say("error: " + error + "\n");
      said.push_back(error);
    }
  }
}

void say_what_would_help(const AssureCall& call, const checks::Assessment& found) {
  const auto help = [](const std::string& words) { program::say("help: " + words + "\n"); };
  if (!found.objections.empty() && call.flags.input.features.empty()) {
    help("name a configuration with --features, or check each permitted one with --all");
  }
  if (!found.context.misfits.empty() && call.flags.input.context.empty()) {
    help("give the context with --context NAME=VALUE or --context FILE.json");
  }
  if (found.paths.outcome != checks::Outcome::NotShown) return;
  if (!found.paths.unimplemented.empty() && !call.flags.input.accepts_unimplemented) {
    help("if the other features' code is meant to meet them, say so with --accept-unimplemented");
  }
  const explore::Result* const search = found.paths.search.get();
  if (search == nullptr || search->cut_by.empty()) return;
  const std::string remedy = std::ranges::count(search->cut_by, explore::Bound::Chance) > 0
                                 ? "use the header's choose and now"
                                 : "raise the bound (see --help)";
  if (search->verdict == explore::Result::Verdict::Vacuous) {
    help(remedy);
  } else if (!call.flags.input.accepts_cut_off) {
    help(remedy + ", or take the search as it is with --accept-cut-off");
  }
}

/// With no path to show, the file is left empty, so that an earlier one is not taken for it.
void save_trace(const AssureCall& call, const checks::PathsCheck& found) {
  if (call.flags.trace.empty()) return;
  const bool has_path = found.search && found.search->trail;
  program::Output(call.flags.trace).write(has_path ? found.search->trail->json_lines : "");
}

report::Status assure_one(AssureCall& call) {
  checks::Assessment found;
  std::optional<checks::Interaction> interaction;
  {
    const StatusLine line;
    line.show("checking " + checks::title_of(call.catalog(), call.chosen));
    const auto start = checks::Budget::Clock::now();
    found = call.assessor.assess(call.chosen, call.context, {}, checks::Effort::EachCheck);
    line.show("checking the features alone");
    interaction = interaction_in(found, call.assessor, call.context,
                                 checks::Budget::of(2 * call.assessor.options().bounds.time));
    found.elapsed = checks::Budget::Clock::now() - start;
  }
  const checks::Interaction* apart = interaction ? &*interaction : nullptr;
  if (call.wants(AssureInput::Format::Text)) {
    // Checks that pass would only bury an error.
    const std::array outcomes{found.requirements.outcome, found.context.outcome,
                              found.paths.outcome};
    if (found.outcome() != checks::Outcome::Error ||
        std::ranges::count(outcomes, checks::Outcome::Fails) > 0) {
      call.output.write(as_text(found, call.catalog(), call.style(), apart));
      say_what_would_help(call, found);
    }
  } else {
    call.output.write(call.wants(AssureInput::Format::Json)
                          ? as_json(found, call.catalog(), apart) + "\n"
                          : as_junit(found, call.catalog(), call.style()));
  }
  say_errors({&found});
  save_trace(call, found.paths);
  return status_for(found.outcome());
}

checks::Survey surveyed(AssureCall& call) {
  const std::size_t most = call.flags.max_configurations.value_or(kMostConfigurations);
  auto permitted = checks::permitted_among(call.assessor.menu(), call.chosen, most);
  if (!permitted) {
    throw program::UsageError(
        "--all: these " + report::counted(std::ssize(call.chosen), "feature") + " have more than " +
        report::counted(static_cast<std::int64_t>(most), "permitted configuration") +
        "\n  help: take fewer with --features, or raise --max-configurations");
  }
  checks::SurveyRequest request{call.chosen, std::move(*permitted)};
  if (!call.flags.input.context.empty()) request.context = call.context;
  const StatusLine line;
  request.progress = [&](int check, std::size_t done, const features::Configuration& next) {
    line.show((check == 1 ? "requirements, " : "paths, ") + std::to_string(done + 1) + " of " +
              std::to_string(request.permitted.size()) + ": " +
              checks::title_of(call.catalog(), next));
  };
  return checks::survey(call.assessor, request);
}

report::Status assure_all(AssureCall& call) {
  const checks::Survey found = surveyed(call);
  if (call.wants(AssureInput::Format::Json)) {
    call.output.write(as_json(found, call.catalog()) + "\n");
  } else {
    call.output.write(call.wants(AssureInput::Format::Text)
                          ? as_text(found, call.catalog(), call.style())
                          : as_junit(found, call.catalog(), call.style()));
  }
  std::vector<const checks::Assessment*> assessments;
  assessments.reserve(found.rows.size());
  for (const checks::Survey::Row& row : found.rows) assessments.push_back(&row.assessment);
  say_errors(assessments);
  return status_for(found.outcome());
}

report::Status replay_path(AssureCall& call, const std::string& token) {
  const checks::PathsCheck found = call.assessor.replay(call.chosen, call.context, token);
  if (found.outcome == checks::Outcome::Error) throw program::UsageError(found.error);
  call.output.write(call.wants(AssureInput::Format::Json)
                        ? replay_as_json(call.chosen, found, call.catalog()) + "\n"
                        : replay_as_text(call.chosen, found, call.catalog(), call.style()));
  save_trace(call, found);
  return status_for(found.outcome);
}

}  // namespace

void add_flags(Command command, AssureFlags& flags) {
  add_flags(command, flags.input);
  add_flags(command, flags.evolve);
  command.add_switch("--all", flags.all, "Check every permitted configuration of the features");
  command.add_number("--max-configurations", flags.max_configurations, 1, 1'000'000,
                     "Refuse --all if there are more (default: 1000)");
  command.require("--max-configurations", "--all");
  command.add("--replay", flags.replay, "PATH", "Run one path again, as a report names it");
  command.add("--save-trace", flags.trace, "FILE",
              "Write the events of the failing or replayed path, as JSON lines");
}

report::Status run_assure(const AssureFlags& flags) {
  if (flags.evolve.is_asked()) {
    if (flags.all || flags.replay || !flags.trace.empty()) {
      throw program::UsageError("--all, --replay and --save-trace do not go with evolution");
    }
    return run_evolve(flags.input, flags.evolve);
  }
  if (flags.replay && (flags.all || flags.input.format == AssureInput::Format::Junit)) {
    throw program::UsageError(std::string("--replay runs one path, so it does not go with ") +
                              (flags.all ? "--all" : "--format junit"));
  }
  if (flags.all && !flags.trace.empty()) {
    throw program::UsageError("--save-trace writes one path, so it does not go with --all");
  }
  const checks::Options options = assessor_options_of(flags.input);
  const features::Context context = context_of(flags.input);
  const std::optional<features::Catalog> catalog = catalog_of(flags.input);
  if (!catalog) return report::Status::Failed;
  if (catalog->size() == 0) {
    throw program::UsageError(
        "no feature is declared\n  help: for plain requirements, see vigil lint and vigil check");
  }
  protect_inputs(flags.input, *catalog, "--save-trace", flags.trace);
  AssureCall call{flags, checks::Assessor(*catalog, options),
                  chosen_features(flags.input, *catalog), context,
                  program::Output(flags.input.output)};
  if (flags.replay) return replay_path(call, *flags.replay);
  return flags.all ? assure_all(call) : assure_one(call);
}

}  // namespace vigil::cli

#include "live_flags.h"

#include <filesystem>

#include "check_command.h"
#include "prometheus_flags.h"
#include "vigil/program/terminal.h"
#include "vigil/report/rotation.h"

namespace vigil::cli {
namespace {

using program::UsageError;

/// A bare number counts seconds.
std::chrono::nanoseconds length_in(const std::string& word, const std::string& flag) {
  constexpr trace::Int128 kOne = trace::Decimal::kOne;
  constexpr trace::Int128 kMostNumber = 1'000'000'000;
  const std::optional<trace::Duration> length = trace::parse_duration(word);
  if (length && length->amount.billionths > 0 && length->amount.billionths < kMostNumber * kOne) {
    const trace::Int128 count = length->amount.billionths *
                                nanoseconds_in(length->unit.value_or(trace::TimeUnit::Second)) /
                                kOne;
    if (count < kMostNumber * kOne)
      return std::chrono::nanoseconds(static_cast<std::int64_t>(count));
  }
  throw UsageError(flag + " " + word + ": give a length of time above 0, such as 500ms or 10s");
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code unknown;
  const auto whole = [&](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unknown), unknown);
  };
  return !a.empty() && !b.empty() && whole(a) == whole(b) && !unknown;
}

void vet_files(const CheckFlags& flags) {
  const LiveFlags& live = flags.live;
  const std::vector<std::string>& traces = flags.request.traces;
  if (live.polls() && !traces.empty()) {
    throw UsageError("--prometheus gives the trace, so " + traces.front() + " cannot be one too");
  }
  if (live.goes_on() && traces.size() > 1) {
    throw UsageError(std::string(live.follows ? "--follow" : "--checkpoint") +
                     " takes one trace\n  help: name the log that is being written; its rotated "
                     "files are found by their names");
  }
  const std::string trace = traces.empty() ? "" : traces.front();
  if (live.goes_on() && is_same_file(flags.output, trace)) {
    throw UsageError("--output " + flags.output + " would overwrite an input");
  }
  for (const std::string& own : {flags.output, live.checkpoint.value_or("")}) {
    if (!live.goes_on() || own.empty() || own == trace) continue;
    if (report::rotated_logs({trace, own}).empty()) continue;
    throw UsageError(own + " would be taken for a rotated file of " + trace +
                     "; give it another name");
  }
  if (!live.checkpoint) return;
  if (live.checkpoint->empty() || live.checkpoint == "-")
    throw UsageError("--checkpoint: give a file");
  for (const std::string& other : {flags.output, trace, flags.spec.path}) {
    if (!is_same_file(*live.checkpoint, other)) continue;
    throw UsageError("--checkpoint " + *live.checkpoint + " needs a file of its own");
  }
}

void vet_companions(const CheckFlags& flags) {
  const LiveFlags& live = flags.live;
  const report::Request& request = flags.request;
  const auto refuse = [](const char* flag, bool is_given, const std::string& other) {
    if (flag != nullptr && is_given) throw UsageError(flag + (" cannot go with " + other));
  };
  const char* const saves = live.checkpoint ? "--checkpoint" : nullptr;
  const char* const goes_on = live.follows ? "--follow" : saves;
  const char* const watches = live.polls() ? "--prometheus" : goes_on;
  refuse(watches, request.verdicts, "--verdicts, which needs a whole file");
  refuse(watches, request.merge, "--merge, as it reads one trace");
  refuse(goes_on, request.reading.sort, "--sort, which waits for the end\n  help: use --reorder D");
  refuse(goes_on, request.format == report::Format::Junit,
         "--format junit, which is written only at the end");
  refuse(goes_on, request.explains_all, "--explain all, which judges only at the end");
  refuse(goes_on, flags.compile.engine == pipeline::EngineKind::Reference,
         "--engine reference, which judges only at the end");
  refuse(live.has_wall_clock ? "--clock wall" : nullptr, request.reading.choice.to.has_value(),
         "--to, past which it would let deadlines pass with the rows left out");
  refuse(saves, request.fail_fast, "--fail-fast, which would stop at the same row each time");
  refuse(saves, flags.compile.warm_up.has_value(), "--warm-up, which automata cannot express");
  refuse(saves, request.end == End::Closed && live.is_end_given(),
         "--end closed, as a later run goes on with the trace");
  const char* const revises = live.follows_spec ? "--watch" : nullptr;
  refuse(revises, flags.spec.text.has_value(), "-e, as it needs a file to watch");
  refuse(revises, request.fail_fast, "--fail-fast, as each requirement is checked by itself");
  refuse(revises, flags.spec.allow_python, "--allow-python, as Python cannot be loaded afresh");
  refuse(revises, !flags.passes.profile.empty(), "--profile, which is read only once");
  refuse(live.handler ? "--on-violation" : nullptr, request.verdicts,
         "--verdicts, which keeps no explanations");
}

}  // namespace

std::optional<live::HandlerOptions> LiveFlags::handler_options() const {
  if (!handler) return std::nullopt;
  live::HandlerOptions options{.command = *handler, .may_wait = !follows};
  if (handler_timeout) {
    options.timeout = std::chrono::ceil<std::chrono::milliseconds>(*handler_timeout);
  }
  return options;
}

void add_flags(Command command, LiveFlags& flags) {
  using Word = const std::string&;
  flags.is_end_given = command.is_given("--end");
  Command group = command.add_group("A system that is running");
  group.add_switch("--follow", flags.follows, "Go on reading as the trace grows");
  group.add_switch("--watch", flags.follows_spec, "Change the requirements when SPEC is saved");
  group.add_switch("--allow-conflicts", flags.allows_conflicts,
                   "Take such a change without asking whether they conflict");
  group.add_choice("--clock", flags.has_wall_clock, {{"trace", false}, {"wall", true}},
                   "With wall, deadlines also pass while no row comes");
  group.add("--on-violation", flags.handler, "COMMAND",
            "Run this for each violation, with its JSON on standard input");
  group.add_word(
      "--handler-timeout",
      [&](Word word) { flags.handler_timeout = length_in(word, "--handler-timeout"); }, "DURATION",
      "End such a command after this long (default 30s)");
  group.add("--metrics", flags.metrics, "[HOST:]PORT",
            "Serve metrics for Prometheus, on loopback unless a host is given");
  group.add("--checkpoint", flags.checkpoint, "FILE", "Save the state here, and go on from it");
  group.add_word(
      "--checkpoint-every",
      [&](Word word) { flags.checkpoint_every = length_in(word, "--checkpoint-every"); },
      "DURATION", "How often (default 1s)");
  group.require("--handler-timeout", "--on-violation");
  group.require("--checkpoint-every", "--checkpoint");
  group.require("--watch", "--follow");
  group.require("--allow-conflicts", "--watch");
  group.require("--metrics", "--follow");
  add_flags(command.add_group("Prometheus as the trace"), flags.prometheus);
}

void settle_live_flags(CheckFlags& flags) {
  const LiveFlags& live = flags.live;
  vet(live.prometheus, live.follows);
  vet_files(flags);
  vet_companions(flags);
  if (live.has_wall_clock && !live.follows) throw UsageError("--clock wall needs --follow");
  if (live.handler && live.handler->find_first_not_of(" \t\n") == std::string::npos) {
    throw UsageError("--on-violation: give a command");
  }
  if (live.goes_on() && !live.is_end_given()) flags.request.end = End::Open;
}

}  // namespace vigil::cli

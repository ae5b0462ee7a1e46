#include "live_check.h"

#include <csignal>
#include <filesystem>
#include <sstream>
#include <utility>

#include "prometheus_flags.h"
#include "signals.h"
#include "vigil/live/log/open_log.h"
#include "vigil/live/results.h"
#include "vigil/program/request.h"
#include "vigil/program/terminal.h"
#include "vigil/text/read.h"

namespace vigil::cli {
namespace {

/// Its lines, less those that are blank and the blanks around the others.
std::vector<std::string> substance_of(const std::string& preamble) {
  constexpr const char* kBlanks = " \t\r";
  std::vector<std::string> lines;
  std::istringstream text(preamble);
  for (std::string line; std::getline(text, line);) {
    const std::size_t first = line.find_first_not_of(kBlanks);
    if (first == std::string::npos) continue;
    lines.push_back(line.substr(first, line.find_last_not_of(kBlanks) + 1 - first));
  }
  return lines;
}

}  // namespace

bool are_alike(const std::string& preamble, const std::string& other) {
  return substance_of(preamble) == substance_of(other);
}

Resuming::Resuming(const CheckFlags& flags, Loaded& input)
    : file_(*flags.live.checkpoint),
      found_(file_.read()),
      preamble_(preamble_of(input, flags.spec)) {
  if (!found_) return;
  if (found_->roll) throw file_.refusal("was written with --watch, so give that again");
  text::Result stored = text::read_automata({input.spec().source.name, found_->automata},
                                            {.allow_python = flags.spec.allow_python});
  if (!stored.module) {
    throw file_.refusal("has automata that this vigil cannot read: " +
                        stored.diagnostics.at(0).message);
  }
  if (!are_alike(stored.preamble, preamble_)) {
    throw file_.refusal(
        "is that of another specification, or of other values of --set, --time, --time-unit, "
        "--event or --where");
  }
  input = {std::nullopt, std::move(stored.module), std::move(stored.preamble)};
}

live::Saving Resuming::saving(const pipeline::Checker& checker, std::chrono::nanoseconds every) {
  return {&file_, found_ ? found_->automata : checker.automata, every, std::exchange(found_, {})};
}

report::Status watch(const pipeline::Checker& checker, CheckFlags& flags,
                     std::optional<live::Saving> saving, live::Revising* revising) {
  const LiveFlags& live = flags.live;
  std::signal(SIGPIPE, SIG_IGN);
  const live::Results results(flags.output, saving.has_value());
  report::Request& request = flags.request;
  request.colour = request.all ? program::takes_colour(stderr)
                               : flags.output.empty() && program::takes_colour(stdout);
  const std::string name = live.polls() ? name_of(live.prometheus) : request.traces.front();
  std::error_code absent;
  const bool is_pipe = !live.polls() && (name == "-" || std::filesystem::is_other(name, absent));
  const auto open = [&](const live::Terms& terms) {
    return live.polls() ? open_source(for_plan(live.prometheus, checker.plan), terms)
                        : open_log(name, terms);
  };
  return live::watch(
      checker.plan, checker.engine, request,
      {name, open, live.follows, live.has_wall_clock, is_pipe, live.handler_options(), live.metrics,
       std::move(saving), &bell_of_signals(), revising},
      {[&](std::string_view text) { return results.write(text); }, program::say});
}

report::Status check_with_handler(const pipeline::Checker& checker, const CheckFlags& flags) {
  live::Handler handler(flags.live.handler_options().value(), program::say);
  const report::Status status =
      program::serve_request(checker.plan, checker.engine, flags.request, flags.output,
                             [&](std::string_view violation) { handler.give(violation); });
  while (!handler.drain(std::chrono::hours(1))) {
  }
  return status;
}

}  // namespace vigil::cli

#include "mine_run.h"

#include <poll.h>

#include <algorithm>
#include <chrono>
#include <memory>

#include "signals.h"
#include "vigil/live/handler_process.h"
#include "vigil/mine_loop/rig/command_rig.h"
#include "vigil/program/terminal.h"
#include "vigil/report/quoting.h"

namespace vigil::cli {
namespace {

constexpr std::size_t kRefutationsOfARound = 3;

std::chrono::milliseconds timeout_of_rig(const RunFlags& flags) {
  if (!flags.timeout) return std::chrono::seconds(10);
  const trace::Int128 milliseconds =
      std::min<trace::Int128>(flags.timeout->amount.billionths, INT64_MAX) *
      nanoseconds_in(flags.timeout->unit.value_or(trace::TimeUnit::Second)) / trace::Decimal::kOne /
      1'000'000;
  if (milliseconds < 1) throw program::UsageError("--run-timeout must be 1 ms or more");
  return std::chrono::milliseconds(std::min<trace::Int128>(milliseconds, INT32_MAX));
}

std::string last_words_of_loop(const mine::LoopResult& result) {
  const std::size_t rounds = result.miner.rounds().size();
  const std::string kept = result.rules.empty() ? "" : "note: the rules so far are kept\n";
  const std::string untested =
      result.untested == 0
          ? "\n"
          : "; left out as not yet tested: " + std::to_string(result.untested) + "\n";
  switch (result.end) {
    case mine::LoopEnd::Settled:
      return "note: round " + std::to_string(rounds) + " changed nothing" + untested;
    case mine::LoopEnd::OutOfRounds:
      return "note: stopped at --rounds " + std::to_string(rounds) + ", before the rules settled" +
             untested;
    case mine::LoopEnd::Failed: return "error: " + result.failure + "\n" + kept;
    case mine::LoopEnd::Interrupted:
      return "error: interrupted in round " + std::to_string(rounds + 1) + "\n" + kept;
  }
  return "";
}

}  // namespace

void add_flags(Command command, RunFlags& flags) {
  Command group = command.add_group("Driving a rig");
  mine::LoopOptions& loop = flags.loop;
  group.add("--run", flags.command, "CMD", "Test the rules on this simulator or test rig");
  group.add_choice("--steer", loop.steering,
                   {{"guided", mine::Steering::Guided}, {"random", mine::Steering::Random}},
                   "How its inputs are chosen");
  group.add_number("--rounds", loop.rounds, 1, 10'000, "Stop after this many rounds (default: 10)");
  group.add_number("--steps", loop.steps, 1, 10'000'000, "The steps of a round (default: 20000)");
  group.add_number("--run-length", loop.longest_run, 2, 1'000'000,
                   "The most steps from one reset to the next (default: 400)");
  group.add_duration("--run-timeout", flags.timeout, "How long an answer may take (default: 10s)");
  group.add("--keep-runs", loop.folder, "DIR", "Write each run's trace and input there");
  for (const char* name :
       {"--steer", "--rounds", "--steps", "--run-length", "--run-timeout", "--keep-runs"}) {
    command.require(name, "--run");
  }
}

mine::LoopResult mine_with_rig(const RunFlags& flags, std::vector<mine::Source> sources,
                               mine::Request request, mine::Progress progress,
                               const std::function<void(const std::string&)>& say) {
  const std::chrono::milliseconds timeout = timeout_of_rig(flags);
  live::keep_statuses_of_children();
  // The miner keeps this function, and must still confirm its rules after an interruption.
  const auto is_looping = std::make_shared<bool>(true);
  progress.is_cancelled = [is_looping, bell = bell_of_signals().descriptor()] {
    pollfd rung{bell, POLLIN, 0};
    return *is_looping && poll(&rung, 1, 0) > 0;
  };
  try {
    mine::LoopResult result = mine::run_loop(
        [&] { return mine::start_rig(*flags.command, timeout, progress.is_cancelled); },
        std::move(sources), std::move(request), flags.loop, progress,
        [&](const mine::Round& round) { say(as_text(round, kRefutationsOfARound)); });
    *is_looping = false;
    say(last_words_of_loop(result));
    return result;
  } catch (const mine::Cancelled&) {
    throw program::UsageError("interrupted before any rule was mined");
  }
}

std::string json_of_run(const RunFlags& flags, const mine::LoopResult& result) {
  constexpr std::array kEnds{"settled", "rounds", "failed", "interrupted"};
  const bool is_guided = flags.loop.steering == mine::Steering::Guided;
  return std::string(R"({"steer": ")") + (is_guided ? "guided" : "random") + R"(", "end": ")" +
         kEnds.at(static_cast<std::size_t>(result.end)) + R"(", "untested": )" +
         std::to_string(result.untested) + R"(, "failure": )" +
         (result.failure.empty() ? "null" : report::json_string(result.failure)) + "}";
}

}  // namespace vigil::cli

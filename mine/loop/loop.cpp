#include "vigil/mine_loop/loop.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include "vigil/mine_loop/habits.h"
#include "vigil/mine_loop/probation.h"
#include "vigil/mine_loop/rig/protocol.h"
#include "vigil/mine_loop/shelf.h"
#include "vigil/mine_loop/steer/driver.h"
#include "vigil/mine_rules/rules.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"

namespace vigil::mine {
namespace {

std::set<std::string> canonical_texts_of(const std::vector<Rule>& rules) {
  std::set<std::string> texts;
  for (const Rule& rule : rules) texts.insert(canonical(rule));
  return texts;
}

/// The miner would sort such a run, and so mine steps in an order in which they were never taken.
void refuse_clock_that_goes_back(const std::vector<Source>& runs, LoadOptions options) {
  options.roles = {};
  const Table table = load(runs, options);
  const auto run = std::ranges::find(table.traces, true, &Trace::was_sorted);
  if (run == table.traces.end() || options.reading.sort || options.reading.reorder) return;
  throw RigFailure(fmt::format(
      "to keep time: {} was taken as its clock, but goes back in {}\n  help: if it is no clock, "
      "give --time rows, or --time FIELD",
      trace::excerpt(fmt::format("{}", fmt::join(table.clock_request.fields, " "))),
      trace::printable(run->name)));
}

class Rounds {
 public:
  Rounds(Rig& rig, const Shelf& shelf, const LoopOptions& options, LoopResult& result)
      : shelf_(shelf),
        options_(options),
        result_(result),
        driver_(rig, options.steering, result.miner.request().options.seed, options.longest_run),
        candidates_(result.rules) {}

  /// Gives whether anything changed. Throws what ends the loop, having learnt what it could.
  bool play(const Progress& progress, const std::function<void(const Round&)>& hear) {
    ++number_;
    const std::size_t first_run = driver_.history().runs.size();
    std::optional<RigFailure> failure;
    try {
      driver_.drive(options_.steps, {candidates_, doubtful_rules()}, progress);
    } catch (const RigFailure& fault) {
      failure.emplace(place() + fault.what() + how_to_repeat(), fault.is_out_of_step);
    } catch (const Cancelled&) {
      shelve(first_run);
      throw;
    }
    std::vector<Source> runs = shelve(first_run);
    if (failure && (failure->is_out_of_step || runs.empty())) throw RigFailure(*failure);
    refuse_clock_that_goes_back(runs, result_.miner.request().load);
    const bool has_changed = learn(std::move(runs), first_run, !failure, hear);
    if (failure) throw RigFailure(*failure);
    return has_changed;
  }

 private:
  [[nodiscard]] std::vector<Rule> doubtful_rules() const {
    std::vector<Rule> rules;
    for (const Candidate& candidate : result_.miner.row_candidates()) {
      if (!candidate.is_established) rules.push_back(candidate.rule);
    }
    return rules;
  }

  [[nodiscard]] std::string place() const {
    const History& history = driver_.history();
    const PastRun& run = history.runs.back();
    std::string words =
        fmt::format("in round {}, run {} (reset with {})", number_, history.runs.size(), run.seed);
    if (run.actions.size() == run.sights.size()) return words + ": ";
    std::string step = step_message(history.inputs, run.actions.back());
    step.pop_back();
    return words + fmt::format(", at step {}, {}: ", run.actions.size(), trace::printable(step));
  }

  [[nodiscard]] std::string how_to_repeat() const {
    if (!shelf_.keeps()) return "";
    return "\n  note: that run's input is in " +
           trace::printable(shelf_.inputs_path(driver_.history().runs.size() - 1));
  }

  std::vector<Source> shelve(std::size_t run) {
    std::vector<Source> sources;
    for (std::string& rows : driver_.take_traces()) {
      shelf_.keep(driver_.history(), run, rows);
      if (!rows.empty()) sources.push_back({shelf_.trace_path(run), std::move(rows)});
      ++run;
    }
    return sources;
  }

  bool learn(std::vector<Source> runs, std::size_t first_run, bool is_whole,
             const std::function<void(const Round&)>& hear) {
    const History& history = driver_.history();
    Round& round = result_.miner.learn(std::move(runs));
    std::vector<Rule> mined = without_habits(result_.miner.rules(), history, options_.longest_run);
    const std::set<std::string> reported = canonical_texts_of(result_.rules);
    // A round that was cut short has put nothing new to the test.
    if (is_whole) {
      probation_.review(candidates_, round.refuted, result_.miner.entries_of(mined),
                        driver_.is_noisy());
    }
    result_.rules = mined;
    std::erase_if(result_.rules, [&](const Rule& rule) {
      return !probation_.passes(rule) && (is_whole || !reported.contains(canonical(rule)));
    });
    const bool has_pending =
        std::ranges::any_of(mined, [&](const Rule& rule) { return probation_.is_halfway(rule); });
    result_.untested = mined.size() - result_.rules.size();
    const bool has_same_candidates = canonical_texts_of(mined) == canonical_texts_of(candidates_);
    candidates_ = std::move(mined);

    round.rules = result_.miner.entries_of(result_.rules);
    round.added = static_cast<std::size_t>(std::ranges::count_if(
        result_.rules, [&](const Rule& rule) { return !reported.contains(canonical(rule)); }));
    const bool is_quiet = round.added == 0 && result_.rules.size() == reported.size();
    const bool was_quiet = std::exchange(was_quiet_, is_quiet);

    std::size_t steps = 0;
    for (std::size_t run = first_run; run < history.runs.size(); ++run) {
      steps += history.runs[run].sights.size();
    }
    const Driver::Coverage coverage = driver_.coverage();
    round.counts = {{"steps", steps}, {"states", coverage.states}};
    if (hear) hear(round);
    // Mining may never run out of accidents, each of which the next round refutes.
    return !(is_quiet && (has_same_candidates || was_quiet)) || has_pending ||
           coverage.last_new_mode >= first_run;
  }

  const Shelf& shelf_;
  const LoopOptions& options_;
  LoopResult& result_;
  Driver driver_;
  Probation probation_;
  std::vector<Rule> candidates_;
  std::size_t number_ = 0;
  bool was_quiet_ = false;
};

}  // namespace

LoopResult run_loop(const std::function<std::unique_ptr<Rig>()>& start, std::vector<Source> sources,
                    Request request, const LoopOptions& options, const Progress& progress,
                    const std::function<void(const Round&)>& hear) {
  constexpr std::size_t kMostDoubtful = 100;
  if (options.steering == Steering::Guided) request.most_doubtful = kMostDoubtful;
  const Shelf shelf(options.folder);
  std::unique_ptr<Rig> rig;
  std::string failure;
  try {
    rig = start();
    for (const Input& input : rig->inputs()) request.options.inputs.push_back(input.name);
  } catch (const RigFailure& fault) {
    failure = std::string("the rig failed to start: ") + fault.what();
  }
  LoopResult result{Miner(std::move(sources), std::move(request), progress)};
  result.rules = result.miner.rules();
  const auto fail = [&](std::string words) {
    result.end = LoopEnd::Failed;
    result.failure = std::move(words);
  };
  if (!rig) {
    fail(failure);
    return result;
  }

  std::string stage = "the rig failed ";
  try {
    Rounds rounds(*rig, shelf, options, result);
    for (std::size_t round = 0; round < options.rounds && result.end != LoopEnd::Settled; ++round) {
      if (!rounds.play(progress, hear)) result.end = LoopEnd::Settled;
    }
    stage += "after its last step: ";
    rig->finish();
  } catch (const RigFailure& fault) {
    fail(stage + fault.what());
  } catch (const trace::Error& fault) {
    fail(std::string("a run of the rig cannot be read as a trace:\n") + fault.what());
  } catch (const std::system_error& fault) {
    fail(fault.what());
  } catch (const Cancelled&) {
    result.end = LoopEnd::Interrupted;
  }
  return result;
}

}  // namespace vigil::mine

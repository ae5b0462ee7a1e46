// -O2 against monitors written by hand, on the same columns in memory.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "baselines/columns/monitors.h"
#include "optimiser/optimiser.h"
#include "vigil/measure/replay.h"
#include "vigil/run/bind.h"
#include "workloads/logs.h"

namespace vigil::bench::optimiser {
namespace {

struct Race {
  std::string name;
  std::string spec;
  std::vector<std::string> fields;  ///< As the hand-written monitor takes them.
  std::string (*log)(std::int64_t, Pace);
  std::vector<by_hand::Found (*)(const by_hand::Task&)> monitors;  ///< The fastest counts.
};

std::vector<Race> races_at(Pace pace) {
  const std::string bound = std::to_string(bound_for(pace));
  return {
      {"absence in a scope",
       "After {q} until {r}, it is never the case that {p}",
       {"q", "r", "p"},
       scope_log,
       {by_hand::branching::absence, by_hand::branch_free::absence}},
      {"bounded response",
       "field latency, instances: int; "
       "if {latency > 500} then in response {instances >= 8} within " +
           bound,
       {"latency", "instances"},
       response_log,
       {by_hand::branching::response, by_hand::branch_free::response}},
      {"bounded precedence",
       "if {p} then it must be the case that {s} has occurred within " + bound +
           " without {z} in between",
       {"p", "s", "z"},
       precedence_log,
       {by_hand::branching::precedence, by_hand::branch_free::precedence}},
      {"minimum duration",
       fmt::format("once {{p}} it remains so for at least {}", pace.rows),
       {"p"},
       duration_log,
       {by_hand::branching::duration, by_hand::branch_free::duration}},
      {"a reply by id",
       R"(per id: if {"request"} then in response {"reply"} within )" + std::to_string(kReplyBound),
       {"event", "id"},
       request_log,
       {by_hand::replies}},
  };
}

std::vector<std::size_t> columns_of(const Race& race, const trace::Schema& schema) {
  std::vector<std::size_t> columns;
  for (const std::string& name : race.fields) {
    const auto field = std::ranges::find(schema.fields, name, &trace::FieldRequest::name);
    if (field == schema.fields.end()) throw std::runtime_error(race.name + " reads no " + name);
    columns.push_back(field - schema.fields.begin());
  }
  return columns;
}

/// The one bound that the specification writes, in the trace's ticks, which may be finer.
Ticks bound_of(const run::Plan& plan, const measure::Recording& recording) {
  for (run::Interval interval : plan.intervals) {
    if (!interval.upper) continue;
    interval.upper->open = false;
    return run::bind_intervals({interval}, recording.clock()).front().upper;
  }
  return 0;
}

Result run_race(const Race& race, Pace pace, const Scale& scale) {
  const measure::Candidate vigil =
      measure::compile(spec_of(race.spec), level(2), {.explains = false});
  const auto recording = record(vigil, race.log(scale.rows / (scale.is_quick ? 40 : 10), pace));
  const std::vector<std::size_t> columns = columns_of(race, vigil.checker.plan.schema);
  const by_hand::Task task{recording->batches(), columns, bound_of(vigil.checker.plan, *recording)};
  const measure::Replay replay(vigil, *recording);

  const measure::Violations want = replay.examine().outcomes.front().closed;
  std::vector<std::function<void()>> contestants{[&] { replay.run(); }};
  for (const auto monitor : race.monitors) {
    const by_hand::Found found = monitor(task);
    if (found.violations != want.count || found.first != want.first) {
      throw std::runtime_error(
          fmt::format("{}, {}: vigil finds {} violations from row {}, and a hand-written monitor "
                      "{} from row {}",
                      race.name, pace.name, want.count, want.first, found.violations, found.first));
    }
    contestants.emplace_back([&task, monitor] { monitor(task); });
  }
  const std::vector<measure::Timing> times = measure::time_in_turns(
      contestants, {.runs = 4 * scale.runs, .least_seconds = scale.is_quick ? 0.002 : 0.02});
  const double ours = times.front().seconds;
  const double theirs =
      std::ranges::min(std::span(times).subspan(1), {}, &measure::Timing::seconds).seconds;
  const double to_row = 1e9 / static_cast<double>(recording->rows());
  return {fmt::format("{}, {}", race.name, pace.name), std::nullopt,
          fmt::format("{:.2f} ns a row against {:.2f} by hand: {:.2f} times; {} violations",
                      ours * to_row, theirs * to_row, ours / theirs, want.count),
          Target{"as fast", ours <= theirs}};
}

}  // namespace

std::vector<Result> handwritten(const Scale& scale) {
  std::vector<Result> results;
  for (const Pace pace : {kSparse, kDense}) {
    for (const Race& race : races_at(pace)) results.push_back(run_race(race, pace, scale));
  }
  return results;
}

}  // namespace vigil::bench::optimiser

#include "vigil/measure/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "vigil/measure/replay.h"
#include "vigil/trace/printable.h"

namespace vigil::measure {
namespace {

Exact exact_for(const run::Property& property, automata::Detail detail) {
  if (detail == automata::Detail::Each) return Exact::Rows;
  return detail == automata::Detail::Count || property.probability ? Exact::Counts : Exact::First;
}

void require_agreement(const Candidate& a, const Examination& of_a, const Candidate& b,
                       const Examination& of_b) {
  const std::vector<run::Property>& properties = a.checker.plan.properties;
  for (std::size_t i = 0; i < properties.size(); ++i) {
    const auto how =
        difference(of_a.outcomes[i], of_b.outcomes[i], exact_for(properties[i], a.detail));
    if (!how) continue;
    throw Disagreement(fmt::format("the pipelines {} and {} disagree on property {}: {}",
                                   trace::printable(a.name), trace::printable(b.name),
                                   trace::excerpt(properties[i].name), *how));
  }
}

}  // namespace

std::vector<Candidate> compile_each(const Input& input, const std::vector<Pipeline>& pipelines,
                                    const Conditions& conditions, const Effort& effort) {
  const double start = cpu_seconds();
  std::vector<Candidate> candidates;
  candidates.reserve(pipelines.size());
  for (const Pipeline& pipeline : pipelines) {
    candidates.push_back(compile(input, pipeline, conditions));
  }
  // The first compilation of a process also starts LLVM, which matters only to a short one.
  constexpr double kSecondsForPipeline = 0.1;
  const double enough = start + kSecondsForPipeline * static_cast<double>(pipelines.size());
  for (int run = 1; run < effort.runs && cpu_seconds() < enough; ++run) {
    for (std::size_t i = 0; i < pipelines.size(); ++i) {
      double& least = candidates[i].compile_seconds;
      least = std::min(least, compile(input, pipelines[i], conditions).compile_seconds);
    }
  }
  return candidates;
}

Comparison compare(const std::vector<Candidate>& candidates, const Recording& recording,
                   const Effort& effort) {
  std::vector<Examination> found;
  std::vector<std::function<void()>> runs;
  for (const Candidate& candidate : candidates) {
    const Replay replay(candidate, recording);
    found.push_back(replay.examine());
    require_agreement(candidates.front(), found.front(), candidate, found.back());
    runs.emplace_back([replay] { replay.run(); });
  }

  Comparison comparison{recording.rows()};
  for (const Outcome& outcome : found.front().outcomes) {
    ++comparison.properties;
    if (outcome.closed.count > 0) ++comparison.violated;
  }
  const std::vector<Timing> timings = time_in_turns(runs, effort);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    comparison.figures.push_back({candidates[i].name,
                                  timings[i].seconds * 1e9 / static_cast<double>(recording.rows()),
                                  timings[i].noise, found[i].state_bytes, found[i].code_bytes,
                                  candidates[i].compile_seconds});
  }
  return comparison;
}

}  // namespace vigil::measure

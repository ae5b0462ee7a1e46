// What each pass buys, by leaving it out of -O2; and -O2 against -O0.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <stdexcept>
#include <utility>

#include "optimiser/cases.h"
#include "optimiser/optimiser.h"
#include "optimiser/ratios.h"
#include "vigil/measure/replay.h"
#include "workloads/logs.h"

namespace vigil::bench::optimiser {
namespace {

using measure::Candidate;

/// Then they compile to the same code.
bool are_same(const automata::Module& a, const automata::Module& b) {
  const logic::Graph& graph = a.spec.graph;
  const logic::Graph& other = b.spec.graph;
  if (a.networks != b.networks || a.common != b.common) return false;
  // Both networks name only nodes that both graphs have.
  for (std::uint32_t i = 0; i < std::min(graph.size(), other.size()); ++i) {
    if (graph[logic::NodeId{i}] != other[logic::NodeId{i}]) return false;
  }
  return std::ranges::equal(graph.intervals(), other.intervals(), [](const auto& x, const auto& y) {
    return x.lower == y.lower && x.upper == y.upper;
  });
}

/// -O2, -O0, and -O2 without each pass that makes a difference.
struct Field {
  std::vector<Candidate> candidates;
  std::vector<measure::Pipeline> pipelines = {level(2), level(0)};
  std::vector<std::string> without = {"", ""};
  std::function<Candidate(const measure::Pipeline&)> compile = nullptr;
};

/// As `vigil check` compiles, or the library.
Field compile_field(const logic::Spec& spec, passes::Target target) {
  const measure::Conditions conditions{
      {.target = target}, automata::Detail::Count, target == passes::Target::Batches};
  const auto automata_of = [&](const measure::Pipeline& pipeline) {
    return passes::optimise(spec, {.detail = conditions.detail, .explains = conditions.explains},
                            {pipeline.passes, conditions.context});
  };
  Field field;
  field.compile = [&spec, conditions](const measure::Pipeline& pipeline) {
    return measure::compile(spec, pipeline, conditions);
  };
  const automata::Module whole = automata_of(level(2));
  for (const measure::Pipeline& pipeline : measure::each_left_out(level(2))) {
    if (are_same(whole, automata_of(pipeline))) continue;
    field.pipelines.push_back(pipeline);
    field.without.push_back(pipeline.name.substr(pipeline.name.find(",-") + 2));
  }
  std::ranges::transform(field.pipelines, std::back_inserter(field.candidates), field.compile);
  return field;
}

double over(std::size_t a, std::size_t b) {
  // A monitor may have no state, or no code, at all.
  return static_cast<double>(std::max<std::size_t>(a, 1)) /
         static_cast<double>(std::max<std::size_t>(b, 1));
}

/// A formula that could not fail, or a trace that does, would measure something else.
void require_verdict(const Candidate& candidate, const measure::Recording& log, bool holds) {
  if ((measure::Replay(candidate, log).examine().outcomes.front().closed.count == 0) != holds) {
    throw std::runtime_error(holds ? "it fails on its own log" : "it holds on its failing log");
  }
}

class Survey {
 public:
  explicit Survey(const Scale& scale)
      : rows_(std::max<std::int64_t>(scale.rows / (scale.is_quick ? 300 : 150), 1)),
        effort_{scale.runs, 0.0005},
        sparse_(random_log(rows_, kSparse)),
        dense_(random_log(rows_, kDense)) {}

  void add(const Case& example) {
    const logic::Spec spec = spec_of(example.spec);
    const Field batches = compile_field(spec, passes::Target::Batches);
    const Field rows = compile_field(spec, passes::Target::Rows);
    const Candidate& reader = batches.candidates.front();
    const auto run_on = [&](std::string_view name, const measure::Recording& log, bool is_judge) {
      add(batches, log, {example.set, example.name, name, "batches"}, is_judge);
      add(rows, log, {example.set, example.name, name, "rows"}, is_judge);
    };
    run_on(kSparse.name, *record(reader, sparse_), !example.own_log);
    run_on(kDense.name, *record(reader, dense_), !example.own_log);
    if (!example.own_log) return;
    const auto own = record(reader, example.own_log(rows_));
    if (example.failing_log) {
      require_verdict(reader, *own, true);
      require_verdict(reader, *record(reader, example.failing_log()), false);
    }
    run_on("own", *own, true);
  }

  [[nodiscard]] const std::vector<Ratio>& ratios() const { return ratios_; }

 private:
  struct Range {
    double least = 1;
    double most = 1;
  };

  void add(const Field& field, const measure::Recording& log, Ratio ratio, bool judges_passes) {
    std::vector<Candidate> candidates = field.candidates;
    if (!judges_passes) candidates.resize(2);
    const std::vector<measure::Figures> figures = compare(candidates, log, effort_).figures;
    for (std::size_t i = 1; i < figures.size(); ++i) {
      ratio.without = field.without[i];
      ratio.state = over(figures[0].state_bytes, figures[i].state_bytes);
      ratio.code = over(figures[0].code_bytes, figures[i].code_bytes);
      ratio.time = figures[0].nanoseconds / figures[i].nanoseconds;
      // The extreme of many measurements is likely to be noise, so it is measured afresh.
      Range& range = ranges_[{ratio.target, ratio.without}];
      const bool is_loss = ratio.without.empty() && ratio.time > kMostLoss;
      if (is_loss || ratio.time < range.least || ratio.time > range.most) {
        ratio.time = time_with_care(field, i, log);
        range = {std::min(range.least, ratio.time), std::max(range.most, ratio.time)};
      }
      ratios_.push_back(ratio);
    }
  }

  /// A slow spell can outlast one round, and where code lands in memory can double its time. So a
  /// loss gets more rounds, each compiled anew, and each side's best run of all counts.
  [[nodiscard]] double time_with_care(const Field& field, std::size_t other,
                                      const measure::Recording& log) const {
    constexpr int kMostRounds = 3;
    const measure::Effort effort{std::max(3 * effort_.runs, 10), 2 * effort_.least_seconds};
    double of_a = HUGE_VAL;
    double of_b = HUGE_VAL;
    std::vector<std::vector<Candidate>> pairs;  // Kept, so that the next lands elsewhere.
    for (int round = 0; round < kMostRounds; ++round) {
      pairs.push_back({field.compile(field.pipelines[0]), field.compile(field.pipelines[other])});
      const std::vector<measure::Figures> figures = compare(pairs.back(), log, effort).figures;
      of_a = std::min(of_a, figures[0].nanoseconds);
      of_b = std::min(of_b, figures[1].nanoseconds);
      if (of_a <= kMostLoss * of_b) break;
    }
    return of_a / of_b;
  }

  std::int64_t rows_;
  measure::Effort effort_;
  std::string sparse_;
  std::string dense_;
  std::vector<Ratio> ratios_;
  std::map<std::pair<std::string_view, std::string>, Range> ranges_;
};

}  // namespace

std::vector<Result> each_pass(const Scale& scale) {
  Survey survey(scale);
  const std::vector<Case> cases = all_cases();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    // Each pattern has 5 cases and each of Timescales 6, so this meets all scopes, tenses and
    // bounds.
    constexpr std::size_t kQuickStride = 7;
    if (scale.is_quick && cases[i].set != kSets[2] && i % kQuickStride != 0) continue;
    try {
      survey.add(cases[i]);
    } catch (const std::exception& error) {
      throw std::runtime_error(
          fmt::format("{}: {}\n  {}", cases[i].name, error.what(), cases[i].spec));
    }
  }
  std::vector<std::string> names;
  for (const passes::Pass& pass : level(2).passes) {
    if (std::ranges::count(names, pass.name) == 0) names.push_back(pass.name);
  }
  return summarise(survey.ratios(), names);
}

}  // namespace vigil::bench::optimiser

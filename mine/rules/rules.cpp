#include "vigil/mine_rules/rules.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "vigil/mine_rules/redundancy.h"
#include "vigil/mine_rules/wording.h"

namespace vigil::mine {
namespace rules {
namespace {

std::vector<Finding> find_all(const Space& space, const Options& options, bool wants_doubtful,
                              const Progress& progress) {
  const Sample sample(space, options);
  const Hurdles hurdles(space, sample, options);
  const auto seeds = find_seeds(space, sample, options, 6, progress);
  std::vector<Finding> findings;
  const std::size_t threads =
      options.threads > 0 ? options.threads : std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::vector<Finding>> of_conclusion(seeds.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](const Progress& own) {
    for (std::size_t i = next++; i < seeds.size(); i = next++) {
      own.step("testing rules", static_cast<double>(i) / static_cast<double>(seeds.size()));
      of_conclusion[i] = judge(space, options, hurdles, sample.conclusions[i].term, seeds[i],
                               wants_doubtful ? 0.2 : 1);
    }
  };
  std::vector<std::future<void>> workers;
  for (std::size_t i = 1; i < std::min(threads, seeds.size()); ++i) {
    workers.push_back(std::async(std::launch::async, work, Progress{}));
  }
  try {
    work(progress);
  } catch (...) {
    next = seeds.size();  // The others stop at their next turn.
    throw;
  }
  for (std::future<void>& worker : workers) worker.get();
  for (std::vector<Finding>& some : of_conclusion)
    std::ranges::move(some, std::back_inserter(findings));
  std::erase_if(findings, [&](const Finding& it) {
    const bool looks_back = space.of(it.conditions.back().term).is_previous();
    return !can_word(space, it) || !(looks_back || options.wants(Form::SameRow));
  });
  return findings;
}

/// Makes one range of a lower and an upper bound that have the same conditions.
void join_bounds(const Space& space, const Options& options, std::vector<Finding>& findings) {
  for (Finding& low : findings) {
    if (!low.conclusion.lower || !low.is_established()) continue;
    const auto high = std::ranges::find_if(findings, [&](const Finding& it) {
      return it.conclusion.upper && !it.conclusion.lower && it.is_established() &&
             it.conclusion.term.variable == low.conclusion.term.variable &&
             std::ranges::equal(it.conditions, low.conditions, {}, &Clause::term, &Clause::term);
    });
    if (high == findings.end()) continue;
    Finding range = low;
    range.conclusion.upper = high->conclusion.upper;
    range.conclusion.term.high = high->conclusion.term.high;
    range.measures = measures_of(space, range);
    range.measures.log_p = std::max(low.measures.log_p, high->measures.log_p);
    if (!options.admits(range.measures)) continue;
    low = std::move(range);
    high->conditions.clear();
  }
  std::erase_if(findings, [](const Finding& it) { return it.conditions.empty(); });
}

}  // namespace
}  // namespace rules

std::vector<Candidate> mine_candidates(const Table& table, const Options& options,
                                       std::size_t most_doubtful, const Progress& progress) {
  if (!options.wants(Form::SameRow) && !options.wants(Form::NextRow)) return {};
  const rules::Space space(table, options, progress);
  std::vector<rules::Finding> findings = rules::without_redundant(
      space, rules::find_all(space, options, most_doubtful > 0, progress), most_doubtful, progress);
  rules::join_bounds(space, options, findings);
  std::vector<Candidate> candidates;
  candidates.reserve(findings.size());
  for (const rules::Finding& it : findings) candidates.push_back(rules::candidate_of(space, it));
  return candidates;
}

std::vector<Rule> mine_rules(const Table& table, const Options& options, const Progress& progress) {
  std::vector<Rule> found;
  for (Candidate& candidate : mine_candidates(table, options, 0, progress)) {
    found.push_back(std::move(candidate.rule));
  }
  return found;
}

}  // namespace vigil::mine

#include "vigil/explore/trials.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/explore/trail.h"
#include "vigil/trace/printable.h"

namespace vigil::explore {
namespace {

std::uint64_t whole_digest(const runner::Path& path) {
  std::vector<std::uint64_t> digests;
  digest(path, digests);
  return digests.back();
}

Culprit unrepeatable(Trail trail, const std::string& how) {
  return {{},
          {Finding::Kind::Unrepeatable, "the same decisions gave different behaviour: " + how},
          std::move(trail)};
}

}  // namespace

void add_surroundings(const runner::Runner& runner, Result& result) {
  result.context_read = runner.context_read();
  result.files = runner.files();
  result.reads_outside = runner.reads_outside();
  for (const std::string& warning : runner.warnings()) {
    result.warnings.push_back(trace::printable(warning));
  }
}

Trail Trials::whole_trail(const runner::Path& path) const {
  Trail trail = trail_of(path, setup_);
  trail.json_lines = judge_.json_lines_of(path);
  return trail;
}

Culprit Trials::culprit_of(const runner::Path& path, Finding finding) const {
  return {{decisions_of(path), static_cast<std::uint32_t>(path.steps.size()), whole_digest(path)},
          std::move(finding),
          whole_trail(path)};
}

Culprit Trials::trimmed(Culprit culprit) {
  // Every path has its start. Most fail with their last step, so that is asked first.
  std::uint32_t least = 1;
  for (bool is_first = true; least < culprit.recipe.limit; is_first = false) {
    const std::uint32_t most = culprit.recipe.limit;
    const std::uint32_t limit = is_first ? most - 1 : least + (most - least) / 2;
    const auto count =
        std::count_if(culprit.trail.steps.begin(), culprit.trail.steps.begin() + limit,
                      [](const Trail::Step& step) { return step.alternatives > 1; });
    const runner::Path& path =
        runner_.run(std::span(culprit.recipe.decisions).first(count), {.steps = limit});
    if (auto how = difference_between(culprit.trail, trail_of(path, setup_), limit - 1)) {
      return unrepeatable(std::move(culprit.trail), *how);
    }
    if (std::optional<Finding> finding = judge_.judge(path)) {
      culprit = culprit_of(path, std::move(*finding));
    } else {
      least = limit + 1;
    }
  }
  return culprit;
}

Culprit Trials::confirmed(const Culprit& culprit) {
  runner_.restart();
  const runner::Path& path =
      runner_.run(culprit.recipe.decisions, {.steps = culprit.recipe.limit, .keep_output = true});
  std::optional<Finding> finding = judge_.judge(path);
  if (!finding || whole_digest(path) != culprit.recipe.digest) {
    const std::string what = culprit.finding.violations.empty()
                                 ? culprit.finding.message
                                 : culprit.finding.violations.front().requirement + " is violated";
    const std::optional<std::string> how =
        difference_between(culprit.trail, trail_of(path, setup_));
    return unrepeatable(culprit.trail, fmt::format("{} (the first had failed: {})",
                                                   how.value_or("a second run differed"), what));
  }
  judge_.explain(path, *finding);
  return culprit_of(path, std::move(*finding));
}

Culprit Trials::strayed(const Fork& fork, Trail trail, std::uint32_t limit) {
  runner::Decisions decisions = fork.decisions();
  decisions.pop_back();
  const Trail other = trail_of(runner_.run(decisions, {.steps = limit}), setup_);
  const std::optional<std::string> how = difference_between(trail, other, fork.depth);
  return unrepeatable(std::move(trail), how.value_or(fmt::format("two runs differed before step {}",
                                                                 fork.depth + 1)));
}

std::optional<Culprit> Trials::repeat(const Recipe& recipe) {
  const runner::Path& path = runner_.run(recipe.decisions, {.steps = recipe.limit});
  if (whole_digest(path) == recipe.digest) return std::nullopt;
  // Only a digest is left of the first run, so a third must show where they part.
  Trail trail = whole_trail(path);
  runner_.restart();
  const Trail third = trail_of(runner_.run(recipe.decisions, {.steps = recipe.limit}), setup_);
  const std::optional<std::string> how = difference_between(trail, third);
  return unrepeatable(std::move(trail), how.value_or("a path that had passed differed when it was "
                                                     "run again"));
}

}  // namespace vigil::explore

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/explore/explore.h"
#include "vigil/explore/token.h"
#include "vigil/explore/trail.h"
#include "vigil/explore/trials.h"
#include "vigil/report/wording.h"

namespace vigil::explore {
namespace {

/// How many of the path's steps are the token's.
std::size_t steps_in_common(const runner::Path& path, const Token& token) {
  std::size_t same = 0;
  while (same < std::min(path.steps.size(), token.steps.size()) &&
         spelling_of(path, path.steps[same]) == token.steps[same].text) {
    ++same;
  }
  return same;
}

std::string divergence_words(const Trail& trail, const Token& token, std::size_t step) {
  const std::string start = fmt::format("the code has left the recorded path at step {} of {}",
                                        step + 1, token.steps.size());
  const runner::StepKind was = token.steps[step].kind;
  if (step == trail.steps.size()) {
    return fmt::format("{}, which was {}: the path now ends before it", start, name_of(was));
  }
  const Trail::Step& now = trail.steps[step];
  if (now.kind == was) {
    return fmt::format("{}: {} has other tasks or alternatives than it had", start,
                       step_words(now));
  }
  return fmt::format("{}, which was {}, and is now {}", start, name_of(was), step_words(now));
}

/// Runs the token's path for as long as the code keeps to it, and one step more.
const runner::Path& follow(runner::Runner& runner, const Token& token) {
  const auto steps = static_cast<std::uint32_t>(token.steps.size());
  const runner::Path& path = runner.run(token.decisions, {.steps = steps, .keep_output = true});
  const auto same = static_cast<std::uint32_t>(steps_in_common(path, token));
  if (same == steps) return path;
  // Decisions that do not fit would hide what the code does instead.
  return runner.run(decisions_of(path, same), {.steps = same + 1, .keep_output = true});
}

}  // namespace

Result replay(const logic::Spec& spec, const runner::Setup& setup, std::string_view token,
              const std::string& event_field) {
  const auto start = std::chrono::steady_clock::now();
  const Token recorded = read_token(token);
  Judge judge(spec, setup, event_field);
  runner::Runner runner(setup);
  Result result{.paths = 1};

  const runner::Path* path = &follow(runner, recorded);
  const std::size_t same = steps_in_common(*path, recorded);
  const bool diverges = same < recorded.steps.size();
  // A path that ends early by failing says more than that it has diverged.
  if (!diverges || path->steps.size() == same) result.finding = judge.judge(*path);
  if (diverges && !result.finding) {
    result.finding = {Finding::Kind::Diverged,
                      divergence_words(trail_of(*path, setup), recorded, same)};
  }
  if (!result.finding && path->ending.kind == runner::EndingKind::StepBound) {
    result.bounds.steps += static_cast<std::uint32_t>(same);
    path = &runner.run(recorded.decisions, {.steps = result.bounds.steps, .keep_output = true});
    result.finding = judge.judge(*path);
    result.warnings.push_back(
        fmt::format("nothing fails in the token's {}, so the path went on by first alternatives",
                    report::counted(std::ssize(recorded.steps), "step")));
  }
  if (result.finding) judge.explain(*path, *result.finding);

  const runner::EndingKind ending = path->ending.kind;
  result.verdict = result.finding ? Result::Verdict::Fails : Result::Verdict::Passes;
  result.trail = Trials(setup, runner, judge).whole_trail(*path);
  result.longest = static_cast<std::uint32_t>(path->steps.size());
  result.assumed = ending == runner::EndingKind::Assumed ? 1 : 0;
  result.cut =
      ending == runner::EndingKind::StepBound || ending == runner::EndingKind::SizeBound ? 1 : 0;
  add_surroundings(runner, result);
  result.elapsed = std::chrono::steady_clock::now() - start;
  return result;
}

}  // namespace vigil::explore

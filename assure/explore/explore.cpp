#include "vigil/explore/explore.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "vigil/explore/frontier.h"
#include "vigil/explore/judge.h"
#include "vigil/explore/trail.h"
#include "vigil/explore/trials.h"

namespace vigil::explore {
namespace {

using Clock = std::chrono::steady_clock;

/// The first 15, and then eight in each doubling.
bool is_sampled(std::int64_t path) {
  const auto number = static_cast<std::uint64_t>(path);
  return number % std::max<std::uint64_t>(std::bit_floor(number) / 8, 1) == 0;
}

/// See Note [Shallow forks first]. Once a path fails, it goes on among those that are shorter.
class Search {
 public:
  Search(const logic::Spec& spec, const runner::Setup& setup, const Bounds& bounds,
         const std::string& event_field)
      : judge_(spec, setup, event_field),
        runner_(setup),
        trials_(setup, runner_, judge_),
        frontier_(bounds),
        bounds_(bounds),
        limit_(bounds.steps),
        result_{.bounds = bounds} {}

  Result run() && {
    visit(runner_.run({}, {.steps = limit_}), 0);
    settle();
    while (!frontier_.empty() && !is_over()) {
      run_turn();
      settle();
    }
    if (!culprit_) repeat_sample();
    if (culprit_ && !is_unrepeatable()) culprit_ = trials_.confirmed(*culprit_);
    conclude();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_unrepeatable() const {
    return culprit_ && culprit_->finding.kind == Finding::Kind::Unrepeatable;
  }

  [[nodiscard]] std::chrono::milliseconds spent() const {
    return std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start_);
  }

  /// The bound that allows no further path, if there is one.
  [[nodiscard]] std::optional<Bound> exhausted() const {
    if (result_.paths >= bounds_.paths) return Bound::Paths;
    if (bounds_.stop != nullptr && *bounds_.stop) return Bound::Stop;
    if (spent() >= bounds_.time) return Bound::Time;
    return std::nullopt;
  }

  bool is_over() {
    if (is_unrepeatable()) return true;
    stopped_by_ = exhausted();
    return stopped_by_.has_value();
  }

  /// The child runs a turn's paths at one go, so slow ones must come in short turns.
  void run_turn() {
    constexpr std::int64_t kLongestTurn = 256;
    constexpr std::chrono::milliseconds kSlowTurn{500};
    std::vector<Fork> forks;
    std::vector<runner::Decisions> prefixes;
    while (!frontier_.empty() &&
           std::ssize(forks) < std::min(turn_, bounds_.paths - result_.paths)) {
      forks.push_back(frontier_.take());
      prefixes.push_back(forks.back().decisions());
    }
    const Clock::time_point began = Clock::now();
    std::size_t visited = 0;
    std::optional<Trail> stray;
    runner_.run_each(prefixes, {.steps = limit_}, [&](std::size_t i, const runner::Path& path) {
      visited = i + 1;
      if (!visit(path, forks[i].depth + 1, forks[i].digest)) stray = trials_.whole_trail(path);
      return !stray && !fresh_ && !exhausted();
    });
    if (stray) culprit_ = trials_.strayed(forks[visited - 1], std::move(*stray), limit_);
    for (; forks.size() > visited; forks.pop_back()) frontier_.put_back(std::move(forks.back()));
    // The size of a turn bears on the order of paths. It stays put unless they are very slow, so
    // that a search gives the same answer each time.
    const bool is_slow = Clock::now() - began > kSlowTurn;
    turn_ = is_slow ? std::max<std::int64_t>(turn_ / 2, 1) : std::min(turn_ * 2, kLongestTurn);
  }

  /// `from` steps were prescribed. False if they did not lead where they had before.
  bool visit(const runner::Path& path, std::uint32_t from, std::uint64_t expected = 0) {
    using runner::EndingKind;
    ++result_.paths;
    digest(path, digests_);
    const auto steps = static_cast<std::uint32_t>(path.steps.size());
    if (from > 0 && (steps < from || digests_[from - 1] != expected)) return false;

    const EndingKind ending = path.ending.kind;
    result_.longest = std::max(result_.longest, steps);
    if (ending == EndingKind::Assumed) ++result_.assumed;
    if (ending == EndingKind::SizeBound || (ending == EndingKind::StepBound && !culprit_)) {
      ++result_.cut;
    }
    if (ending == EndingKind::StepBound) meets_step_bound_ = true;
    if (ending == EndingKind::SizeBound && steps <= too_big_) {
      too_big_ = std::max(steps, 1U) - 1;
      size_words_ = ending_words(path);
    }
    frontier_.add(path, digests_, from, bounds_.paths - result_.paths);

    if (std::optional<Finding> finding = judge_.judge(path)) {
      fresh_ = trials_.culprit_of(path, std::move(*finding));
    } else if (!culprit_ && is_sampled(result_.paths)) {
      sample_.push_back({decisions_of(path), limit_, digests_.back()});
    }
    return true;
  }

  void settle() {
    if (!fresh_) return;
    culprit_ = trials_.trimmed(*std::exchange(fresh_, std::nullopt));
    limit_ = std::max(culprit_->recipe.limit, 1U) - 1;
    frontier_.shorten_to(limit_);
  }

  void repeat_sample() {
    runner_.restart();
    for (const Recipe& recipe : sample_) {
      culprit_ = trials_.repeat(recipe);
      if (culprit_) return;
      ++result_.repeated;
      const bool is_late = spent() - bounds_.time > bounds_.time / 10;
      if (is_late || (bounds_.stop != nullptr && *bounds_.stop)) return;
    }
  }

  /// Each bound that has kept a path from being checked for `limit_` steps, or past them.
  void note_bounds() {
    result_.covered = limit_;
    const auto note = [&](Bound bound, std::uint32_t depth) {
      if (depth >= limit_) return;
      result_.cut_by.push_back(bound);
      result_.covered = std::min(result_.covered, depth);
    };
    if (meets_step_bound_ && !culprit_) result_.cut_by.push_back(Bound::Steps);
    note(Bound::Preemptions, frontier_.shallowest_preemption());
    note(stopped_by_.value_or(Bound::Paths), frontier_.shallowest());
    note(Bound::Size, too_big_);
    if (runner_.depends_on_chance() && !culprit_) note(Bound::Chance, 0);
    std::ranges::sort(result_.cut_by);
    if (too_big_ < limit_)
      result_.warnings.push_back("a path was cut for its size: " + size_words_);
  }

  void conclude() {
    using Outcome = Result::Verdict;
    if (!is_unrepeatable()) note_bounds();
    if (culprit_) {
      result_.verdict = Outcome::Fails;
      result_.is_shortest = !is_unrepeatable() && result_.cut_by.empty();
      result_.finding = std::move(culprit_->finding);
      result_.trail = std::move(culprit_->trail);
    } else if (!result_.cut_by.empty()) {
      result_.verdict = Outcome::CutOff;
    }
    // A cut-off search may be accepted, which one that has judged no path must not be.
    if (!culprit_ && result_.assumed == result_.paths) result_.verdict = Outcome::Vacuous;
    judge_.add_doubts(result_);
    add_surroundings(runner_, result_);
    result_.elapsed = Clock::now() - start_;
  }

  Clock::time_point start_ = Clock::now();
  Judge judge_;
  runner::Runner runner_;
  Trials trials_;
  Frontier frontier_;
  Bounds bounds_;
  std::uint32_t limit_;  ///< The most steps on a path that is still of interest.
  Result result_;

  std::int64_t turn_ = 1;
  std::vector<std::uint64_t> digests_;
  std::vector<Recipe> sample_;
  std::optional<Culprit> fresh_;  ///< Found in this turn, and not yet trimmed.
  std::optional<Culprit> culprit_;
  std::optional<Bound> stopped_by_;
  bool meets_step_bound_ = false;
  std::uint32_t too_big_ = kNoDepth;  ///< The steps before the first that a size has cut.
  std::string size_words_;
};

}  // namespace

Result explore(const logic::Spec& spec, const runner::Setup& setup, const Bounds& bounds,
               const std::string& event_field) {
  if (bounds.steps == 0 || bounds.paths <= 0) {
    throw Error("the bounds on steps and on paths must each be at least 1");
  }
  return Search(spec, setup, bounds, event_field).run();
}

}  // namespace vigil::explore

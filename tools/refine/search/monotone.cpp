#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "vigil/refine/search/guess.h"
#include "vigil/refine/search/survey.h"

namespace vigil::refine::seek {
namespace {

/// Closes in on the one point at which a test of outcomes turns.
class Hunt {
 public:
  Hunt(Rig& rig, Bracket bracket, bool Outcome::* is_good)
      : rig_(rig), known_{bracket, std::nullopt, std::nullopt}, is_good_(is_good) {}

  [[nodiscard]] const Known& known() const { return known_; }
  /// Whether an end of the scale has turned out to be on the other side.
  [[nodiscard]] bool is_one_sided() const { return known_.bracket.bad == known_.bracket.good; }
  [[nodiscard]] bool is_done() const {
    return is_one_sided() ? known_.bad || known_.good
                          : known_.bad && known_.good && known_.bracket.is_tight();
  }

  bool learn(Outcome outcome) {
    const bool good = outcome.*is_good_;
    Bracket& bracket = known_.bracket;
    if (outcome.point == bracket.bad || outcome.point == bracket.good ||
        bracket.surrounds(outcome.point)) {
      (good ? bracket.good : bracket.bad) = outcome.point;
      (good ? known_.good : known_.bad) = std::move(outcome);
    }
    return good;
  }

  /// Tries those of its ends that are news, and says whether one was.
  bool confirm(const Bracket& guess) {
    const auto is_news = [&](Point point) {
      return known_.bracket.surrounds(point) || (point == known_.bracket.bad && !known_.bad) ||
             (point == known_.bracket.good && !known_.good);
    };
    const bool tries_bad = is_news(guess.bad);
    const bool tries_good = is_news(guess.good);
    if (tries_bad && tries_good) {
      auto [good, bad] = rig_.run(guess.good, Patience::Suspects, guess.bad, Patience::Suspects);
      learn(std::move(good));
      if (!is_done()) learn(std::move(bad));
    } else if (tries_bad || tries_good) {
      learn(rig_.run(tries_bad ? guess.bad : guess.good, Patience::Suspects));
    }
    return tries_bad || tries_good;
  }

  void try_ends() {
    if (!is_done() && !known_.good) learn(rig_.run(known_.bracket.good));
    if (!is_done() && !known_.bad) learn(rig_.run(known_.bracket.bad, Patience::Suspects));
  }

  void bisect() {
    try_ends();
    if (is_done()) return;
    narrow(rig_.subject().scale, known_.bracket,
           [&](Point point) { return learn(rig_.run(point)); });
  }

 private:
  Rig& rig_;
  Known known_;
  bool Outcome::* is_good_;
};

/// Slices need the same machine code for each value, and do not pay on a few blocks.
bool suits_slices(const Rig& rig) {
  constexpr std::size_t kFewBlocks = 16;
  std::size_t blocks = 0;
  for (std::size_t i = 0; i < rig.corpus().size(); ++i) blocks += rig.corpus()[i].blocks();
  const Subject& subject = rig.subject();
  return !subject.is_built_in && (subject.is_value || subject.is_bound()) && blocks > kFewBlocks;
}

std::optional<Bracket> next_guess(Rig& rig, const Known& known) {
  if (!known.bad) return guess_share(rig, known, 0);
  const std::size_t culprit = known.bad->culprit;
  return rig.bound(culprit, known.bracket.bad) ? guess_share(rig, known, culprit)
                                               : guess_extreme(rig, known);
}

/// Each violation of `at most n` is one too many.
void guess_count(Rig& rig, Hunt& hunt) {
  const Scale& scale = rig.subject().scale;
  const Known& known = hunt.known();
  if (!known.bad) hunt.learn(rig.run(known.bracket.bad, Patience::Counts));
  if (hunt.is_done() || !known.bad) return;
  const std::size_t culprit = known.bad->culprit;
  Point most = 0;
  for (const Tally& tally : *known.bad->tallies) {
    std::map<std::string_view, std::int64_t> by_key;
    for (const Miss& miss : tally.misses) {
      if (miss.property != culprit || miss.key_size == 0) continue;
      most = std::max<Point>(
          most, ++by_key[std::string_view(tally.keys).substr(miss.key_at, miss.key_size)]);
    }
    if (by_key.empty()) most = std::max<Point>(most, tally.counts[culprit].violations);
  }
  const Point enough = known.bracket.bad + most;
  // In a window, or in many stretches, the violations are far more than the excess.
  const logic::Property& property =
      rig.subject().spec.properties[rig.subject().uses[culprit].property];
  const bool is_one_stretch = property.window == logic::kUntimed && !property.scope.closes;
  if (is_one_stretch && scale.contains(enough)) hunt.confirm({enough - 1, enough});
}

/// From the piece that holds, splits off the part where it does so vacuously.
void split_vacuous(Rig& rig, const Outcome& tightest, Point weakest, std::vector<Piece>& pieces) {
  if (tightest.point == weakest) return;
  Outcome far = rig.run(weakest);
  if (far.vacuous == tightest.vacuous) return;
  const std::size_t property = far.culprit;
  const bool rises = weakest > tightest.point;
  const bool far_is_vacuous = far.vacuous;
  Hunt hunt(rig, far.vacuous ? Bracket{tightest.point, weakest} : Bracket{weakest, tightest.point},
            &Outcome::vacuous);
  hunt.learn(tightest);
  hunt.learn(std::move(far));
  if (far_is_vacuous && suits_slices(rig)) {
    if (const auto guess = guess_vacuity(rig, hunt.known().bracket, property)) hunt.confirm(*guess);
  }
  hunt.bisect();
  const Point start = std::max(hunt.known().bracket.bad, hunt.known().bracket.good);
  if (rises) {
    pieces.push_back({start, true, far_is_vacuous});
  } else {
    pieces.front().vacuous = far_is_vacuous;
    pieces.insert(pieces.begin() + 1, {start, true, tightest.vacuous});
  }
}

}  // namespace

Survey survey_monotone(Rig& rig, const Leaning& leaning) {
  constexpr int kMostGuesses = 8;
  constexpr int kHopefulGuesses = 3;
  const Subject& subject = rig.subject();
  const Scale& scale = subject.scale;
  const bool rises = leaning.direction == Direction::Rising;
  const Bracket whole = rises ? Bracket{scale.first, scale.last} : Bracket{scale.last, scale.first};
  Hunt hunt(rig, whole, &Outcome::holds);
  const Known& known = hunt.known();
  hunt.learn(rig.run(subject.current, subject.is_count ? Patience::Counts : Patience::Suspects));
  if (subject.is_count && rises && !hunt.is_done()) guess_count(rig, hunt);
  if (suits_slices(rig)) {
    if (!known.bad && !rig.bound(0, subject.current)) hunt.try_ends();
    for (int round = 0; round < kMostGuesses && !hunt.is_done(); ++round) {
      const std::optional<Bracket> guess = next_guess(rig, known);
      if (!guess || !hunt.confirm(*guess)) break;
      if (round + 1 == kHopefulGuesses) hunt.try_ends();
    }
  }
  hunt.bisect();

  if (!known.good) return {{{scale.first, false, false}}};
  std::vector<Piece> pieces;
  if (hunt.is_one_sided() || !known.bad) {
    pieces = {{scale.first, true, known.good->vacuous}};
  } else {
    const Outcome& lower = rises ? *known.bad : *known.good;
    pieces = {{scale.first, lower.holds, lower.vacuous},
              piece_between(rig, lower, rises ? *known.good : *known.bad)};
  }
  if (leaning.moves_triggers) split_vacuous(rig, *known.good, whole.good, pieces);
  return {std::move(pieces)};
}

}  // namespace vigil::refine::seek

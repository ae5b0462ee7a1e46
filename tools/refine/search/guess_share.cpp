// A quantile of many boundaries. Only the blocks whose counts differ at the two ends of a bracket
// can change within it. While they are many, a sample stands for them.
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "vigil/refine/search/guess.h"

namespace vigil::refine::seek {
namespace {

class Estimator {
 public:
  Estimator(Rig& rig, std::size_t property, std::vector<Slice> slices)
      : rig_(rig), property_(property), slices_(std::move(slices)) {}

  /// The violations in all the slices.
  std::int64_t at(Point point) {
    const auto [entry, is_new] = seen_.try_emplace(point);
    std::vector<std::int64_t>& counts = entry->second;
    const auto after = std::next(entry);
    const bool is_inside = entry != seen_.begin() && after != seen_.end();
    for (std::size_t i = 0; is_new && i < slices_.size(); ++i) {
      const bool is_settled = is_inside && std::prev(entry)->second[i] == after->second[i];
      counts.push_back(is_settled ? after->second[i] : count(slices_[i], point));
    }
    std::int64_t sum = 0;
    for (const std::int64_t violations : counts) sum += violations;
    return sum;
  }

  /// Widens the slices if more rows around them change what they say at this point.
  bool widen_for(Point point) {
    constexpr std::size_t kTried = 8;
    constexpr RowNumber kFraction = 256;
    at(point);
    bool differs = false;
    for (std::size_t i = 0; i < slices_.size(); i += slices_.size() / kTried + 1) {
      Slice wider = slices_[i];
      wider.margin *= 4;
      if (wider.margin * kFraction > rig_.corpus().rows()) return false;
      differs = differs || count(wider, point) != seen_[point][i];
    }
    if (!differs) return false;
    for (Slice& slice : slices_) slice.margin *= 4;
    seen_.clear();
    return true;
  }

 private:
  std::int64_t count(const Slice& slice, Point point) {
    return rig_.run(slice, point)[property_].violations;
  }

  Rig& rig_;
  std::size_t property_;
  std::vector<Slice> slices_;
  std::map<Point, std::vector<std::int64_t>> seen_;
};

std::vector<Slice> unsettled_slices(const Rig& rig, const Known& known, const Outcome& anchor,
                                    std::size_t property, std::optional<std::size_t> only) {
  constexpr RowNumber kFraction = 16;
  std::vector<Slice> slices;
  for (std::size_t trace = 0; trace < rig.corpus().size(); ++trace) {
    if (only && trace != *only) continue;
    const Tape& tape = rig.corpus()[trace];
    for (std::size_t block = 0; block < tape.blocks(); ++block) {
      const auto count = [&](const Outcome& end) {
        return (*end.tallies)[trace].by_block[property][block];
      };
      if (known.bad && known.good && count(*known.bad) == count(*known.good)) continue;
      slices.push_back(
          {trace, block, tape.start(1) / kFraction + 1, (*anchor.tallies)[trace].opening});
    }
  }
  return slices;
}

}  // namespace

std::optional<Bracket> guess_share(Rig& rig, const Known& known, std::size_t property) {
  constexpr std::size_t kMostSlices = 96;
  const std::optional<std::size_t> only = known.bad ? known.bad->trace : std::nullopt;
  const auto counts_at = [&](const Outcome& end) {
    return only ? (*end.tallies)[*only].counts[property] : total_of(*end.tallies, property);
  };
  const std::optional<ShareBound> bound = rig.bound(property, known.bracket.bad);
  const std::optional<Outcome>& either = known.bad ? known.bad : known.good;
  if (!bound || !either) return std::nullopt;

  // The violations at which the verdict turns, and the end that is nearer to that.
  const auto decided = static_cast<double>(counts_at(*either).decided());
  const double limit = decided * static_cast<double>(ShareBound::kOne - bound->billionths) / 1e9;
  const auto distance = [&](const Outcome& end) {
    return std::abs(static_cast<double>(counts_at(end).violations) - limit);
  };
  const Outcome& anchor =
      known.good && distance(*known.good) < distance(*either) ? *known.good : *either;

  const std::vector<Slice> all = unsettled_slices(rig, known, anchor, property, only);
  if (all.empty() || decided <= 0) return std::nullopt;
  const std::size_t size = std::min(all.size(), kMostSlices);
  std::vector<Slice> sample;
  sample.reserve(size);
  for (std::size_t i = 0; i < size; ++i)
    sample.push_back(all[(2 * i + 1) * all.size() / (2 * size)]);
  const double weight = static_cast<double>(all.size()) / static_cast<double>(size);
  // The error of a sample grows with what it has to count: from that end, or else from nothing.
  const bool is_anchored = (known.bad && known.good) || distance(anchor) < limit;
  const double slack =
      2 * std::sqrt((weight - 1) * ((is_anchored ? distance(anchor) : limit) + weight));
  const bool wants_few = bound->relation == ShareBound::Relation::AtLeast ||
                         bound->relation == ShareBound::Relation::Above;

  Estimator estimator(rig, property, std::move(sample));
  const auto estimate = [&](Point point) {
    if (!is_anchored) return weight * static_cast<double>(estimator.at(point));
    return static_cast<double>(counts_at(anchor).violations) +
           weight * static_cast<double>(estimator.at(point) - estimator.at(anchor.point));
  };
  const auto turning = [&](double shift) {
    Bracket now = known.bracket;
    const auto is_good = [&](Point point) {
      Obligations counts = counts_at(anchor);
      counts.violations = std::llround(std::clamp(estimate(point) + shift, 0.0, decided));
      const bool good = verdict_on(counts, &*bound) != Verdict::Violated;
      (good ? now.good : now.bad) = point;
      return good;
    };
    const auto is_enough = [&] {
      return shift != 0 && now.bad != known.bracket.bad && now.good != known.bracket.good &&
             std::abs(estimate(now.bad) - estimate(now.good)) <= slack;
    };
    return narrow(rig.subject().scale, known.bracket, is_good, is_enough);
  };
  const double harm = wants_few ? slack : -slack;
  Bracket guess{};
  do {
    guess = {turning(-harm).bad, turning(harm).good};
    // Where many obligations turn at one value, the likeliest value is worth a try by itself.
    const Bracket likeliest = turning(0);
    const bool is_stuck = guess.bad == known.bracket.bad && guess.good == known.bracket.good;
    if (is_stuck || std::abs(estimate(likeliest.bad) - estimate(likeliest.good)) > slack) {
      guess = likeliest;
    }
  } while (estimator.widen_for(guess.good) || estimator.widen_for(guess.bad));
  return guess;
}

}  // namespace vigil::refine::seek

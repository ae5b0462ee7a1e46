#include "vigil/mine_rules/boundary.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "vigil/mine_rules/wording.h"

namespace vigil::mine::rules {
namespace {

/// So many rows show how thick they stand at a boundary.
constexpr std::size_t kWitnesses = 10;
/// At a sharp boundary, they have at least this part of the share that they have overall.
constexpr double kSharpness = 0.2;
/// The true threshold is within so many of their spacings, but for once in e^5 times.
constexpr double kSpacings = 5;
constexpr double kExactIntegers = 9007199254740992.;

/// A variable's rows in the order that leads towards one side. An index into it is a *step*.
class Walk {
 public:
  Walk(const Variable& variable, Side side) : variable_(variable), is_up_(side == Side::High) {}

  [[nodiscard]] std::size_t size() const { return variable_.order.size(); }
  [[nodiscard]] std::size_t place(std::size_t step) const {
    return is_up_ ? step : size() - 1 - step;
  }
  [[nodiscard]] RowNumber row(std::size_t step) const { return variable_.order[place(step)]; }
  [[nodiscard]] double number(std::size_t step) const { return variable_.number(place(step)); }
  [[nodiscard]] double level(std::size_t step) const { return variable_.level(place(step)); }
  /// The first step that has this level or is past it, and the first that is past it.
  [[nodiscard]] std::size_t reach(double at) const {
    return is_up_ ? variable_.begin_of(at) : size() - variable_.end_of(at);
  }
  [[nodiscard]] std::size_t pass(double at) const {
    return is_up_ ? variable_.end_of(at) : size() - variable_.begin_of(at);
  }
  [[nodiscard]] Bits rows_from(std::size_t step) const {
    return is_up_ ? variable_.present() - variable_.rows_before(step)
                  : variable_.rows_before(size() - step);
  }

  /// A round threshold from the number at step `inside`, which it takes in, to `limit`. It leaves
  /// out the step `outside`.
  void place_threshold(Boundary& boundary, std::size_t inside, double limit,
                       std::size_t outside) const {
    const double inner = number(inside);
    boundary.gap_low = std::min(inner, limit);
    boundary.gap_high = std::max(inner, limit);
    boundary.test = is_up_ ? Test::AtMost : Test::AtLeast;
    if (!(std::max(std::abs(inner), std::abs(limit)) < kExactIntegers)) {
      boundary.level = level(inside);
      boundary.value = literal_at(*variable_.column, boundary.level);
      return;
    }
    const double threshold = roundest(inner, limit);
    // If both readings fit the data, real numbers are parted into `<= t` and `> t`.
    const bool is_strict =
        threshold == number(outside) ||
        (!is_up_ && !variable_.column->is_whole && threshold != inner && limit == number(outside));
    if (is_strict) boundary.test = is_up_ ? Test::Below : Test::Above;
    boundary.value = literal_at(threshold);
    const std::size_t end = first_without(inside, outside, [&](std::size_t step) {
      const double each = number(step);
      return each == threshold ? !is_strict : (each < threshold) == is_up_;
    });
    boundary.level = level(end - 1);
  }

 private:
  const Variable& variable_;
  bool is_up_;
};

double share_of(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// How some rows stand against a boundary.
struct Crowd {
  std::vector<std::size_t> nearest;  ///< Their first steps.
  double share = 0;                  ///< That they have there.
  bool is_thick = true;
};

/// `members` must have a row from `start` on, where they are the share `overall` of the context.
Crowd crowd_at(const Walk& walk, std::size_t start, const Bits& context, const Bits& members,
               double overall) {
  Crowd crowd;
  std::size_t rows = 0;
  std::size_t found = 0;
  std::size_t level_end = start;
  for (std::size_t step = start; step < walk.size() && (found < kWitnesses || step < level_end);
       ++step) {
    if (!context.has(walk.row(step))) continue;
    ++rows;
    if (!members.has(walk.row(step))) continue;
    if (++found <= kWitnesses) crowd.nearest.push_back(step);
    if (step < level_end) continue;
    // A stray, with a long way to the next, is no crowd.
    if (share_of(found + 1, rows) < kSharpness * overall) crowd.is_thick = false;
    level_end = walk.pass(walk.level(step));
  }
  crowd.share = share_of(found, rows);
  crowd.is_thick &= crowd.share >= kSharpness * overall;
  return crowd;
}

/// Whether the first of some rows is more than the extreme of a sample: many have that very value,
/// or their values lie nearly as close there as they do on the way to their median.
bool ends_abruptly(const Walk& walk, std::size_t first, const Bits& members, bool is_whole) {
  constexpr std::size_t kFewestForASlope = 100;
  constexpr double kMostThinning = 2;
  const Bits present = walk.rows_from(first) & members;
  const std::size_t count = present.count();
  const std::size_t tied =
      count - walk.rows_from(walk.pass(walk.level(first))).count_shared(present);
  if (tied >= std::max(kWitnesses, count / 20)) return true;
  if (count < kFewestForASlope) return false;
  const auto spacing = [&](std::size_t rows) {
    std::size_t step = first;
    for (std::size_t seen = 1; seen < rows;) seen += present.has(walk.row(++step)) ? 1 : 0;
    const std::size_t end = walk.pass(walk.level(step));
    return (std::abs(walk.number(step) - walk.number(first)) + (is_whole ? 1 : 0)) /
           static_cast<double>(count - walk.rows_from(end).count_shared(present));
  };
  const double spread = spacing(count / 2);
  return std::max(spacing(kWitnesses), spacing(count / 20 + kWitnesses)) <= kMostThinning * spread;
}

/// The first step of the first level at which the misses begin to outweigh the hits for good.
std::size_t find_stop(const Walk& walk, std::size_t start, const Bits& context, const Bits& misses,
                      double confidence) {
  constexpr double kHopeless = 50;
  double worth_of_hit = 0;
  if (confidence < 1) {
    // The ratio of likelihoods, between the rule's rate of misses and the rate further on.
    const Bits ahead = walk.rows_from(start) & context;
    const double within = 1 - confidence;
    const double beyond = std::clamp(share_of(ahead.count_shared(misses), ahead.count() + 1),
                                     within + confidence / 20, within + confidence * 0.9);
    worth_of_hit = std::log(confidence / (1 - beyond)) / std::log(beyond / within);
  }
  std::size_t stop = walk.size();
  double score = 0;
  double best = -kEndless;
  for (std::size_t step = start, next_level = start; step < walk.size(); ++step) {
    const RowNumber row = walk.row(step);
    if (!misses.has(row)) {
      if (confidence < 1 && context.has(row)) score += worth_of_hit;
      continue;
    }
    if (confidence == 1) return walk.reach(walk.level(step));
    if (step >= next_level && score > best) {
      next_level = walk.pass(walk.level(step));
      const std::size_t first = walk.reach(walk.level(step));
      double before = score;
      for (std::size_t tie = first; tie < step; ++tie) {
        if (context.has(walk.row(tie))) before -= worth_of_hit;
      }
      if (before > best) std::tie(best, stop) = std::pair(before, first);
    }
    if (--score < best - kHopeless) return stop;
  }
  return score >= best - 1 ? walk.size() : stop;
}

}  // namespace

double roundest(double from, double to) {
  const double low = std::min(from, to);
  const double high = std::max(from, to);
  if (low <= 0 && 0 <= high) return 0;
  const int top = static_cast<int>(std::log10(std::max(-low, high))) + 1;
  for (int exponent = top; exponent > top - 15 && std::abs(exponent) <= 22; --exponent) {
    // Powers of ten up to the 22nd are exact, so each multiple is the double that its text gives.
    const double power = std::pow(10., std::abs(exponent));
    for (const double unit : {5., 1.}) {
      const double near = std::round((exponent < 0 ? from * power : from / power) / unit);
      for (const double count : {near, near + (from < to ? 1 : -1)}) {
        const double value = exponent < 0 ? count * unit / power : count * unit * power;
        if (low <= value && value <= high) return value;
      }
    }
  }
  return from;
}

std::optional<Boundary> widen(const Variable& variable, const Term& term, Side side,
                              const Bits& context, const Bits& hits, double confidence) {
  const Walk walk(variable, side);
  const std::size_t first = walk.reach(side == Side::High ? term.low : term.high);
  std::size_t start = walk.pass(side == Side::High ? term.high : term.low);
  // With exceptions allowed, the term may already reach too far.
  if (confidence < 1 && start > first) start = walk.pass(walk.level((first + start - 1) / 2));
  const Bits misses = context - hits;
  const std::size_t stop = find_stop(walk, start, context, misses, confidence);
  if (stop == walk.size() || stop == 0) return std::nullopt;

  Boundary boundary;
  const Bits beyond = walk.rows_from(stop);
  const double overall = share_of(beyond.count_shared(misses), beyond.count_shared(context));
  const Crowd crowd = crowd_at(walk, stop, context, misses, overall);
  boundary.is_sharp = crowd.is_thick;
  for (const std::size_t step : crowd.nearest) boundary.nearest.push_back(walk.row(step));

  // Where not every row beyond is a miss, the last few hits may be beyond too.
  const auto doubtful = static_cast<std::size_t>(
      boundary.is_sharp ? std::ceil(kSpacings / -std::log1p(-std::min(crowd.share, overall))) : 0);
  std::size_t inside = stop - 1;
  for (std::size_t step = stop, seen = 0; step-- > first && seen <= doubtful;) {
    if (!context.has(walk.row(step))) continue;
    inside = step;
    ++seen;
  }
  // The first misses may be exceptions that happen to lie just inside.
  const std::size_t excused =
      confidence < 1 ? std::min<std::size_t>(2, crowd.nearest.size() - 1) : 0;
  const std::size_t outside = walk.reach(walk.level(crowd.nearest[excused]));
  walk.place_threshold(boundary, inside, walk.number(outside), outside);
  return boundary;
}

std::optional<Boundary> enclose(const Variable& variable, Side side, const Bits& cover,
                                std::size_t exceptions) {
  const Walk walk(variable, side);
  const std::size_t covered = cover.count_shared(variable.present());
  if (covered == 0) return std::nullopt;

  // Strays are left out where they stand much thinner than the others.
  const double worth_of_row = kSharpness / 2 * share_of(covered, walk.size());
  std::size_t last = 0;
  double best = -kEndless;
  for (std::size_t step = walk.size(), strays = 0; step-- > 0 && strays <= exceptions;) {
    if (!cover.has(walk.row(step))) continue;
    const double score =
        worth_of_row * static_cast<double>(walk.size() - step) - static_cast<double>(strays++);
    if (score > best) std::tie(best, last) = std::pair(score, step);
  }
  const std::size_t stop = walk.pass(walk.level(last));
  if (stop == walk.size()) return std::nullopt;

  Boundary boundary;
  const Walk back(variable, side == Side::High ? Side::Low : Side::High);
  const Crowd crowd =
      crowd_at(back, walk.size() - stop, variable.present(), cover, share_of(covered, stop));
  boundary.is_sharp = crowd.is_thick &&
                      ends_abruptly(back, crowd.nearest.front(), cover, variable.column->is_whole);
  const double innermost = back.number(crowd.nearest.back());

  double limit = walk.number(last) + (walk.number(last) - innermost) * kSpacings / kWitnesses;
  if (variable.column->is_whole) limit = side == Side::High ? std::floor(limit) : std::ceil(limit);
  const double extreme = walk.number(walk.size() - 1);
  if (side == Side::High ? limit >= extreme : limit <= extreme) return std::nullopt;
  walk.place_threshold(boundary, last, limit, walk.size() - 1);
  return boundary;
}

}  // namespace vigil::mine::rules

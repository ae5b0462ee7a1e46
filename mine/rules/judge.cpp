#include "vigil/mine_rules/judge.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace vigil::mine::rules {
namespace {

/// Across a threshold, a number that is concluded must jump by this share of its range.
constexpr double kLeastJump = 0.1;

/// One seed on its way to a finding.
class Growth {
 public:
  Growth(const Space& space, const Options& options, const Seed& seed, const Term& conclusion,
         Bits hits)
      : space_(space),
        confidence_(options.min_confidence),
        target_(space.of(conclusion)),
        side_(conclusion.low == -kEndless ? Side::High : Side::Low),
        hits_(std::move(hits)) {
    finding_.conclusion.term = conclusion;
    for (const Term& term : seed.terms) {
      finding_.conditions.push_back({term});
      rows_.push_back(space.rows_of(term));
    }
  }

  /// Drops the conditions that it holds without. False if it fails, or is plainly an accident.
  bool start() {
    const Bits covered = cover();
    if (!holds(covered)) return false;
    const double least_evidence = std::log(static_cast<double>(space_.rows)) / 3;
    for (std::size_t i = rows_.size(); i-- > 0;) {
      if (!holds(cover(i)) && test(context_of(i), covered, false) < least_evidence) return false;
    }
    if (target_.is_number() && !bound_conclusion()) return false;
    drop_needless();
    return !rows_.empty();
  }

  /// Moves each threshold to its boundary. False if no rule is left.
  bool grow() {
    // Rounding may give up a little, which another threshold can take; so they go round twice.
    const auto numbers = std::ranges::count_if(
        finding_.conditions, [&](const Clause& it) { return space_.of(it.term).is_number(); });
    for (int round = 0; round < std::min<std::ptrdiff_t>(numbers, 2); ++round) {
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (space_.of(finding_.conditions[i].term).is_number()) widen_condition(i);
      }
    }
    if (numbers > 0 && target_.is_number() && !bound_conclusion()) return false;
    return !drop_needless() ? holds(cover()) : !rows_.empty() && grow();
  }

  [[nodiscard]] std::vector<Term> terms() const {
    std::vector<Term> terms;
    terms.reserve(rows_.size());
    for (const Clause& clause : finding_.conditions) terms.push_back(clause.term);
    std::ranges::sort(terms);
    return terms;
  }

  std::optional<Finding> finish(const Hurdles& hurdles, double least_maturity) && {
    const auto is_unbounded = [](const Clause& it) {
      return it.term.low == -kEndless && it.term.high == kEndless;
    };
    if (std::ranges::any_of(finding_.conditions, is_unbounded)) return std::nullopt;
    if (is_drift()) return std::nullopt;
    std::vector<double> tests;
    for (const bool by_case : {false, true}) {
      if (by_case && space_.by_case.empty()) break;
      tests = run_tests(by_case);
      finding_.maturity = hurdles.maturity(tests, rows_.size());
      if (finding_.maturity < least_maturity) return std::nullopt;
    }
    for (const auto* side : {&finding_.conclusion.lower, &finding_.conclusion.upper}) {
      if (*side) finding_.is_sharp &= (*side)->is_sharp;
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Clause& clause = finding_.conditions[i];
      for (const auto* side : {&clause.lower, &clause.upper}) {
        if (*side) finding_.is_sharp &= (*side)->is_sharp && jumps_at(**side);
      }
      finding_.is_sharp &= !is_island(clause.term) || is_only_way(i);
    }
    std::ranges::sort(finding_.conditions, {}, &Clause::term);
    finding_.measures = measures_of(space_, finding_);
    finding_.measures.log_p = -std::ranges::min(tests);
    return std::move(finding_);
  }

 private:
  [[nodiscard]] Bits cover(std::size_t but = SIZE_MAX) const {
    Bits rows = space_.all;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (i != but) rows &= rows_[i];
    }
    return rows;
  }

  /// The rows on which a condition has a say.
  [[nodiscard]] Bits context_of(std::size_t i) const {
    return cover(i) & space_.of(finding_.conditions[i].term).present();
  }

  [[nodiscard]] bool holds(const Bits& rows) const {
    if (confidence_ == 1) return rows.is_within(hits_);
    return Measures{rows.count(), rows.count_shared(hits_)}.confidence() >= confidence_;
  }

  /// Rows that lack the conclusion's field are no evidence on its value.
  [[nodiscard]] double test(Bits context, const Bits& covered, bool by_case) const {
    context &= target_.present();
    context &= space_.novel;
    return evidence(space_, context, covered & context, hits_ & context, by_case);
  }

  bool drop_needless() {
    const std::size_t before = rows_.size();
    for (std::size_t i = rows_.size(); i-- > 0;) {
      if (!holds(cover(i))) continue;
      rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(i));
      finding_.conditions.erase(finding_.conditions.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return rows_.size() < before;
  }

  bool bound_conclusion() {
    const Bits covered = cover();
    const std::size_t count = covered.count();
    const auto allowed = static_cast<std::size_t>((1 - confidence_) * static_cast<double>(count));
    const std::size_t lacking = count - covered.count_shared(target_.present());
    if (lacking > allowed) return false;
    std::optional<Boundary> boundary = enclose(target_, side_, covered, allowed - lacking);
    if (!boundary) return false;

    Clause& clause = finding_.conclusion;
    clause = {{clause.term.variable, boundary->level, boundary->level}};
    hits_ = space_.rows_of(clause.term);
    if (holds(covered)) return true;
    (side_ == Side::High ? clause.term.low : clause.term.high) =
        side_ == Side::High ? -kEndless : kEndless;
    (side_ == Side::High ? clause.upper : clause.lower) = std::move(boundary);
    hits_ = space_.rows_of(clause.term);
    return true;
  }

  void widen_condition(std::size_t i) {
    Clause& clause = finding_.conditions[i];
    const Variable& variable = space_.of(clause.term);
    const Bits context = context_of(i);
    clause.lower = widen(variable, clause.term, Side::Low, context, hits_, confidence_);
    clause.term.low = clause.lower ? clause.lower->level : -kEndless;
    clause.upper = widen(variable, clause.term, Side::High, context, hits_, confidence_);
    clause.term.high = clause.upper ? clause.upper->level : kEndless;
    rows_[i] = space_.rows_of(clause.term);
  }

  /// One for each condition, and two for a range, of which each end must earn its place.
  [[nodiscard]] std::vector<double> run_tests(bool by_case) const {
    std::vector<double> tests;
    const Bits covered = cover();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const auto& [term, lower, upper] = finding_.conditions[i];
      const Bits context = context_of(i);
      if (lower && upper) {
        for (const Term& half :
             {Term{term.variable, term.low, kEndless}, Term{term.variable, -kEndless, term.high}}) {
          tests.push_back(test(context & space_.rows_of(half), covered, by_case));
        }
      } else {
        tests.push_back(test(context, covered, by_case));
      }
    }
    return tests;
  }

  /// A slow number's bound on the next row is only its bound on this one, and a step.
  [[nodiscard]] bool is_drift() const {
    const Term& conclusion = finding_.conclusion.term;
    return target_.is_slow && conclusion.low != conclusion.high &&
           std::ranges::any_of(finding_.conditions,
                               [&](const Clause& it) { return space_.of(it.term).is_previous(); });
  }

  /// One or two of a number's many values, and no common ones, mark a path and not a region.
  [[nodiscard]] bool is_island(const Term& term) const {
    constexpr std::size_t kManyValues = 32;
    constexpr int kFewestValues = 3;
    const Variable& variable = space_.of(term);
    const Column& column = *variable.column;
    if (!variable.is_number() || (column.is_coded() && column.values.size() < kManyValues)) {
      return false;
    }
    const Bits covered = cover();
    int values = 0;
    for (std::size_t at = variable.begin_of(term.low), end = variable.end_of(term.high);
         at < end;) {
      if (!covered.has(variable.order[at++])) continue;
      const double level = variable.level(at - 1);
      at = variable.end_of(level);
      const bool is_common = 10 * (at - variable.begin_of(level)) > variable.order.size();
      if (is_common || ++values == kFewestValues) return false;
    }
    return true;
  }

  /// Whether the conclusion comes under no other value of this condition, as at a counter's limit.
  [[nodiscard]] bool is_only_way(std::size_t i) const {
    const Bits reached = context_of(i) & hits_;
    return !target_.is_number() &&
           Measures{reached.count(), reached.count_shared(rows_[i])}.confidence() >= confidence_;
  }

  /// Where one number just follows another, any threshold would do as well as this.
  [[nodiscard]] bool jumps_at(const Boundary& boundary) const {
    if (!target_.is_number()) return true;
    const Term& term = finding_.conclusion.term;
    const double bound = target_.number(side_ == Side::High ? target_.end_of(term.high) - 1
                                                            : target_.begin_of(term.low));
    const std::size_t size = target_.order.size();
    const double range = target_.number(size - 1 - size / 100) - target_.number(size / 100);
    const auto far = std::ranges::count_if(boundary.nearest, [&](RowNumber row) {
      return std::abs(target_.column->number(row) - bound) > kLeastJump * range;
    });
    return 2 * static_cast<std::size_t>(far) > boundary.nearest.size();
  }

  const Space& space_;
  double confidence_;
  const Variable& target_;
  Side side_;  ///< On which a number is bounded.
  Finding finding_;
  std::vector<Bits> rows_;  ///< Of each condition.
  Bits hits_;
};

bool takes_in(const std::vector<Term>& wide, const std::vector<Term>& narrow) {
  return std::ranges::all_of(wide, [&](const Term& term) {
    return std::ranges::any_of(
        narrow, [&](const Term& it) { return it.variable == term.variable && term.spans(it); });
  });
}

}  // namespace

Bits cover_of(const Space& space, std::span<const Clause> conditions) {
  Bits rows = space.all;
  for (const Clause& clause : conditions) rows &= space.rows_of(clause.term);
  return rows;
}

Measures measures_of(const Space& space, const Finding& finding) {
  const bool looks_back = space.of(finding.conditions.back().term).is_previous();
  const Bits& judged = looks_back ? space.followers : space.all;
  const Bits hits = space.rows_of(finding.conclusion.term);
  const Bits covered = cover_of(space, finding.conditions);
  const auto rows = static_cast<double>(judged.count());
  const double base = static_cast<double>(judged.count_shared(hits)) / rows;
  Measures measures{covered.count(), covered.count_shared(hits)};
  measures.lift = measures.confidence() / base;
  measures.leverage =
      (static_cast<double>(measures.support) - static_cast<double>(measures.triggers) * base) /
      rows;
  return measures;
}

std::vector<Finding> judge(const Space& space, const Options& options, const Hurdles& hurdles,
                           const Term& conclusion, std::span<const Seed> seeds,
                           double least_maturity) {
  const Bits hits = space.rows_of(conclusion);
  std::vector<Finding> findings;
  std::vector<std::vector<Term>> grown;
  for (const Seed& seed : seeds) {
    if (std::ranges::any_of(grown, [&](const auto& it) { return takes_in(it, seed.terms); }))
      continue;
    Growth growth(space, options, seed, conclusion, hits);
    if (!growth.start() || !growth.grow()) continue;
    std::vector<Term> terms = growth.terms();
    if (std::ranges::count(grown, terms) != 0) continue;
    grown.push_back(std::move(terms));
    std::optional<Finding> finding = std::move(growth).finish(hurdles, least_maturity);
    if (finding && options.admits(finding->measures)) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace vigil::mine::rules

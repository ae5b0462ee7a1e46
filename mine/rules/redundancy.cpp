#include "vigil/mine_rules/redundancy.h"

#include <algorithm>
#include <tuple>

namespace vigil::mine::rules {
namespace {

enum class Reach : std::uint8_t { ThisRow, RowBefore, BothRows };

struct Kept {
  Finding finding;
  Reach reach = Reach::ThisRow;
  std::size_t numbers = 0;    ///< How many of its conditions are on numbers.
  bool is_edge = false;       ///< Its conclusion's field is a condition, on the row before.
  bool is_hindsight = false;  ///< It has a condition on one field on both rows.
  std::size_t arrival = 0;    ///< Breaks ties.
  Bits cover;

  [[nodiscard]] auto tier() const {
    return std::tuple(reach, is_hindsight, finding.conditions.size(), numbers);
  }
};

Kept classify(const Space& space, Finding finding) {
  Kept kept;
  std::size_t earlier = 0;
  for (const Clause& clause : finding.conditions) {
    const Variable& variable = space.of(clause.term);
    earlier += variable.is_previous() ? 1 : 0;
    kept.numbers += variable.is_number() ? 1 : 0;
    kept.is_edge |= variable.column == space.of(finding.conclusion.term).column;
    kept.is_hindsight |=
        !variable.is_input && std::ranges::count_if(finding.conditions, [&](const Clause& other) {
                                return space.of(other.term).column == variable.column;
                              }) > 1;
  }
  if (earlier > 0) {
    kept.reach = earlier == finding.conditions.size() ? Reach::RowBefore : Reach::BothRows;
  }
  kept.finding = std::move(finding);
  return kept;
}

/// What is known of a row and of the one before it.
class Facts {
 public:
  explicit Facts(const Space& space) : space_(&space) {}

  /// With `back`, a term on this row is taken to be on the row before.
  void add(const Term& term, bool back = false) {
    const Variable& variable = space_->of(term);
    for (Fact& fact : facts_) {
      if (!fact.is_on(variable, back)) continue;
      fact.term.low = std::max(fact.term.low, term.low);
      fact.term.high = std::min(fact.term.high, term.high);
      return;
    }
    facts_.push_back({variable.column, back || variable.is_previous(), term});
  }

  [[nodiscard]] bool shows(const Term& term, bool back = false) const {
    return std::ranges::any_of(facts_, [&](const Fact& fact) {
      return fact.is_on(space_->of(term), back) && term.spans(fact.term);
    });
  }

  [[nodiscard]] bool shows(const std::vector<Clause>& clauses, bool back = false) const {
    return std::ranges::all_of(clauses, [&](const Clause& it) { return shows(it.term, back); });
  }

  [[nodiscard]] bool rules_out(const Term& term) const {
    return std::ranges::any_of(facts_, [&](const Fact& fact) {
      return fact.is_on(space_->of(term), false) &&
             (fact.term.high < term.low || term.high < fact.term.low);
    });
  }

  void chain(const std::vector<const Kept*>& rules) {
    for (bool is_growing = true; std::exchange(is_growing, false);) {
      for (const Kept* rule : rules) {
        is_growing |= turn_round(*rule);
        for (const bool back : {false, true}) {
          const Term& conclusion = rule->finding.conclusion.term;
          if (back && rule->reach != Reach::ThisRow) continue;
          if (!shows(rule->finding.conditions, back) || shows(conclusion, back)) continue;
          add(conclusion, back);
          is_growing = true;
        }
      }
    }
  }

 private:
  /// From `flag -> c` and `not c`, learns the flag's other value. Gives whether that is new.
  bool turn_round(const Kept& rule) {
    const Finding& finding = rule.finding;
    if (rule.reach != Reach::ThisRow || finding.conditions.size() != 1) return false;
    Term other = finding.conditions.front().term;
    const Variable& flag = space_->of(other);
    // The first of a column's values is the missing one.
    if (flag.is_number() || flag.column->values.size() != 3 || flag.column->missing > 0 ||
        !rules_out(finding.conclusion.term)) {
      return false;
    }
    other.low = other.high = flag.level(flag.level(0) == other.low ? flag.order.size() - 1 : 0);
    if (shows(other)) return false;
    add(other);
    return true;
  }

  struct Fact {
    const Column* column;
    bool is_previous;
    Term term;

    [[nodiscard]] bool is_on(const Variable& variable, bool back) const {
      return column == variable.column && is_previous == (back || variable.is_previous());
    }
  };

  const Space* space_;
  std::vector<Fact> facts_;
};

/// `a and b -> c` from `a and not c -> not b`, where c has only one alternative.
bool is_turned_round(const Space& space, const Finding& finding, Facts facts,
                     const std::vector<const Kept*>& rules) {
  const Term& conclusion = finding.conclusion.term;
  const Variable& target = space.of(conclusion);
  const std::size_t begin = target.begin_of(conclusion.low);
  const std::size_t end = target.end_of(conclusion.high);
  if (target.column->missing > 0 || (begin > 0) == (end < target.order.size())) return false;
  Term opposite{conclusion.variable, target.level(begin > 0 ? 0 : end),
                target.level(begin > 0 ? begin - 1 : target.order.size() - 1)};
  facts.add(opposite);
  return std::ranges::any_of(rules, [&](const Kept* rule) {
    return facts.shows(rule->finding.conditions) && facts.rules_out(rule->finding.conclusion.term);
  });
}

bool is_implied(const Space& space, const Kept& rule, const std::vector<const Kept*>& others) {
  Facts facts(space);
  for (const Clause& clause : rule.finding.conditions) facts.add(clause.term);
  if (is_turned_round(space, rule.finding, facts, others)) return true;
  facts.chain(others);
  return facts.shows(rule.finding.conclusion.term);
}

/// Whether all that `other` asks of the conclusion's row is an input, or is asked about by `rule`.
bool may_explain(const Space& space, const Kept& other, const Kept& rule) {
  if (rule.reach == Reach::ThisRow) return other.reach == Reach::ThisRow;
  return std::ranges::all_of(other.finding.conditions, [&](const Clause& clause) {
    const Variable& variable = space.of(clause.term);
    if (variable.is_previous()) return true;
    if (variable.is_input) return rule.reach == Reach::BothRows;
    return std::ranges::any_of(rule.finding.conditions, [&](const Clause& it) {
      return it.term.variable == clause.term.variable;
    });
  });
}

/// `consequences` has, for each of the others, what follows from its conclusion.
bool is_explained(const Space& space, const Kept& rule, const std::vector<const Kept*>& others,
                  const std::vector<Facts>& consequences) {
  const Term& conclusion = rule.finding.conclusion.term;
  Bits left = rule.cover;
  std::vector<const Bits*> peers;
  for (std::size_t i = 0; i < others.size(); ++i) {
    const Kept& other = *others[i];
    if (!consequences[i].shows(conclusion) || !may_explain(space, other, rule)) continue;
    const bool is_same_field = other.finding.conclusion.term.variable == conclusion.variable;
    if (!is_same_field && rule.reach == Reach::ThisRow) continue;
    if (!is_same_field || other.tier() < rule.tier())
      left -= other.cover;
    else if (other.tier() == rule.tier())
      peers.push_back(&other.cover);
  }
  // Together, peers would explain each other in an order that differs from sample to sample.
  return left.count() == 0 ||
         std::ranges::any_of(peers, [&](const Bits* peer) { return left.is_within(*peer); });
}

/// Rules on one row come first, as chains need them. Then those on the field that tells most apart.
auto preference(const Space& space, const Kept& rule) {
  const Finding& finding = rule.finding;
  const Term& conclusion = finding.conclusion.term;
  const Variable& target = space.of(conclusion);
  const auto detail = [](const Variable& variable) {
    return variable.is_number() ? 0 : -static_cast<std::ptrdiff_t>(variable.column->values.size());
  };
  std::vector<std::pair<std::ptrdiff_t, Term>> terms;
  terms.reserve(finding.conditions.size());
  for (const Clause& it : finding.conditions)
    terms.emplace_back(detail(space.of(it.term)), it.term);
  std::ranges::sort(terms);
  const bool is_local = rule.reach == Reach::ThisRow;
  return std::tuple(!is_local, target.is_number(), is_local ? 0 : detail(target), rule.tier(),
                    // Effects tend to stand to the right of their causes.
                    -static_cast<std::ptrdiff_t>(conclusion.variable),
                    -static_cast<std::ptrdiff_t>(finding.measures.triggers), !rule.is_edge,
                    std::move(terms), conclusion.high, -conclusion.low, rule.arrival);
}

}  // namespace

std::vector<Finding> without_redundant(const Space& space, std::vector<Finding> findings,
                                       std::size_t most_doubtful, const Progress& progress) {
  std::vector<Kept> all;
  all.reserve(findings.size());
  for (Finding& finding : findings) {
    all.push_back(classify(space, std::move(finding)));
    all.back().arrival = all.size();
  }
  const auto doubtful =
      std::ranges::partition(all, [](const Kept& it) { return it.finding.is_established(); });
  std::ranges::sort(all.begin(), doubtful.begin(), {},
                    [&](const Kept& it) { return preference(space, it); });
  std::ranges::sort(doubtful, {}, [](const Kept& it) {
    return std::tuple(!it.finding.is_sharp, -it.finding.maturity, it.arrival);
  });

  std::vector<const Kept*> kept;
  std::vector<const Kept*> local;
  std::vector<Facts> consequences;
  std::vector<Finding> result;
  std::vector<const Kept*> unsure;
  const auto consequences_of = [&](const Kept& rule) {
    Facts facts(space);
    facts.add(rule.finding.conclusion.term);
    if (rule.reach != Reach::ThisRow) facts.chain(local);
    return facts;
  };
  double done = 0;
  for (Kept& rule : all) {
    progress.step("pruning rules", done++ / static_cast<double>(all.size()));
    const bool is_established = rule.finding.is_established();
    if (!is_established && unsure.size() == most_doubtful) break;
    if (is_implied(space, rule, kept)) continue;
    rule.cover = cover_of(space, rule.finding.conditions);
    const bool is_needless = is_explained(space, rule, kept, consequences) ||
                             (!is_established && is_implied(space, rule, unsure));
    if (is_needless || !is_established) rule.cover = Bits();
    if (is_needless) continue;
    (is_established ? kept : unsure).push_back(&rule);
    if (!is_established) continue;
    if (rule.reach == Reach::ThisRow) local.push_back(&rule);
    consequences.push_back(consequences_of(rule));
  }

  // A chain may run through rules that came later.
  for (std::size_t i = kept.size(); i-- > 0;) {
    std::vector<const Kept*> others;
    for (const Kept* other : kept) {
      if (other != kept[i] && other->tier() <= kept[i]->tier()) others.push_back(other);
    }
    if (is_implied(space, *kept[i], others))
      kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(i));
  }
  kept.insert(kept.end(), unsure.begin(), unsure.end());
  result.reserve(kept.size());
  for (const Kept* rule : kept) result.push_back(rule->finding);
  return result;
}

}  // namespace vigil::mine::rules

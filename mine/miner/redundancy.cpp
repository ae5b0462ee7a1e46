#include "vigil/mine_miner/redundancy.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

namespace vigil::mine {
namespace {

/// A rule, with all that holds on a row where its conditions do.
struct Closed {
  const Rule* rule = nullptr;
  Conditions when;
  Conditions then;
};

Conditions closure_of(Conditions known, const std::vector<const Rule*>& facts) {
  for (bool grew = !known.empty(); grew;) {
    grew = false;
    for (const Rule* fact : facts) {
      if (!implies(known, fact->when) || implies(known, fact->then)) continue;
      known.insert(known.end(), fact->then.begin(), fact->then.end());
      grew = true;
    }
  }
  return known;
}

bool exclude_each_other(const Conditions& left, const Conditions& right) {
  return std::ranges::any_of(right, [&](const Condition& condition) {
    return condition.test == Test::Is &&
           implies(left, {{condition.field, Test::IsNot, condition.value}});
  });
}

double reach_of(const Rule& rule) {
  return rule.bound ? rule.bound->amount() : std::numeric_limits<double>::infinity();
}

/// Of two rules of one form and key.
bool implies_its_like(const Closed& strong, const Closed& weak) {
  const Rule& a = *strong.rule;
  const Rule& b = *weak.rule;
  const auto fires_with = [&] { return implies(weak.when, a.when); };
  const auto fires_alike = [&] { return fires_with() && implies(strong.when, b.when); };
  switch (a.form) {
    case Form::Response:
    case Form::Precedence:
      return reach_of(a) <= reach_of(b) && (b.with.empty() || a.with == b.with) && fires_with() &&
             implies(strong.then, b.then);
    case Form::AbsenceAfter:
      return reach_of(a) >= reach_of(b) && (a.with.empty() || a.with == b.with) && fires_with() &&
             implies(weak.then, a.then);
    case Form::AbsenceBefore: return fires_alike() && implies(weak.then, a.then);
    case Form::Alternation: return fires_with() && implies(strong.then, b.then);
    case Form::AtMostOnce: return fires_with();
    case Form::MinDuration: return reach_of(a) >= reach_of(b) && fires_alike();
    case Form::MaxDuration: return reach_of(a) <= reach_of(b) && fires_alike();
    case Form::Recurrence: return reach_of(a) <= reach_of(b) && implies(strong.when, b.when);
    default: return false;
  }
}

bool implies_rule(const Closed& strong, const Closed& weak) {
  const Rule& a = *strong.rule;
  const Rule& b = *weak.rule;
  if (a.key != b.key || b.least) return false;
  if (a.excuse != Excuse::None && (a.excuse != b.excuse || reach_of(a) != reach_of(b)))
    return false;
  if (a.form == b.form) return implies_its_like(strong, weak);
  if (a.form == Form::AtMostOnce) return b.form == Form::Alternation && implies(weak.when, a.when);
  // A state that is never left lasts for ever, and no other comes after it.
  const bool is_final = a.form == Form::NextRow && a.with.empty() && implies(strong.then, a.when);
  if (!is_final || !implies(weak.when, a.when)) return false;
  if (b.form == Form::MinDuration) return implies(strong.then, b.when);
  return b.form == Form::AbsenceAfter && exclude_each_other(strong.when, weak.then);
}

bool is_met_on_its_own_row(const Closed& closed) {
  const Rule& rule = *closed.rule;
  return (rule.form == Form::Response || rule.form == Form::Precedence) && !rule.least &&
         implies(closed.when, rule.then);
}

}  // namespace

std::vector<Rule> without_implied(std::vector<Rule> rules, const Progress& progress) {
  std::vector<const Rule*> facts;
  for (const Rule& rule : rules) {
    if (rule.form == Form::SameRow && rule.measures.is_exact()) facts.push_back(&rule);
  }
  std::vector<Closed> others;
  for (const Rule& rule : rules) {
    const bool may_be_final = rule.with.empty() && rule.when.size() == 1;
    if (rule.form == Form::SameRow || !rule.measures.is_exact()) continue;
    if (rule.form == Form::NextRow && !may_be_final) continue;
    progress.step("comparing rules", 0);
    others.push_back({&rule, closure_of(rule.when, facts), closure_of(rule.then, facts)});
  }

  std::vector<bool> is_dropped(rules.size());
  const auto place = [&](const Closed& closed) {
    return static_cast<std::size_t>(closed.rule - rules.data());
  };
  for (std::size_t i = others.size(); i-- > 0;) {
    progress.step("comparing rules",
                  1 - static_cast<double>(i) / static_cast<double>(others.size()));
    const Closed& weak = others[i];
    if (weak.rule->form == Form::NextRow) continue;
    is_dropped[place(weak)] =
        is_met_on_its_own_row(weak) || std::ranges::any_of(others, [&](const Closed& strong) {
          return &strong != &weak && !is_dropped[place(strong)] && implies_rule(strong, weak);
        });
  }

  std::vector<Rule> kept;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (!is_dropped[i]) kept.push_back(std::move(rules[i]));
  }
  return kept;
}

}  // namespace vigil::mine

#include "vigil/mine_miner/redundancy.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <utility>

#include "vigil/mine_miner/facts.h"
#include "vigil/mine_rule/english.h"

namespace vigil::mine {
namespace {

/// A rule, with all that holds on a row where its conditions do.
struct Closed {
  const Rule* rule = nullptr;
  Conditions when;
  Conditions then;
  bool is_on_events = false;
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
  const bool is_final = a.form == Form::NextRow && implies(strong.then, a.when);
  if (!is_final || !implies(weak.when, a.when)) return false;
  if (b.form == Form::MinDuration) return implies(strong.then, b.when);
  return b.form == Form::AbsenceAfter && exclude_each_other(strong.when, weak.then);
}

bool is_met_on_its_own_row(const Closed& closed) {
  const Rule& rule = *closed.rule;
  return (rule.form == Form::Response || rule.form == Form::Precedence) && !rule.least &&
         implies(closed.when, rule.then);
}

/// The time from each row to the next, or 0 if it varies.
Ticks steady_step(const Table& table) {
  std::optional<Ticks> step;
  for (const Trace& trace : table.traces) {
    for (std::size_t row = trace.begin + 1; row < trace.end; ++row) {
      const Ticks gap = table.times[row] - table.times[row - 1];
      if (step && gap != *step) return 0;
      step = gap;
    }
  }
  return step.value_or(0);
}

/// What holds on each row that fails the condition. Nothing, unless its field has just two values.
Conditions opposite_of(const Condition& condition, const Table& table) {
  const std::optional<std::size_t> found = table.find(condition.field);
  if (!found || condition.test != Test::Is) return {};
  const Column& column = table.columns[*found];
  if (column.missing != 0 || column.values.size() != 3) return {};
  const Literal first = literal_of(column.values[1]);
  return {
      {condition.field, Test::Is, first == condition.value ? literal_of(column.values[2]) : first}};
}

bool restates_next_row(const Closed& edge, const Closed& weak, const Table& table, Ticks step) {
  const Rule& a = *edge.rule;
  const Rule& b = *weak.rule;
  if (step == 0 || a.form != Form::NextRow || !a.key.empty() || !b.key.empty() || !b.with.empty()) {
    return false;
  }
  const auto steps_in = [&](const Bound& bound) {
    const double ticks = bound.in_seconds ? 1e9 : static_cast<double>(table.clock.ticks_per_number);
    return bound.amount() * ticks / static_cast<double>(step);
  };
  constexpr double kRounding = 1e-12;
  if (b.bound && steps_in(*b.bound) < 1 - kRounding) return false;
  if (b.least && steps_in(*b.least) > 1 + kRounding) return false;
  switch (b.form) {
    case Form::Response: return implies(weak.when, a.when) && implies(edge.then, b.then);
    case Form::MaxDuration:
      return implies(weak.when, a.when) && exclude_each_other(edge.then, b.when);
    case Form::Precedence:
      return exclude_each_other(weak.when, edge.then) &&
             implies(opposite_of(a.when[0], table), b.then);
    default: return false;
  }
}

}  // namespace

std::vector<Rule> without_implied(std::vector<Rule> rules, const Table& table,
                                  const Progress& progress) {
  const Ticks step = steady_step(table);
  const std::vector<Rule> plain_facts = facts_of(table, rules, progress);
  std::vector<const Rule*> facts;
  facts.reserve(plain_facts.size());
  for (const Rule& fact : plain_facts) facts.push_back(&fact);
  for (const Rule& rule : rules) {
    if (rule.form == Form::SameRow && rule.measures.is_exact()) facts.push_back(&rule);
  }
  std::vector<Closed> others;
  for (const Rule& rule : rules) {
    const bool is_simple = rule.with.empty() && rule.when.size() == 1;
    if (rule.form == Form::SameRow || !rule.measures.is_exact()) continue;
    if (rule.form == Form::NextRow && !is_simple) continue;
    progress.step("comparing rules", 0);
    const bool is_on_events =
        table.event && fields_of(rule) == std::vector{table.columns[*table.event].name};
    others.push_back(
        {&rule, closure_of(rule.when, facts), closure_of(rule.then, facts), is_on_events});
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
          if (weak.is_on_events && !strong.is_on_events) return false;
          return &strong != &weak && !is_dropped[place(strong)] &&
                 (implies_rule(strong, weak) || restates_next_row(strong, weak, table, step));
        });
  }

  std::vector<Rule> kept;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (!is_dropped[i]) kept.push_back(std::move(rules[i]));
  }
  return kept;
}

}  // namespace vigil::mine

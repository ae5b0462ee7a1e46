#include "vigil/mine_loop/habits.h"

#include <algorithm>
#include <set>
#include <string>

#include "vigil/mine_loop/steer/aims.h"

namespace vigil::mine {
namespace {

bool is_on_rows(const Rule& rule) {
  return rule.form == Form::SameRow || rule.form == Form::NextRow;
}

/// In rows. That of a precedence counts only once its trigger has come.
std::size_t longest_wait(const Rule& rule, const History& history) {
  const std::optional<Aim> aim = aim_at(rule, history);
  if (!aim || !aim->is_to_stall || !rule.key.empty()) return 0;
  std::size_t longest = 0;
  for (const PastRun& run : history.runs) {
    std::size_t age = aim->starts_open ? 1 : 0;
    for (std::size_t step = 0; step < run.sights.size(); ++step) {
      age = aim->age_after(age, run, step);
      if (rule.form != Form::Precedence || aim->strike.pass(run, step)) {
        longest = std::max(longest, age);
      }
    }
  }
  return longest;
}

bool demands_of_an_input(const Rule& rule, const History& history) {
  const bool has_then = !rule.then.empty();
  return std::ranges::any_of(has_then ? rule.then : rule.when, [&](const Condition& condition) {
    return std::ranges::count(history.inputs, condition.field, &Input::name) > 0;
  });
}

}  // namespace

std::vector<Rule> without_habits(std::vector<Rule> rules, const History& history,
                                 std::size_t longest_run) {
  std::vector<Rule> kept;
  std::set<std::string> texts;
  for (Rule& rule : rules) {
    if (demands_of_an_input(rule, history)) continue;
    if (2 * longest_wait(rule, history) > longest_run) {
      // That the one comes before the other may still be the rig's doing.
      if (rule.form != Form::Precedence || rule.excuse != Excuse::None ||
          !rule.measures.is_exact()) {
        continue;
      }
      rule.bound = rule.seen = rule.least = std::nullopt;
    }
    if (texts.insert(canonical(rule)).second) kept.push_back(std::move(rule));
  }
  return kept;
}

std::vector<Rule> tested_of(std::vector<Rule> rules, const std::vector<Rule>& candidates) {
  const auto identity = [](const Rule& rule) {
    return is_on_rows(rule) ? outline(rule) : canonical(rule);
  };
  std::set<std::string> tested;
  for (const Rule& candidate : candidates) tested.insert(identity(candidate));
  std::erase_if(rules, [&](const Rule& rule) {
    return !tested.contains(identity(rule)) && !(candidates.empty() && is_on_rows(rule));
  });
  return rules;
}

}  // namespace vigil::mine

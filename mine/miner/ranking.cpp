#include "vigil/mine_miner/ranking.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "vigil/mine_rule/english.h"

namespace vigil::mine {
namespace {

/// Nobody reads further in order, and the choice is quadratic.
constexpr std::size_t kVariedRules = 200;

/// What must happen is more often a requirement than what happens not to.
double weight_of_form(const Rule& rule) {
  switch (rule.form) {
    case Form::Response:
    case Form::Precedence: return 1.25;
    case Form::NextRow: return 1;
    case Form::SameRow: return rule.when.empty() ? 0.6 : 1;
    case Form::MaxDuration:
    case Form::Alternation: return 0.85;
    default: return 0.75;
  }
}

/// How surprising each success is, up to a limit, times the logarithm of their number.
double evidence_of(const Measures& measures) {
  if (measures.score > 0) return measures.score;
  const auto support = static_cast<double>(std::max<std::uint64_t>(measures.support, 1));
  return std::clamp(-measures.log_p / support, 0.0, 3.0) * std::log1p(support);
}

double worth_of(const Rule& rule) {
  // In a long trace, what is very surprising on a few rows would crowd out what is common.
  const double reach = std::log1p(static_cast<double>(rule.measures.support));
  double worth = std::sqrt(evidence_of(rule.measures) * reach) * weight_of_form(rule) *
                 std::pow(rule.measures.confidence(), 4);
  const std::size_t conditions = std::max<std::size_t>(rule.when.size() + rule.with.size(), 1);
  worth *= std::pow(0.8, conditions - 1);
  // A limit that was merely not passed is the likeliest to fall to more data.
  if (std::ranges::any_of(rule.then, is_threshold)) worth *= 0.7;
  if (std::ranges::any_of(rule.when, is_threshold)) worth *= 0.9;
  return worth;
}

/// The ways in which two rules can be alike, and how far each sets the later one back.
constexpr std::array<double, 6> kSetbacks = {0.08, 0.05, 0.2, 0.2, 0.2, 0.8};
using Traits = std::array<std::size_t, kSetbacks.size()>;

std::array<std::string, kSetbacks.size()> traits_of(const Rule& rule) {
  const auto outline_of = [](const Conditions& conditions) {
    return outline({.when = conditions});
  };
  const std::string form = std::to_string(static_cast<int>(rule.form));
  const std::string when = outline_of(rule.when);
  const std::string then = rule.then.empty() ? when : outline_of(rule.then);
  std::vector<std::string> names = fields_of(rule);
  std::ranges::sort(names);
  std::string fields;
  for (const std::string& name : names) fields += name + '\n';
  const bool is_on_rows = rule.form == Form::SameRow || rule.form == Form::NextRow;
  return {form, fields, is_on_rows ? form + fields : canonical(rule),
          when, then,   std::min(when, then) + std::max(when, then)};
}

}  // namespace

std::vector<Rule> by_worth(std::vector<Rule> rules) {
  std::vector<std::tuple<double, std::string, std::size_t>> order;
  order.reserve(rules.size());
  for (const Rule& rule : rules) order.emplace_back(-worth_of(rule), canonical(rule), order.size());
  std::ranges::sort(order);
  std::vector<Rule> sorted;
  sorted.reserve(rules.size());
  for (const auto& place : order) sorted.push_back(std::move(rules[std::get<2>(place)]));
  return sorted;
}

std::vector<Rule> with_variety(std::vector<Rule> rules) {
  struct Waiting {
    Rule* rule;
    double worth;
    Traits traits = {};
  };
  std::map<std::pair<std::size_t, std::string>, std::size_t> numbers;
  std::vector<Waiting> waiting;
  for (Rule& rule : rules) {
    waiting.push_back({&rule, worth_of(rule)});
    std::size_t way = 0;
    for (std::string& trait : traits_of(rule)) {
      waiting.back().traits.at(way) =
          numbers.try_emplace({way, std::move(trait)}, numbers.size()).first->second;
      ++way;
    }
  }

  std::vector<double> setbacks(numbers.size());
  const auto worth_now = [&](const Waiting& each) {
    double setback = 1;
    for (const std::size_t trait : each.traits) setback += setbacks[trait];
    return each.worth / setback;
  };
  std::vector<Rule> ranked;
  while (!waiting.empty() && ranked.size() < kVariedRules) {
    const auto best = std::ranges::max_element(waiting, {}, worth_now);
    for (std::size_t way = 0; way < kSetbacks.size(); ++way) {
      setbacks[best->traits.at(way)] += kSetbacks.at(way);
    }
    ranked.push_back(std::move(*best->rule));
    waiting.erase(best);
  }
  for (const Waiting& each : waiting) ranked.push_back(std::move(*each.rule));
  return ranked;
}

}  // namespace vigil::mine

#include "vigil/mine_miner/stays.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "vigil/mine_rule/english.h"

namespace vigil::mine {
namespace {

/// How a field's values last within cases.
struct Stays {
  std::size_t changes = 0;
  std::size_t cases = 0;
  std::map<Literal, std::size_t> of_value;  ///< How often each begins, if the field is coded.
};

Stays stays_of(const Column& column, const Cases& cases) {
  Stays stays{.cases = cases.count};
  std::vector<std::size_t> starts(column.values.size());
  const std::size_t none = cases.of_row.size();
  std::vector<std::size_t> last(cases.count, none);
  const auto differ = [&](std::size_t a, std::size_t b) {
    return column.is_coded() ? column.codes[a] != column.codes[b] : column.at(a) != column.at(b);
  };
  for (std::size_t row = 0; row < cases.of_row.size(); ++row) {
    if (cases.of_row[row] == Cases::kNone) continue;
    const std::size_t before = std::exchange(last[cases.of_row[row]], row);
    if (before != none && !differ(before, row)) continue;
    stays.changes += before == none ? 0 : 1;
    if (column.is_coded()) ++starts[column.codes[row]];
  }
  for (Code code = 1; code < starts.size(); ++code) {
    stays.of_value[literal_of(column.values[code])] = starts[code];
  }
  return stays;
}

bool is_mere_stay(const Rule& rule, const Stays& stays, double allowance) {
  const auto is_rare = [&](std::size_t count, std::size_t among) {
    return static_cast<double>(count) <= allowance * static_cast<double>(among);
  };
  const bool is_loop = rule.when == rule.then && rule.with.empty();
  if (rule.measures.is_exact()) {
    return is_loop ? is_rare(stays.changes, stays.cases) : stays.changes == 0;
  }
  if (!is_loop || rule.then[0].test != Test::Is) return false;
  const auto found = stays.of_value.find(rule.then[0].value);
  return found != stays.of_value.end() &&
         !is_rare(rule.measures.triggers - rule.measures.support, found->second);
}

/// A rule's conditions, whichever row they are on and whatever their thresholds' numbers.
std::string gist_of(const Rule& rule) {
  Conditions all = rule.when;
  all.insert(all.end(), rule.with.begin(), rule.with.end());
  for (Condition& condition : all) {
    if (!is_threshold(condition)) continue;
    const bool is_lower = condition.test == Test::AtLeast || condition.test == Test::Above;
    condition = {condition.field, is_lower ? Test::Above : Test::Below, Literal::of_integer(0)};
  }
  return canonical({.when = std::move(all), .then = rule.then});
}

void drop_echoes(std::vector<Rule>& rules) {
  const auto looks_back = [](const Rule& rule) {
    return rule.form == Form::NextRow && std::ranges::any_of(rule.when, is_threshold);
  };
  std::map<std::string, Measures> sources;
  for (const Rule& rule : rules) {
    if (looks_back(rule) || (rule.form != Form::SameRow && rule.form != Form::NextRow)) continue;
    Measures& best = sources[gist_of(rule)];
    if (rule.measures.support > best.support) best = rule.measures;
  }
  std::erase_if(rules, [&](const Rule& rule) {
    if (!looks_back(rule) || rule.measures.is_exact()) return false;
    const auto source = sources.find(gist_of(rule));
    return source != sources.end() && source->second.confidence() > rule.measures.confidence() &&
           source->second.support * 10 >= rule.measures.support * 9;
  });
}

}  // namespace

std::vector<Rule> without_mere_stays(std::vector<Rule> rules, const Table& table,
                                     const Options& options, const Progress& progress) {
  std::map<std::vector<std::string>, Cases> cases;
  std::map<std::pair<std::vector<std::string>, std::string>, Stays> known;
  const auto column_of = [&](const std::string& name) { return table.find(name).value_or(0); };
  std::erase_if(rules, [&](const Rule& rule) {
    if (rule.form != Form::NextRow || (rule.key.empty() && rule.measures.is_exact())) return false;
    if (!cases.contains(rule.key)) {
      std::vector<std::size_t> key;
      key.reserve(rule.key.size());
      for (const std::string& name : rule.key) key.push_back(column_of(name));
      cases[rule.key] = cases_of(table, key);
    }
    const std::string& field = rule.then[0].field;
    const auto [stays, is_new] = known.try_emplace({rule.key, field});
    if (is_new) {
      progress.step("comparing rules", 0);
      stays->second = stays_of(table.columns[column_of(field)], cases[rule.key]);
    }
    return is_mere_stay(rule, stays->second, 1 - options.min_confidence);
  });
  drop_echoes(rules);
  return rules;
}

}  // namespace vigil::mine

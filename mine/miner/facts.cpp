#include "vigil/mine_miner/facts.h"

#include <limits>
#include <map>
#include <set>
#include <string>

#include "vigil/mine_rule/english.h"

namespace vigil::mine {
namespace {

/// A column, and those of its values that rules speak of.
struct Spoken {
  const Column* column = nullptr;
  std::vector<bool> codes;
};

std::vector<Spoken> spoken_columns(const Table& table, const std::vector<Rule>& rules) {
  std::map<std::string, std::set<Literal>> values;
  for (const Rule& rule : rules) {
    if (rule.form == Form::SameRow || rule.form == Form::NextRow) continue;
    for (const Conditions* conditions : {&rule.when, &rule.then}) {
      for (const Condition& condition : *conditions)
        values[condition.field].insert(condition.value);
    }
  }
  std::vector<Spoken> spoken;
  for (const Column& column : table.columns) {
    const auto found = values.find(column.name);
    if (found == values.end() || !column.is_coded()) continue;
    std::vector<bool> codes(column.values.size());
    for (Code code = 1; code < codes.size(); ++code) {
      codes[code] = found->second.contains(literal_of(column.values[code]));
    }
    spoken.push_back({&column, std::move(codes)});
  }
  return spoken;
}

/// For each spoken value of `from`, the one value of `to` that goes with it, or else kMissing.
std::vector<Code> companions_of(const Spoken& from, const Spoken& to) {
  constexpr Code kUnseen = std::numeric_limits<Code>::max();
  std::vector<Code> companions;
  std::size_t open = 0;
  for (const bool is_spoken : from.codes) {
    companions.push_back(is_spoken ? kUnseen : kMissing);
    open += is_spoken ? 1 : 0;
  }
  for (std::size_t row = 0; row < from.column->codes.size() && open > 0; ++row) {
    Code& companion = companions[from.column->codes[row]];
    const Code here = to.column->codes[row];
    if (companion == kMissing || companion == here) continue;
    companion = companion == kUnseen && to.codes[here] ? here : kMissing;
    open -= companion == kMissing ? 1 : 0;
  }
  for (Code& companion : companions) {
    if (companion == kUnseen) companion = kMissing;
  }
  return companions;
}

Conditions having(const Column& column, Code code) {
  return {{column.name, Test::Is, literal_of(column.values[code])}};
}

}  // namespace

std::vector<Rule> facts_of(const Table& table, const std::vector<Rule>& rules,
                           const Progress& progress) {
  const std::vector<Spoken> spoken = spoken_columns(table, rules);
  std::vector<Rule> facts;
  for (const Spoken& from : spoken) {
    for (const Spoken& to : spoken) {
      if (&from == &to) continue;
      progress.step("comparing rules", 0);
      const std::vector<Code> companions = companions_of(from, to);
      for (Code code = 1; code < companions.size(); ++code) {
        if (companions[code] == kMissing) continue;
        facts.push_back(
            {.when = having(*from.column, code), .then = having(*to.column, companions[code])});
      }
    }
  }
  return facts;
}

}  // namespace vigil::mine

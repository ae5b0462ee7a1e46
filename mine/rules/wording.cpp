#include "vigil/mine_rules/wording.h"

#include <algorithm>

#include "vigil/mine_rule/english.h"
#include "vigil/mine_table/spelling.h"

namespace vigil::mine::rules {
namespace {

Datum datum_at(const Column& column, double level) {
  return column.is_coded() ? column.values[static_cast<Code>(level)] : from_number(level);
}

std::optional<double> only_level(const Space& space, const Term& term) {
  const Variable& variable = space.of(term);
  const double low = variable.level(variable.begin_of(term.low));
  return low == variable.level(variable.end_of(term.high) - 1) ? std::optional(low) : std::nullopt;
}

void add_clause(const Space& space, const Clause& clause, Gap::Part part, Candidate& candidate) {
  Rule& rule = candidate.rule;
  Conditions& conditions =
      part == Gap::Part::Then ? rule.then : (part == Gap::Part::When ? rule.when : rule.with);
  const Column& column = *space.of(clause.term).column;
  const std::optional<double> only = only_level(space, clause.term);
  if (only) conditions.push_back({column.name, Test::Is, literal_at(column, *only)});
  for (const auto* side : {&clause.lower, &clause.upper}) {
    if (!*side) continue;
    if (!only) conditions.push_back({column.name, (*side)->test, (*side)->value});
    candidate.gaps.push_back({part, column.name, (*side)->gap_low, (*side)->gap_high});
  }
}

}  // namespace

Literal literal_at(double number) { return literal_of(from_number(number)); }

Literal literal_at(const Column& column, double level) {
  return literal_of(datum_at(column, level));
}

bool can_word(const Space& space, const Finding& finding) {
  const auto has_words = [&](const Clause& clause) {
    const Term& term = clause.term;
    const Column& column = *space.of(term).column;
    if (const auto only = only_level(space, term)) return can_spell(datum_at(column, *only));
    return (!clause.lower || can_spell(datum_at(column, term.low))) &&
           (!clause.upper || can_spell(datum_at(column, term.high)));
  };
  return has_words(finding.conclusion) && std::ranges::all_of(finding.conditions, has_words);
}

Candidate candidate_of(const Space& space, const Finding& finding) {
  Candidate candidate{.is_established = finding.is_established(), .maturity = finding.maturity};
  candidate.rule.measures = finding.measures;
  const bool looks_back = space.of(finding.conditions.back().term).is_previous();
  if (looks_back) {
    candidate.rule.form = Form::NextRow;
    candidate.rule.key = space.key;
  }
  for (const Clause& clause : finding.conditions) {
    const bool is_with = looks_back && !space.of(clause.term).is_previous();
    add_clause(space, clause, is_with ? Gap::Part::With : Gap::Part::When, candidate);
  }
  add_clause(space, finding.conclusion, Gap::Part::Then, candidate);
  return candidate;
}

}  // namespace vigil::mine::rules

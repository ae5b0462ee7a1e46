#include "vigil/mine_temporal/temporal.h"

#include <array>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "vigil/mine_rule/english.h"
#include "vigil/mine_temporal/search.h"

namespace vigil::mine {
namespace temporal {
namespace {

struct Candidate {
  Rule rule;
  bool is_implied = false;
};

Conditions conditions_of(const Search& search, SignalId id) {
  const Signal& signal = search.signal(id);
  const Column& column = search.table.columns[signal.column];
  const Test test = signal.kind == Signal::Kind::Rise ? Test::Becomes : Test::Is;
  return {{column.name, test, literal_of(column.values[signal.code])}};
}

/// The surprise of one trial, times the logarithm of their number, so that a sharp rule on a rare
/// event outranks a dull one on a common event. What is said of events, and of two of them, is
/// worth more than what is said of details.
double score_of(const Search& search, const Finding& finding) {
  const Evidence& evidence = finding.evidence;
  double score = std::min(-evidence.log_p() / evidence.trials, 3.0) * std::log1p(evidence.trials);
  const bool is_pair = finding.form == Form::Response || finding.form == Form::Precedence;
  if (!is_pair) score *= 0.6;
  for (const SignalId id : {finding.when, finding.then}) {
    const Signal& signal = search.signal(id);
    if (signal.kind == Signal::Kind::Event && !signal.is_primary) score *= 0.7;
  }
  if (search.view.key.empty() && !search.table.keys.empty()) score *= 0.5;
  return score;
}

Rule rule_of(const Search& search, const Finding& finding) {
  Rule rule;
  rule.form = finding.form;
  rule.when = conditions_of(search, finding.when);
  if (finding.then != finding.when) rule.then = conditions_of(search, finding.then);
  if (finding.until) rule.with = conditions_of(search, *finding.until);
  for (const std::size_t column : search.view.key) {
    rule.key.push_back(search.table.columns[column].name);
  }
  if (finding.bound) rule.bound = search.scale.bound(*finding.bound);
  if (finding.bound && finding.seen != finding.bound) rule.seen = search.scale.bound(*finding.seen);
  if (finding.least) rule.least = search.scale.bound(*finding.least);
  rule.excuse = finding.excuse;
  rule.measures = search.measures(finding);
  rule.measures.score = score_of(search, finding);
  return rule;
}

/// Of the rules that differ only in their key, one stays. What a key's rows must have, the trace
/// has too; what the trace must lack, each key's rows lack too. Otherwise the likelier key wins,
/// and it is the earlier.
std::vector<Rule> one_of_each(std::vector<Candidate> candidates) {
  std::map<std::string, Candidate*> chosen;
  for (Candidate& each : candidates) {
    Rule shape = each.rule;
    shape.key.clear();
    shape.least.reset();
    shape.excuse = Excuse::None;
    if (shape.bound) shape.bound = Bound{};
    Candidate*& kept = chosen[canonical(shape)];
    const bool forbids = shape.form == Form::AbsenceAfter || shape.form == Form::AtMostOnce;
    if (kept == nullptr || (forbids && !shape.bound && each.rule.key.empty())) kept = &each;
  }
  std::vector<Rule> rules;
  for (const auto& [shape, kept] : chosen) {
    if (!kept->is_implied) rules.push_back(std::move(kept->rule));
  }
  return rules;
}

}  // namespace
}  // namespace temporal

std::vector<Rule> mine_temporal(const Table& table, const Options& options,
                                const Progress& progress) {
  constexpr std::array kStages{temporal::find_delays, temporal::find_orders,
                               temporal::find_rhythms};
  constexpr std::array kForms{Form::Response,    Form::Precedence, Form::AbsenceAfter,
                              Form::Alternation, Form::AtMostOnce, Form::MinDuration,
                              Form::MaxDuration, Form::Recurrence};
  if (std::ranges::none_of(kForms, [&](Form form) { return options.wants(form); })) return {};

  std::vector<std::vector<std::size_t>> keys;
  keys.reserve(table.keys.size() + 1);
  for (const Key& key : table.keys) keys.push_back(key.columns);
  keys.emplace_back();

  const temporal::Scale scale(table, options);
  const auto steps = static_cast<double>(keys.size() * (kStages.size() + 1));
  double step = 0;
  const auto tick = [&](double share) { progress.step("temporal rules", (step + share) / steps); };
  std::vector<temporal::Candidate> candidates;
  for (const std::vector<std::size_t>& key : keys) {
    tick(0);
    const temporal::View view = temporal::view_of(table, key);
    ++step;
    const double risk = options.significance / static_cast<double>(keys.size());
    temporal::Search search(table, view, options, scale, risk, tick);
    for (const auto stage : kStages) {
      stage(search);
      ++step;
    }
    temporal::mark_implied(search);
    for (const temporal::Finding& finding : search.findings) {
      candidates.push_back({temporal::rule_of(search, finding), finding.is_implied});
    }
  }
  tick(0);
  std::vector<Rule> rules = temporal::one_of_each(std::move(candidates));
  std::ranges::sort(rules, [](const Rule& a, const Rule& b) {
    if (a.measures.score != b.measures.score) return a.measures.score > b.measures.score;
    return canonical(a) < canonical(b);
  });
  return rules;
}

}  // namespace vigil::mine

#include "vigil/mine_miner/miner.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "vigil/mine_miner/ranking.h"
#include "vigil/mine_miner/redundancy.h"
#include "vigil/mine_miner/stays.h"
#include "vigil/mine_rule/english.h"
#include "vigil/mine_rule/names.h"
#include "vigil/mine_temporal/temporal.h"

namespace vigil::mine {
namespace {

/// A rule that may be broken is judged on the old and the new traces together, as mining will be.
bool is_refuted(const Rule& rule, const Trial& trial, const Options& options) {
  if (trial.violations == 0) return false;
  Measures pooled = rule.measures;
  pooled.triggers += std::max(trial.triggers, trial.violations);
  pooled.support += trial.triggers - std::min(trial.triggers, trial.violations);
  return pooled.confidence() < options.min_confidence;
}

std::set<std::string> canonical_texts(const std::vector<Rule>& rules) {
  std::set<std::string> texts;
  for (const Rule& rule : rules) texts.insert(canonical(rule));
  return texts;
}

std::optional<std::string> disagreement(const Entry& entry, const Trial& trial) {
  const Measures& measures = entry.rule.measures;
  const std::uint64_t expected = measures.triggers - measures.support;
  if (trial.triggers != 0 && trial.violations == expected) return std::nullopt;
  return fmt::format("{} It was mined with {} triggers and {} violations, but has {} and {}.",
                     entry.sentence, measures.triggers, expected, trial.triggers, trial.violations);
}

void describe_table(const Table& table, Proposal& proposal) {
  proposal.rows = table.rows();
  for (const Trace& trace : table.traces) {
    proposal.traces.push_back(trace.name);
    proposal.needs_sort = proposal.needs_sort || trace.was_sorted;
  }
  for (const Column& column : table.columns) {
    proposal.fields.push_back({column.name, column.role, column.reason});
  }
  for (const Key& key : table.keys) {
    std::vector<std::string>& names = proposal.keys.emplace_back();
    for (const std::size_t column : key.columns) names.push_back(table.columns[column].name);
  }
}

struct Harvest {
  std::vector<Rule> rules;
  std::vector<Candidate> row_candidates;
};

Harvest harvest_of(const Table& table, Options options, std::size_t most_doubtful,
                   const Progress& progress) {
  // The user may spell a field as loosely as a specification can.
  for (std::string& target : options.targets) {
    if (const auto column = table.find(target)) target = table.columns[*column].name;
  }
  std::vector<Candidate> on_rows = mine_candidates(table, options, most_doubtful, progress);
  std::vector<Rule> rules = mine_temporal(table, options, progress);
  for (const Candidate& candidate : on_rows) {
    if (candidate.is_established) rules.push_back(candidate.rule);
  }
  rules = without_mere_stays(std::move(rules), table, options, progress);
  return {with_variety(without_implied(by_worth(std::move(rules)), table, progress)),
          std::move(on_rows)};
}

}  // namespace

std::vector<Rule> candidates_of(const Table& table, const Options& options,
                                const Progress& progress) {
  return harvest_of(table, options, 0, progress).rules;
}

Miner::Miner(std::vector<Source> sources, Request request, Progress progress)
    : request_(std::move(request)),
      progress_(std::move(progress)),
      sources_(gather(std::move(sources), progress_)) {
  std::ranges::copy(request_.options.targets, std::back_inserter(request_.load.roles.kept));
  if (sources_.empty()) return;
  table_ = load(sources_, request_.load, progress_);
  Harvest harvest = harvest_of(table_, request_.options, request_.most_doubtful, progress_);
  rules_ = std::move(harvest.rules);
  row_candidates_ = std::move(harvest.row_candidates);
}

std::vector<Entry> Miner::entries_of(std::span<const Rule> rules) const {
  English english(table_);
  const std::vector<std::string> names = names_of(table_, rules);
  std::vector<Entry> entries;
  for (const Rule& rule : rules) {
    const std::string& name = names[entries.size()];
    Entry entry{rule, name, english.sentence(rule), english.requirement(name, rule)};
    if (const auto tested = confirmations_.find(canonical(rule)); tested != confirmations_.end()) {
      entry.confirmations = tested->second;
      entry.standing = tested->second == 0 ? Standing::Untriggered : Standing::Confirmed;
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

Round& Miner::play_round(std::vector<Source>& others, bool joins_all) {
  Round round{.number = rounds_.size() + 1, .traces = others.size(), .candidates = rules_.size()};
  const std::vector<Trial> trials = try_rules(table_, rules_, others, request_.load, 1, progress_);
  std::vector<Entry> candidates = entries_of(rules_);
  std::map<std::string, std::uint64_t> confirmations;
  std::vector<bool> joins(others.size());
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const Trial& trial = trials[i];
    if (is_refuted(rules_[i], trial, request_.options)) {
      for (const Breach& breach : trial.breaches) joins[breach.source] = true;
      candidates[i].breaches = trial.breaches;
      round.refuted.push_back(std::move(candidates[i]));
      continue;
    }
    const std::uint64_t met = trial.triggers - std::min(trial.triggers, trial.violations);
    ++(met == 0 ? round.untriggered : round.confirmed);
    // `validate` tests on the same traces again, which is no further evidence.
    const std::uint64_t before = candidates[i].confirmations;
    confirmations[canonical(rules_[i])] = joins_all ? before + met : std::max(before, met);
  }
  if (joins_all || std::ranges::count(joins, true) == 0) joins.assign(others.size(), true);

  std::vector<Source> sources = sources_;
  std::vector<Source> rest;
  for (std::size_t i = 0; i < others.size(); ++i) (joins[i] ? sources : rest).push_back(others[i]);
  round.joined = others.size() - rest.size();
  Table table = load(sources, request_.load, progress_);
  Harvest harvest = harvest_of(table, request_.options, request_.most_doubtful, progress_);

  const std::set<std::string> old_texts = canonical_texts(rules_);
  const std::set<std::string> new_texts = canonical_texts(harvest.rules);
  for (const std::string& text : new_texts) round.added += old_texts.contains(text) ? 0 : 1;
  round.dropped = std::erase_if(confirmations,
                                [&](const auto& each) { return !new_texts.contains(each.first); });

  others = std::move(rest);
  sources_ = std::move(sources);
  table_ = std::move(table);
  rules_ = std::move(harvest.rules);
  row_candidates_ = std::move(harvest.row_candidates);
  confirmations_ = std::move(confirmations);
  round.rules = entries_of(rules_);
  return rounds_.emplace_back(std::move(round));
}

Round& Miner::learn(std::vector<Source> sources) {
  sources = gather(std::move(sources), progress_);
  return play_round(sources, true);
}

void Miner::validate(std::vector<Source> sources, const std::function<void(const Round&)>& hear) {
  sources = gather(std::move(sources), progress_);
  while (!sources.empty()) {
    const Round& round = play_round(sources, false);
    if (hear) hear(round);
  }
}

Proposal Miner::propose(std::size_t top, std::size_t breaches) const {
  return propose(rules_, top, breaches);
}

Proposal Miner::propose(std::span<const Rule> rules, std::size_t top, std::size_t breaches) const {
  Proposal proposal;
  describe_table(table_, proposal);
  const trace::Choice& choice = request_.load.reading.choice;
  proposal.has_chosen_rows = choice.where || choice.from || choice.to;
  proposal.rounds = rounds_;
  std::vector<Entry> entries = entries_of(rules);
  std::vector<Rule> printed;
  std::size_t next = 0;
  while (next < rules.size() && printed.size() < top) {
    const auto batch = rules.subspan(next, std::min(top - printed.size(), rules.size() - next));
    for (Trial& trial : try_rules(table_, batch, sources_, request_.load, breaches, progress_)) {
      Entry& entry = entries[next++];
      if (std::optional<std::string> defect = disagreement(entry, trial)) {
        proposal.defects.push_back(std::move(*defect));
        continue;
      }
      entry.breaches = std::move(trial.breaches);
      printed.push_back(entry.rule);
      proposal.entries.push_back(std::move(entry));
    }
  }
  proposal.more = rules.size() - next;
  proposal.declarations = English(table_).declarations(printed);
  return proposal;
}

}  // namespace vigil::mine

#include "vigil/run/tally.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "vigil/run/retrace.h"

namespace vigil::run {
namespace {

bool was_held_back(const Failure& failure) { return failure.clues.failed_at != kNoRow; }

/// What made it fail, rather than what let it be reported.
Cause real_cause(const Failure& failure) {
  if (failure.cause == Cause::End || !was_held_back(failure)) return failure.cause;
  return static_cast<Cause>(failure.clues.failed_by);
}

}  // namespace

Tally::Tally(const Plan& plan, const Options& options, const History& history)
    : plan_(&plan),
      history_(&history),
      explains_(options.show > 0),
      explains_all_(options.explains_all) {
  const std::size_t room = std::max(explains_all_ ? options.show : 0, Journal::kMostReasons);
  for (const Property& property : plan.properties) {
    accounts_.push_back({FirstFew(std::max<std::size_t>(options.show, 1)),
                         options.by_key && property.per, Journal(plan.claims, room)});
  }
}

[[gnu::always_inline]] inline Sighting Tally::sight(const Failure& failure) const {
  const Phrase& demand = plan_->properties[failure.property].demand;
  bool lacks_value = false;
  if (failure.cause == Cause::Row) {
    lacks_value = history_->lacks(failure.row, demand.needed_fields);
    for (const std::size_t i : demand.needed_readings) {
      lacks_value |= i < failure.readings.size() && failure.readings[i].is_missing();
    }
  }
  return {history_->origin(failure.row).value(), real_cause(failure), failure.key, lacks_value,
          failure.copies};
}

void Tally::add(const Failure& failure) {
  Account& account = accounts_[failure.property];
  account.violations += failure.copies;
  const RowNumber row = history_->file_row(failure.row);
  if (account.few.may_take(row)) {
    account.few.offer(sight(failure), [&] { return describe(failure); });
  }
  if (!account.by_key) return;
  auto found = account.keys.find(failure.key);
  if (found == account.keys.end()) found = account.keys.emplace(failure.key, Count()).first;
  Count& count = found->second;
  count.violations += failure.copies;
  if (row < count.first.row) count.first = history_->origin(failure.row).value();
}

void Tally::add(std::size_t property, const Note& note) {
  if (!explains_) return;
  Account& account = accounts_[property];
  account.journal.add(note);
  if (explains_all_ && account.journal.is_complete()) {
    account.whole = account.journal.whole(*history_);
  }
}

std::optional<Derivation> Tally::derive(std::size_t property) const {
  const Journal& journal = accounts_[property].journal;
  if (journal.is_empty()) return std::nullopt;
  return journal.violation(*history_);
}

const Finding& Tally::describe(const Failure& failure) {
  const Sighting seen = sight(failure);
  Finding& finding = accounts_[failure.property].latest;
  history_->recall(failure.property, failure.row, seen.origin, finding.at);
  finding.at.time = failure.time;
  finding.at.has_time = true;
  finding.cause = seen.cause;
  finding.key = seen.key;
  finding.lacks_value = seen.lacks_value;
  finding.in_silence = history_->is_to_come(failure.decided_at);
  finding.count = seen.copies;
  finding.last = seen.origin;
  if (seen.copies != 1) finding.last.reset();
  if (!explains_) return finding;
  add_clues(failure, finding);
  const std::optional<Root>& root = plan_->properties[failure.property].root;
  if (root && root->strategy == Root::Strategy::Automata) {
    finding.derivation = retrace(*plan_, *root, finding, *history_);
  } else if (root) {
    finding.derivation =
        failure.derivation != nullptr ? *failure.derivation : derive(failure.property);
  }
  return finding;
}

void Tally::add_clues(const Failure& failure, Finding& finding) const {
  const Property& property = plan_->properties[failure.property];
  const Clues& clues = failure.clues;
  const auto recall = [&](std::optional<Witness>& witness, bool is_wanted, RowNumber row) {
    is_wanted ? history_->recall(failure.property, row, witness) : witness.reset();
  };
  const auto recall_past = [&](std::optional<Witness>& witness, RowNumber row) {
    recall(witness, row <= failure.row, row);
  };

  const bool held_back = was_held_back(failure);
  const RowNumber decider = held_back ? clues.failed_at : failure.decided_at;
  recall(finding.decider, finding.cause != Cause::End, decider);
  recall(finding.closed, held_back, failure.decided_at);
  finding.readings.resize(decider == failure.decided_at ? failure.readings.size() : 0);
  for (std::size_t i = 0; i < finding.readings.size(); ++i) {
    finding.readings[i].keep(failure.readings[i]);
  }
  finding.own_readings.assign(failure.own_readings.begin(), failure.own_readings.end());
  const bool has_moment = finding.decider || finding.in_silence;
  if (finding.cause == Cause::Deadline && has_moment && !property.per && !held_back) {
    recall(finding.last_row, true, decider - 1);
  } else {
    recall(finding.last_row, finding.cause == Cause::End, history_->last_position());
  }
  recall_past(finding.opened, clues.first_opening);
  const bool reopened = property.reopens && clues.last_opening != clues.first_opening;
  recall_past(finding.reopened, reopened ? clues.last_opening : kNoRow);
  recall_past(finding.last_subject, clues.last_subject);
  recall_past(finding.last_barrier, clues.last_barrier);
}

std::vector<PropertyResult> Tally::release() && {
  std::vector<PropertyResult> results;
  for (Account& account : accounts_) {
    PropertyResult& result = results.emplace_back();
    result.violations = account.violations;
    result.derivation = std::move(account.whole);
    result.shown = std::move(account.few).release();
    if (!result.shown.empty()) result.first = result.shown.front();
    if (!explains_) result.shown.clear();
    for (const auto& [key, count] : account.keys) {
      result.keys.push_back({key, count.violations, count.first});
    }
    std::ranges::sort(result.keys, {}, [](const KeyCount& count) {
      return std::tuple(-count.violations, count.first.row);
    });
  }
  return results;
}

}  // namespace vigil::run

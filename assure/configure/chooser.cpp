#include "vigil/configure/chooser.h"

#include <algorithm>
#include <utility>

#include "vigil/configure/permitted.h"

namespace vigil::configure {
namespace {

constexpr std::size_t kCandidatesPerSearch = 4;

const Fault* fault_within(const std::vector<Fault>& faults, const Selection& selection) {
  const auto found = std::ranges::find_if(
      faults, [&](const Fault& fault) { return std::ranges::includes(selection, fault.culprits); });
  return found == faults.end() ? nullptr : &*found;
}

}  // namespace

Chooser::Chooser(const Menu& menu, std::vector<Resource> resources, Judge& judge,
                 std::size_t patience)
    : menu_(menu), resources_(std::move(resources)), judge_(judge), patience_(patience) {
  for (std::size_t item = 0; item < menu.size(); ++item) {
    if (judge.screen({item})) unfit_.push_back({item});
  }
}

Query Chooser::fitting(const Goal& goal) const {
  Query query;
  query.goal = goal;
  query.resources = resources_;
  query.conflicts = unfit_;
  return query;
}

Query Chooser::unrefuted(const Goal& goal) const {
  Query query = fitting(goal);
  for (const Fault& fault : lasting_) query.conflicts.push_back(fault.culprits);
  for (const auto& [selection, fault] : examined_) {
    if (fault) query.passed_over.insert(selection);
  }
  return query;
}

Choice Chooser::choose(const Goal& goal) {
  Choice choice;
  for (bool more = true; more && !choice.chosen;) {
    Query query = unrefuted(goal);
    for (const Fault& fault : suspects_) query.conflicts.push_back(fault.culprits);
    query.count = kCandidatesPerSearch;
    const Found found = search(menu_, query);
    choice.gave_up |= !found.complete;
    more = found.best.size() == query.count;
    for (const Selection& candidate : found.best) {
      const bool ruled_out = fault_within(lasting_, candidate) != nullptr ||
                             fault_within(suspects_, candidate) != nullptr;
      if (ruled_out) continue;
      const std::optional<Fault> fault = fault_of(candidate);
      if (!fault) {
        choice.chosen = candidate;
        break;
      }
      if (was_late_) {
        more = false;
        break;
      }
      learn(candidate, *fault);
    }
  }
  // What runs is never given up on suspicion alone.
  if (runs_a_better_one(goal, choice) && !fault_of(goal.running)) choice.chosen = goal.running;

  choice.gave_up |= was_late_;
  choice.exact = !choice.gave_up;
  if (choice.exact && !suspects_.empty()) {
    Query query = unrefuted(goal);
    if (choice.chosen) query.above = rank_of(menu_, *choice.chosen);
    const Found found = search(menu_, query);
    choice.exact = found.complete && found.best.empty();
  }
  return choice;
}

bool Chooser::runs_a_better_one(const Goal& goal, const Choice& choice) const {
  if (choice.chosen && score_of(menu_, goal.running, goal.running) <=
                           score_of(menu_, *choice.chosen, goal.running)) {
    return false;
  }
  Query query = unrefuted(goal);
  for (std::size_t item = 0; item < menu_.size(); ++item) {
    if (!std::ranges::binary_search(goal.running, item)) query.goal.barred.push_back(item);
  }
  return search(menu_, query).best == std::vector<Selection>{goal.running};
}

// See Note [Suspects].
void Chooser::learn(const Selection& candidate, const Fault& fault) {
  if (fault.lasting) {
    lasting_.push_back(fault);
    return;
  }
  if (patience_ > 0) {
    --patience_;
    return;
  }
  // A fault that comes of no item comes of the lack of one, and so casts no suspicion.
  if (judge_.recurs({}, fault)) return;
  Fault suspect{.culprits = candidate, .note = fault.note};
  for (const std::size_t item : candidate) {
    Selection part = suspect.culprits;
    if (std::erase(part, item) == 0) continue;
    part = self_sufficient(menu_, std::move(part));
    if (part.empty()) continue;
    if (const std::optional<Fault> smaller = judge_.recurs(part, fault)) {
      suspect = {.culprits = std::move(part), .note = smaller->note};
    }
  }
  suspects_.push_back(std::move(suspect));
}

std::optional<Fault> Chooser::fault_of(const Selection& selection) {
  const auto [entry, fresh] = examined_.try_emplace(selection);
  if (fresh) {
    entry->second = judge_.screen(selection);
    if (!entry->second) entry->second = judge_.examine(selection);
    was_late_ |= entry->second && judge_.is_out_of_time();
  }
  return entry->second;
}

std::optional<Fault> Chooser::known_fault(const Selection& selection) {
  if (const auto entry = examined_.find(selection); entry != examined_.end()) return entry->second;
  if (std::optional<Fault> fault = judge_.screen(selection)) return fault;
  if (const Fault* fault = fault_within(lasting_, selection)) return *fault;
  if (const Fault* fault = fault_within(suspects_, selection)) return *fault;
  return std::nullopt;
}

std::vector<Selection> Chooser::failed() const {
  std::vector<Selection> selections;
  for (const auto& [selection, fault] : examined_) {
    if (fault) selections.push_back(selection);
  }
  return selections;
}

}  // namespace vigil::configure

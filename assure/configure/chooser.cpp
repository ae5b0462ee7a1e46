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

/// Less the items that meet the needs of others in it.
Selection without_providers(const Menu& menu, const Selection& selection) {
  Selection rest = selection;
  for (const std::size_t user : selection) {
    for (const std::string& need : menu[user].needs) {
      std::erase_if(rest, [&](std::size_t item) { return supplies(menu[item], need); });
    }
  }
  return rest;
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
      if (ruled_out || repeats_last_fault(candidate)) continue;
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
  if (recurs({}, fault)) return;
  const Fault part = smallest_part(candidate, fault);
  // Or the same fault would be found again with each provider of what the suspects need.
  suspect(candidate,
          fails_only_together(without_providers(menu_, part.culprits), fault).value_or(part));
}

void Chooser::suspect(const Selection& candidate, Fault fault) {
  cleared_.clear();
  std::ranges::set_difference(candidate, fault.culprits, std::back_inserter(cleared_));
  suspects_.push_back(std::move(fault));
}

// The next candidate often has just another item in a suspect's place, and a few items are checked
// sooner than all.
bool Chooser::repeats_last_fault(const Selection& candidate) {
  if (suspects_.empty()) return false;
  Selection part;
  std::ranges::set_difference(candidate, cleared_, std::back_inserter(part));
  if (part == candidate || part.size() != suspects_.back().culprits.size()) return false;
  const std::optional<Fault> again = fails_only_together(part, suspects_.back());
  if (again) suspect(candidate, *again);
  return again.has_value();
}

std::optional<Fault> Chooser::recurs(const Selection& part, const Fault& fault) {
  const std::optional<Fault> again = judge_.retry(part, fault);
  return again && judge_.are_alike(*again, fault) ? again : std::nullopt;
}

Fault Chooser::smallest_part(const Selection& candidate, const Fault& fault) {
  Fault smallest{.culprits = candidate, .note = fault.note};
  for (const std::size_t item : candidate) {
    Selection part = smallest.culprits;
    if (std::erase(part, item) == 0) continue;
    part = self_sufficient(menu_, std::move(part));
    if (part.empty()) continue;
    if (const std::optional<Fault> smaller = recurs(part, fault)) {
      smallest = {.culprits = std::move(part), .note = smaller->note};
    }
  }
  return smallest;
}

std::optional<Fault> Chooser::fails_only_together(const Selection& part, const Fault& fault) {
  if (part.size() < 2) return std::nullopt;
  const std::optional<Fault> again = judge_.retry(part, fault);
  const auto fails_alone = [&](std::size_t item) { return recurs({item}, *again).has_value(); };
  if (!again || std::ranges::any_of(part, fails_alone)) return std::nullopt;
  return Fault{.culprits = part, .note = again->note};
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

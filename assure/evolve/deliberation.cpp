#include "vigil/evolve/deliberation.h"

#include <algorithm>
#include <utility>

#include "vigil/checks/words.h"
#include "vigil/configure/losers.h"

namespace vigil::evolve {

using configure::Selection;

Deliberation::Deliberation(checks::Assessor& assessor, const features::Context& context,
                           const Settings& settings, const Names& running)
    : assessor_(assessor),
      menu_(assessor.menu()),
      examiner_(assessor, context, settings),
      chooser_(menu_, examiner_.resources(), examiner_, settings.patience) {
  for (std::size_t item = 0; item < menu_.size(); ++item) {
    if (std::ranges::binary_search(running, menu_[item].name)) running_.push_back(item);
  }
}

bool Deliberation::choose(configure::Goal goal) {
  goal_ = std::move(goal);
  choice_ = chooser_.choose(goal_);
  return choice_.chosen.has_value();
}

Selection Deliberation::all_but(const Selection& selection) const {
  Selection others;
  for (std::size_t item = 0; item < menu_.size(); ++item) {
    if (!std::ranges::binary_search(selection, item)) others.push_back(item);
  }
  return others;
}

bool Deliberation::choose_freely(const std::vector<std::string>& wants) {
  return choose({wants, {}, {}, running_});
}

bool Deliberation::choose_additions(const std::vector<std::string>& wants) {
  return choose({wants, running_, {}, running_});
}

bool Deliberation::choose_without_needless(const std::vector<std::string>& wants) {
  configure::Query parts;
  parts.goal = {wants, {}, all_but(*choice_.chosen), running_};
  if (search(menu_, parts).best == std::vector<Selection>{*choice_.chosen}) return false;
  const configure::Goal goal = goal_;
  const configure::Choice choice = choice_;
  if (choose_freely(wants)) return true;
  goal_ = goal;
  choice_ = choice;
  return false;
}

bool Deliberation::choose_a_part(const std::vector<std::string>& wants) {
  return choose({wants, {}, all_but(running_), running_});
}

void Deliberation::record(Decision& decision, const std::vector<std::string>& asked) {
  Selection contenders;
  for (std::size_t item = 0; item < menu_.size(); ++item) {
    const auto served = [&](const std::string& want) { return serves(menu_[item], want); };
    if (std::ranges::any_of(asked, served)) contenders.push_back(item);
  }
  const configure::Losers losers = losers_of(menu_, chooser_, goal_, choice_, contenders);
  for (const configure::Loser& loser : losers.list) {
    Refusal refusal{names_of(menu_, loser.selection), rank_of(menu_, loser.selection), {}};
    if (loser.fault) {
      refusal.reason = examiner_.reason_of(*loser.fault, loser.selection);
    } else {
      refusal.reason.summary = loser.objection;
      refusal.reason.culprits = refusal.features;
    }
    decision.turned_down.push_back(std::move(refusal));
  }
  decision.more_turned_down = losers.more;
  decision.exact = choice_.exact;
  if (!choice_.chosen) {
    decision.outcome = Decision::Outcome::NothingFits;
    return;
  }
  const Selection& chosen = *choice_.chosen;
  decision.outcome = chosen == running_ ? Decision::Outcome::Kept : Decision::Outcome::Switched;
  record_running(decision, chosen);
  const Names before = names_of(menu_, running_);
  std::ranges::set_difference(decision.running, before, std::back_inserter(decision.added));
  std::ranges::set_difference(before, decision.running, std::back_inserter(decision.removed));
}

void Deliberation::record_standing(Decision& decision) { record_running(decision, running_); }

void Deliberation::record_running(Decision& decision, const Selection& selection) {
  decision.running = names_of(menu_, selection);
  decision.rank = rank_of(menu_, selection);
  if (selection.empty()) {
    decision.standing = Decision::Standing::Idle;
  } else if (const std::optional<configure::Fault> fault = chooser_.fault_of(selection)) {
    decision.standing = Decision::Standing::Invalid;
    decision.fault = examiner_.reason_of(*fault, selection);
  } else {
    decision.standing = Decision::Standing::Valid;
    const checks::PathsCheck& paths = examiner_.evidence_for(selection);
    decision.evidence = checks::words_of(paths, assessor_.catalog()).summary;
    if (paths.search && decision.outcome == Decision::Outcome::Switched) {
      std::ranges::copy(paths.search->warnings, std::back_inserter(decision.warnings));
    }
  }
}

}  // namespace vigil::evolve

#include "vigil/evolve/examiner.h"

#include <utility>

#include "vigil/checks/words.h"

namespace vigil::evolve {
namespace {

using checks::Outcome;

Reason reason_from(Reason::Kind kind, Outcome outcome, checks::Words words) {
  return {.kind = outcome == Outcome::Error ? Reason::Kind::Error : kind,
          .summary = std::move(words.summary),
          .detail = std::move(words.details),
          .culprits = {},
          .undecided = outcome != Outcome::Fails};
}

std::string symptom_of(const checks::PathsCheck& check) {
  if (!check.search) return check.error;
  const std::optional<explore::Finding>& finding = check.search->finding;
  if (!finding) return std::to_string(static_cast<int>(check.search->verdict));
  return finding->violations.empty() ? finding->message : finding->violations.front().requirement;
}

}  // namespace

configure::Fault Examiner::noted(Note note, Selection culprits, bool lasting) {
  notes_.push_back(std::move(note));
  return {std::move(culprits), lasting, notes_.size() - 1};
}

std::optional<configure::Fault> Examiner::screen(const Selection& selection) {
  const checks::ContextCheck check = assessor_.check_context(selection, context_);
  if (check.outcome == Outcome::Passes) return std::nullopt;
  const Reason reason = reason_from(Reason::Kind::Context, check.outcome,
                                    checks::words_of(check, assessor_.catalog()));
  return noted({reason, false, {}}, selection, true);
}

std::optional<configure::Fault> Examiner::try_requirements(const Selection& selection) {
  const checks::RequirementsCheck check = assessor_.check_requirements(selection, budget_);
  if (check.outcome == Outcome::Passes) return std::nullopt;
  const Reason reason =
      reason_from(Reason::Kind::Requirements, check.outcome, checks::words_of(check));
  const bool lasting = check.outcome == Outcome::Fails;
  std::string symptom(checks::name_of(check.outcome));
  if (check.conflicts.found() && !check.at_fault.empty()) {
    symptom = check.at_fault.front().name;
  }
  return noted({reason, false, symptom}, lasting ? check.culprits : selection, lasting);
}

std::optional<configure::Fault> Examiner::try_paths(const Selection& selection) {
  checks::PathsCheck check = assessor_.check_paths(selection, context_, budget_);
  if (check.outcome == Outcome::Passes) {
    passed_.insert_or_assign(selection, std::move(check));
    return std::nullopt;
  }
  const features::Catalog& catalog = assessor_.catalog();
  const std::string command = command_ ? command_(catalog, selection, context_) : "";
  const Reason reason =
      reason_from(Reason::Kind::Paths, check.outcome, checks::words_of(check, catalog, command));
  const bool lasting = !check.unimplemented.empty() && !assessor_.options().accepts_unimplemented;
  return noted({reason, true, symptom_of(check)},
               lasting ? Selection{check.unimplemented.front()} : selection, lasting);
}

std::optional<configure::Fault> Examiner::examine(const Selection& selection) {
  // To run nothing needs no assurance.
  if (selection.empty()) return std::nullopt;
  std::optional<Fault> on_paths;
  // The solver takes longer than a search that fails. While faults lie in the code, it is asked
  // only about a candidate that passes, or about the first few that fail in a new way.
  const bool paths_first = blames_code_;
  if (paths_first) {
    constexpr std::size_t kMostInVain = 2;
    on_paths = try_paths(selection);
    if (on_paths && (code_symptoms_.size() >= kMostInVain ||
                     code_symptoms_.contains(notes_[on_paths->note].symptom))) {
      return on_paths;
    }
  }
  blames_code_ = false;
  if (std::optional<Fault> fault = try_requirements(selection)) return fault;
  if (!paths_first) on_paths = try_paths(selection);
  if (on_paths) {
    blames_code_ = true;
    code_symptoms_.insert(notes_[on_paths->note].symptom);
  }
  return on_paths;
}

std::optional<configure::Fault> Examiner::retry(const Selection& part, const Fault& fault) {
  if (is_out_of_time()) return std::nullopt;
  std::optional<Fault> again =
      notes_[fault.note].of_paths ? try_paths(part) : try_requirements(part);
  return is_out_of_time() ? std::nullopt : again;
}

std::vector<configure::Resource> Examiner::resources() const {
  const features::Catalog& catalog = assessor_.catalog();
  std::map<std::string, std::vector<features::Amount>> uses;
  for (features::FeatureId id = 0; id < catalog.size(); ++id) {
    for (const features::Use& use : catalog[id].uses) {
      features::Amount& sum = uses.try_emplace(use.resource, catalog.size()).first->second[id];
      sum = sum + use.amount;
    }
  }
  std::vector<configure::Resource> resources;
  for (auto& [name, amounts] : uses) {
    // With less than none, each feature that uses it fails alone; the others are not held back.
    const std::optional<features::Amount> amount = features::available(context_, name);
    if (amount && amount->billionths >= 0) resources.push_back({*amount, std::move(amounts)});
  }
  return resources;
}

Reason Examiner::reason_of(const Fault& fault, const Selection& selection) const {
  Reason reason = notes_[fault.note].reason;
  reason.culprits = configure::names_of(assessor_.menu(), fault.culprits);
  reason.presumed = !fault.lasting && fault.culprits != selection;
  return reason;
}

}  // namespace vigil::evolve

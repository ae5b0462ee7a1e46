#include "vigil/lint/witnesses.h"

#include <algorithm>
#include <utility>

#include "vigil/lint/uses.h"

namespace vigil::lint {
namespace {

/// The verdicts that depend on such a function are not heeded.
logic::Spec with_idle_functions(logic::Spec spec) {
  for (logic::Function& function : spec.functions) {
    if (!function.code) function.code = [](const Value*, Value&, Answer&) { return true; };
  }
  return spec;
}

}  // namespace

Witnesses::Witnesses(const logic::Spec& spec) : spec_(spec) {
  for (const logic::Property& property : spec.properties) {
    const Uses uses = uses_of(spec, property);
    has_unknowns_.push_back(uses.has_unknowns);
    lacks_code_.push_back(uses.lacks_code);
  }
}

bool Witnesses::Witness::answers(const solver::Question& question) const {
  const auto all = [](const Requirements& some, const std::vector<bool>& truths) {
    return std::ranges::all_of(some, [&](std::size_t i) { return truths[i]; });
  };
  return (complete || !question.complete) && all(question.violated, violated) &&
         all(question.triggered, triggered) && all(question.hold, holds);
}

bool Witnesses::answer(const solver::Question& question) const {
  return std::ranges::any_of(witnesses_, [&](const Witness& one) { return one.answers(question); });
}

bool Witnesses::could_answer(const solver::Question& question) const {
  const auto lacks_code = [&](std::size_t i) -> bool { return lacks_code_[i]; };
  return std::ranges::none_of(question.violated, lacks_code) &&
         std::ranges::none_of(question.triggered, lacks_code);
}

bool Witnesses::offer(const solver::Specimen& specimen, const solver::Question& question,
                      bool lenient) {
  if (!confirmer_) confirmer_.emplace(with_idle_functions(spec_));
  const solver::Confirmation confirmation = confirmer_->confirm(specimen.json_lines);
  if (!confirmation.refusal.empty()) return false;
  Witness witness{.complete = question.complete};
  for (const solver::Confirmation::Property& result : confirmation.properties) {
    const bool has_verdict = result.fault.empty() && !lacks_code_[witness.holds.size()];
    witness.holds.push_back(has_verdict && result.holds);
    witness.violated.push_back(has_verdict && !result.holds);
    witness.triggered.push_back(has_verdict && result.triggers > 0);
  }
  Requirements trusted;
  for (const std::size_t i : question.hold) {
    if (witness.holds[i] || !has_unknowns_[i] || !(lenient || lacks_code_[i])) continue;
    witness.holds[i] = true;
    witness.violated[i] = witness.triggered[i] = false;
    trusted.push_back(i);
  }
  if (!witness.answers(question)) return false;
  unconfirmed_.insert(trusted.begin(), trusted.end());
  witnesses_.push_back(std::move(witness));
  return true;
}

}  // namespace vigil::lint

#include "vigil/lint/sounder.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace vigil::lint {
namespace {

using solver::Outcome;
using solver::Term;

/// So that one hard question does not take the time of all the others. It counts Z3's steps, and so
/// gives the same answers on any machine.
constexpr std::uint32_t kHastyEffort = 400'000;
constexpr std::uint32_t kPatientEffort = 6'000'000;
/// On strings and nonlinear arithmetic, Z3 does not count its steps.
constexpr std::chrono::seconds kHastyWait{2};
constexpr std::chrono::seconds kPatientWait{8};
/// With no more premises than this, a question is quicker by itself than among all the others.
constexpr std::size_t kFewPremises = 4;
constexpr int kMostRejections = 3;

Requirements premises_in(const std::vector<std::size_t>& core, const Requirements& premises) {
  Requirements blamed;
  for (const std::size_t position : core) {
    if (position < premises.size()) blamed.push_back(premises[position]);
  }
  return blamed;
}

}  // namespace

solver::Question Inquiry::with(const Requirements& some) const {
  solver::Question question = goal;
  question.hold.insert(question.hold.end(), some.begin(), some.end());
  return question;
}

Sounder::Sounder(const logic::Spec& spec, const solver::Budget& budget, Witnesses& witnesses)
    : spec_(spec),
      budget_(budget),
      terms_({budget.deadline, [this] { return budget_.is_spent() || call_budget_.is_spent(); }}),
      witnesses_(witnesses) {}

std::optional<solver::Session>& Sounder::empty_session() {
  if (scratch_) scratch_->reset();
  return scratch_;
}

bool Sounder::in_time(std::optional<solver::Session>& session, const std::function<void()>& work) {
  if (!session) session.emplace(terms_);
  call_budget_ = solver::Budget::of(is_patient_ ? kPatientWait : kHastyWait);
  try {
    work();
  } catch (const solver::OutOfTime&) {
    session.reset();
  }
  call_budget_ = {};
  budget_.heed();
  return session.has_value();
}

Outcome Sounder::run(std::optional<solver::Session>& session, std::span<const Term> assumptions) {
  Outcome outcome = Outcome::Unknown;
  in_time(session, [&] {
    outcome = session->check(assumptions, is_patient_ ? kPatientEffort : kHastyEffort);
  });
  return outcome;
}

std::vector<Term> Sounder::terms_of(const Inquiry& inquiry, std::size_t rows) {
  Length& length = length_of(rows);
  solver::Unrolling& unrolling = length.unrolling;
  std::vector<Term> terms;
  terms.reserve(inquiry.premises.size());
  for (const std::size_t i : inquiry.premises) terms.push_back(unrolling.holds(i));
  for (const std::size_t i : inquiry.goal.hold) terms.push_back(unrolling.holds(i));
  for (const std::size_t i : inquiry.goal.violated) terms.push_back(!unrolling.holds(i));
  for (const std::size_t i : inquiry.goal.triggered) terms.push_back(unrolling.triggered(i));
  if (inquiry.goal.complete) terms.push_back(length.trace.complete());
  return terms;
}

bool Sounder::confirm(std::optional<solver::Session>& session, std::vector<Term> assumptions,
                      const solver::Question& question, std::size_t rows) {
  if (!witnesses_.could_answer(question)) return false;
  solver::SymbolicTrace& trace = length_of(rows).trace;
  if (witnesses_.offer(trace.specimen(session->model()), question, false)) return true;
  // Round numbers, and texts that really match, are likelier to mean the same to the monitor.
  for (int rejections = 1; rejections <= kMostRejections; ++rejections) {
    if (run(session, assumptions) != Outcome::Sat) break;
    solver::Model model;
    if (!in_time(session, [&] { model = trace.tidy_model(*session, assumptions); })) break;
    if (witnesses_.offer(trace.specimen(model), question, rejections > 1)) return true;
    assumptions.push_back(!trace.is_as_in(model));
  }
  return false;
}

Sounding Sounder::sound(const Inquiry& inquiry, std::size_t rows) {
  const bool is_narrow = inquiry.premises.size() <= kFewPremises;
  if (!is_narrow && stalled_.contains(rows)) return {Sounding::Kind::GaveUp};
  std::optional<solver::Session>& session = is_narrow ? empty_session() : length_of(rows).session;

  Inquiry asked = inquiry;
  asked.goal.complete = true;
  for (;; asked.goal.complete = false) {
    const std::vector<Term> assumptions = terms_of(asked, rows);
    const Outcome outcome = run(session, assumptions);
    if (!is_narrow && !session) stalled_.insert(rows);
    const bool may_relax = asked.goal.complete && !inquiry.goal.complete;
    if (outcome == Outcome::Unknown) return {Sounding::Kind::GaveUp};
    if (outcome == Outcome::Sat) {
      if (confirm(session, assumptions, asked.whole(), rows)) return {Sounding::Kind::Witnessed};
      if (!may_relax) return {Sounding::Kind::Unconfirmed};
      continue;
    }
    const std::vector<std::size_t> core = session->core();
    // Where an assumption is given twice, the core may name either.
    const bool blames_completeness = std::ranges::any_of(
        core, [&](std::size_t position) { return assumptions[position] == assumptions.back(); });
    if (!may_relax || !blames_completeness) {
      return {Sounding::Kind::None, premises_in(core, inquiry.premises)};
    }
  }
}

Sounding Sounder::sound_patiently(const Inquiry& inquiry, std::size_t rows) {
  const bool was_patient = std::exchange(is_patient_, true);
  Sounding sounding = sound(inquiry, rows);
  is_patient_ = was_patient;
  return sounding;
}

Outcome Sounder::check(const solver::Question& question, std::size_t rows) {
  return run(empty_session(), terms_of({question}, rows));
}

bool Sounder::shrink(const solver::Question& goal, Requirements& premises, std::size_t rows) {
  if (premises.empty()) return true;
  std::optional<solver::Session>& session = empty_session();
  bool is_sure = true;
  for (const std::size_t spared : Requirements(premises.rbegin(), premises.rend())) {
    Requirements rest = premises;
    if (std::erase(rest, spared) == 0) continue;
    const Outcome outcome = run(session, terms_of({goal, rest}, rows));
    if (outcome == Outcome::Unsat) premises = premises_in(session->core(), rest);
    is_sure = is_sure && outcome != Outcome::Unknown;
  }
  return is_sure;
}

}  // namespace vigil::lint

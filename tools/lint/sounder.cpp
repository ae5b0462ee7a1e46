#include "vigil/lint/sounder.h"

#include <algorithm>
#include <utility>

namespace vigil::lint {
namespace {

using solver::Outcome;
using solver::Term;

/// So that one hard question does not take the time of all the others. It counts Z3's steps, and so
/// gives the same answers on any machine.
constexpr std::uint32_t kEffort = 5'000'000;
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

solver::Session& Sounder::empty_session() {
  if (!scratch_) return scratch_.emplace(terms_);
  scratch_->reset();
  return *scratch_;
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

bool Sounder::confirm(solver::Session& session, std::vector<Term> assumptions,
                      const solver::Question& question, std::size_t rows) {
  solver::SymbolicTrace& trace = length_of(rows).trace;
  if (witnesses_.offer(trace.specimen(session.model()), question, false)) return true;
  // Round numbers, and texts that really match, are likelier to mean the same to the monitor.
  for (int rejections = 1; rejections <= kMostRejections; ++rejections) {
    if (session.check(assumptions, kEffort) != Outcome::Sat) break;
    const solver::Model model = trace.tidy_model(session, assumptions);
    if (witnesses_.offer(trace.specimen(model), question, rejections > 1)) return true;
    assumptions.push_back(!trace.is_as_in(model));
  }
  return false;
}

Sounding Sounder::sound(const Inquiry& inquiry, std::size_t rows) {
  Length& length = length_of(rows);
  const bool is_narrow = inquiry.premises.size() <= kFewPremises;
  if (!is_narrow && !length.session) length.session.emplace(terms_);
  solver::Session& session = is_narrow ? empty_session() : *length.session;

  Inquiry asked = inquiry;
  asked.goal.complete = true;
  for (;; asked.goal.complete = false) {
    const std::vector<Term> assumptions = terms_of(asked, rows);
    const Outcome outcome = session.check(assumptions, kEffort);
    const bool may_relax = asked.goal.complete && !inquiry.goal.complete;
    if (outcome == Outcome::Unknown) return {Sounding::Kind::GaveUp};
    if (outcome == Outcome::Sat) {
      if (confirm(session, assumptions, asked.whole(), rows)) return {Sounding::Kind::Witnessed};
      if (!may_relax) return {Sounding::Kind::Unconfirmed};
      continue;
    }
    const std::vector<std::size_t> core = session.core();
    // Where an assumption is given twice, the core may name either.
    const bool blames_completeness = std::ranges::any_of(
        core, [&](std::size_t position) { return assumptions[position] == assumptions.back(); });
    if (!may_relax || !blames_completeness) {
      return {Sounding::Kind::None, premises_in(core, inquiry.premises)};
    }
  }
}

Outcome Sounder::check(const solver::Question& question, std::size_t rows) {
  return empty_session().check(terms_of({question}, rows), kEffort);
}

bool Sounder::shrink(const solver::Question& goal, Requirements& premises, std::size_t rows) {
  if (premises.empty()) return true;
  solver::Session& session = empty_session();
  bool is_sure = true;
  for (const std::size_t spared : Requirements(premises.rbegin(), premises.rend())) {
    Requirements rest = premises;
    if (std::erase(rest, spared) == 0) continue;
    const Outcome outcome = session.check(terms_of({goal, rest}, rows), kEffort);
    if (outcome == Outcome::Unsat) premises = premises_in(session.core(), rest);
    is_sure = is_sure && outcome != Outcome::Unknown;
  }
  return is_sure;
}

}  // namespace vigil::lint

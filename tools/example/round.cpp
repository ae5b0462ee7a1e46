#include "vigil/example/round.h"

#include <algorithm>
#include <span>
#include <utility>

namespace vigil::example {
namespace {

using solver::Outcome;
using solver::Term;

// In Z3's steps. To rule a length out can be a pigeonhole problem, where the next length is easy.
constexpr std::uint32_t kEffortForRequired = 10'000'000;
constexpr std::uint32_t kEffortForNeeds = 1'000'000;
constexpr std::uint32_t kEffortForWishes = 200'000;
constexpr std::size_t kAttemptsAtLength = 6;

/// Adds to `kept` each wish that can hold with it, and with the earlier wishes that were added.
void keep_what_fits(solver::Session& session, std::span<const Term> wishes, std::vector<Term>& kept,
                    int& patience) {
  if (wishes.empty() || patience == 0) return;
  const std::size_t before = kept.size();
  kept.insert(kept.end(), wishes.begin(), wishes.end());
  const Outcome outcome = session.check(kept, kEffortForWishes);
  if (outcome == Outcome::Sat) return;
  if (outcome == Outcome::Unknown) --patience;
  kept.resize(before);
  if (wishes.size() == 1) return;
  keep_what_fits(session, wishes.first(wishes.size() / 2), kept, patience);
  keep_what_fits(session, wishes.subspan(wishes.size() / 2), kept, patience);
}

std::vector<Term> with_what_fits(solver::Session& session, std::vector<Term> kept,
                                 std::vector<Term> wishes) {
  std::erase_if(wishes, [](Term wish) { return wish.is_constant(); });
  int patience = 24;  // In checks that Z3 gives up.
  keep_what_fits(session, wishes, kept, patience);
  return kept;
}

/// Times are left free. The outline of a trace is its events, other texts and Booleans.
std::vector<Term> values_as_in(solver::SymbolicTrace& trace, const solver::Model& model,
                               bool outline_only) {
  std::vector<Term> same;
  for (std::size_t row = 0; row < trace.rows(); ++row) {
    for (std::size_t field = 0; field < trace.spec().fields.size(); ++field) {
      const solver::Symbolic& cell = trace.cell(logic::FieldId(field), row);
      const bool is_outline =
          cell.is_number.is_false() && model.holds(cell.is_text || cell.is_bool);
      if (outline_only && !is_outline) continue;
      same.push_back(trace.is_as_in(model, logic::FieldId(field), row));
    }
  }
  return same;
}

}  // namespace

Round::Round(const Quest& quest, Scene& scene, solver::Session& session,
             const solver::Confirmer& confirmer, Search& search)
    : quest_(quest),
      scene_(scene),
      session_(session),
      confirmer_(confirmer),
      search_(search),
      aim_(quest.aim(scene)) {
  session_.require(aim_.required);
}

Outcome Round::find_any() {
  if (aim_.required.is_false()) return Outcome::Unsat;
  const Outcome outcome = session_.check({}, kEffortForRequired);
  if (outcome != Outcome::Sat) return outcome;
  const bool may_meet_all = session_.check(aim_.needs, kEffortForWishes) == Outcome::Sat;
  return may_meet_all && confirm(aim_.needs) == Outcome::Sat ? Outcome::Sat : confirm({});
}

Outcome Round::match() {
  const std::vector<Term> met = needs_that_are(true);
  if (session_.terms().all(met).is_false()) return Outcome::Unsat;
  const Outcome outcome = session_.check(met, kEffortForNeeds);
  return outcome == Outcome::Sat ? confirm(met) : outcome;
}

Outcome Round::surpass() {
  std::vector<Term> assumed = needs_that_are(true);
  assumed.push_back(session_.terms().any(needs_that_are(false)));
  return meet_most(assumed, kEffortForNeeds);
}

Outcome Round::outnumber() {
  solver::Terms& terms = session_.terms();
  const Term more = less(terms.integer(needs_that_are(true).size()), terms.count(aim_.needs));
  return meet_most({more}, kEffortForWishes);
}

void Round::polish() {
  const std::vector<Term> met = needs_that_are(true);
  const std::vector<Term> wishes = quest_.wishes ? quest_.wishes(scene_) : std::vector<Term>();
  // Where even the bare goal costs more than a wish may, the order of events is not sought anew.
  const bool is_hard = session_.check(met, kEffortForWishes) != Outcome::Sat;
  // Values that an unknown has accepted may be the only ones that it does.
  for (const bool keeps_values : {false, true}) {
    std::vector<Term> kept = met;
    if (keeps_values || is_hard) {
      kept.push_back(
          session_.terms().all(values_as_in(scene_.trace, search_.find->model, !keeps_values)));
    }
    kept = with_what_fits(session_, kept, wishes);
    if (session_.check(kept, kEffortForRequired) != Outcome::Sat) continue;
    if (offer(scene_.trace.tidy_model(session_, kept), met)) return;
  }
}

std::vector<Term> Round::needs_that_are(bool met) const {
  std::vector<Term> needs;
  for (std::size_t i = 0; i < aim_.needs.size(); ++i) {
    if (search_.find->met[i] == met) needs.push_back(aim_.needs[i]);
  }
  return needs;
}

Outcome Round::meet_most(const std::vector<Term>& assumed, std::uint32_t effort) {
  if (session_.terms().all(assumed).is_false()) return Outcome::Unsat;
  const Outcome outcome = session_.check(assumed, effort);
  if (outcome != Outcome::Sat) return outcome;
  const solver::Model model = session_.model();
  std::vector<Term> kept;
  std::vector<Term> others;
  for (const Term need : aim_.needs) (model.holds(need) ? kept : others).push_back(need);
  // The model says nothing of needs that were folded out of the assumptions.
  if (session_.check(kept, kEffortForNeeds) != Outcome::Sat) return Outcome::Unknown;
  kept = with_what_fits(session_, kept, others);
  return kept.size() > needs_that_are(true).size() ? confirm(kept) : Outcome::Unknown;
}

/// The first model is taken as it comes, since a better find may yet replace it.
Outcome Round::confirm(std::vector<Term> assumed) {
  for (std::size_t attempt = 0; attempt < kAttemptsAtLength; ++attempt) {
    if (session_.check(assumed, kEffortForRequired) != Outcome::Sat) break;
    const solver::Model model =
        attempt == 0 ? session_.model() : scene_.trace.tidy_model(session_, assumed);
    if (offer(model, assumed)) return Outcome::Sat;
    if (attempt > 0) assumed.push_back(!scene_.trace.is_as_in(model));
  }
  return Outcome::Unknown;
}

bool Round::offer(solver::Model model, const std::vector<Term>& assumed) {
  Find find{.specimen = scene_.trace.specimen(model), .scene = &scene_, .model = std::move(model)};
  find.confirmation = confirmer_.confirm(find.specimen.json_lines);
  for (const Term need : aim_.needs) {
    find.met.push_back(need.is_true() || std::ranges::count(assumed, need) > 0);
  }
  if (find.confirmation.refusal.empty() && quest_.accepts(find)) {
    search_.find = std::move(find);
    return true;
  }
  ++search_.refused;
  if (!find.confirmation.refusal.empty()) search_.fault = find.confirmation.refusal;
  return false;
}

}  // namespace vigil::example

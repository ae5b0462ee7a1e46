#include "vigil/example/search.h"

#include <algorithm>
#include <span>
#include <utility>

namespace vigil::example {
namespace {

using solver::Budget;
using solver::Outcome;
using solver::Term;

// In Z3's steps. To rule a length out can be a pigeonhole problem, where the next length is easy.
constexpr std::uint32_t kEffortForRequired = 20'000'000;
constexpr std::uint32_t kEffortForNeeds = 2'000'000;
constexpr std::uint32_t kEffortForWishes = 500'000;
/// Most searches have ended by then, and need no automata.
constexpr std::size_t kRowsBeforeProof = 4;
constexpr std::size_t kAttemptsAtLength = 8;

/// Adds to `kept` each wish that can hold with it, and with the earlier wishes that were added.
void grant(solver::Session& session, std::span<const Term> wishes, std::vector<Term>& kept) {
  if (wishes.empty()) return;
  const std::size_t before = kept.size();
  kept.insert(kept.end(), wishes.begin(), wishes.end());
  if (session.check(kept, kEffortForWishes) == Outcome::Sat) return;
  kept.resize(before);
  if (wishes.size() == 1) return;
  grant(session, wishes.first(wishes.size() / 2), kept);
  grant(session, wishes.subspan(wishes.size() / 2), kept);
}

std::vector<Term> granted(solver::Session& session, std::vector<Term> wishes,
                          std::vector<Term> kept = {}) {
  std::erase_if(wishes, [](Term wish) { return wish.is_constant(); });
  grant(session, wishes, kept);
  return kept;
}

/// Times are left free.
std::vector<Term> values_as_in(solver::SymbolicTrace& trace, const solver::Model& model) {
  std::vector<Term> same;
  for (std::size_t row = 0; row < trace.rows(); ++row) {
    for (std::size_t field = 0; field < trace.spec().fields.size(); ++field) {
      same.push_back(trace.is_as_in(model, logic::FieldId(field), row));
    }
  }
  return same;
}

std::size_t needs_met_by(const Find& find) { return std::ranges::count(find.met, true); }

void add_new_words(std::vector<std::string>& all, const std::vector<std::string>& more) {
  for (const std::string& one : more) {
    if (std::ranges::count(all, one) == 0) all.push_back(one);
  }
}

/// The search among the traces of one length, in a session that has what is required.
class Round {
 public:
  Round(const Quest& quest, Scene& scene, solver::Session& session,
        const solver::Confirmer& confirmer, Search& search)
      : quest_(quest), scene_(scene), session_(session), confirmer_(confirmer), search_(search) {}

  /// Improves on the search's find, if it can.
  void run(const std::vector<Term>& needs) {
    if (!is_possible({}, search_.find ? kEffortForNeeds : kEffortForRequired)) return;
    const bool meets_all = is_possible(needs, kEffortForNeeds);
    if (meets_all && confirm(needs, std::vector(needs.size(), true))) return;
    if (needs.empty()) return;
    if (!meets_all && meet_most(needs)) return;
    if (!search_.find) confirm({}, std::vector(needs.size(), false));
  }

  /// Requires assumptions that can hold.
  std::optional<Find> tidy(const std::vector<Term>& assumed, const std::vector<bool>& met) {
    if (session_.check(assumed, kEffortForRequired) != Outcome::Sat) return std::nullopt;
    return find_of(scene_.trace.tidy_model(session_, assumed), met);
  }

 private:
  bool is_possible(const std::vector<Term>& assumed, std::uint32_t effort) {
    const Outcome outcome = session_.check(assumed, effort);
    if (outcome == Outcome::Unknown) doubt();
    return outcome == Outcome::Sat;
  }

  void doubt() { search_.doubt = search_.doubt.value_or(scene_.trace.rows()); }

  bool meet_most(const std::vector<Term>& needs) {
    solver::Terms& terms = session_.terms();
    const auto at_least = [&](std::size_t count) {
      return at_most(terms.integer(count), terms.count(needs));
    };
    const auto met_in = [&](const std::vector<Term>& kept) {
      std::vector<bool> met;
      for (const Term need : needs) met.push_back(need.is_true() || std::ranges::count(kept, need));
      return met;
    };
    std::vector<Term> kept;
    if (search_.find) {
      kept = {at_least(needs_met_by(*search_.find) + 1)};
      if (!is_possible(kept, kEffortForNeeds)) return false;
    }
    while (true) {
      kept = granted(session_, needs, kept);
      const std::size_t count = std::ranges::count(met_in(kept), true);
      const std::vector<Term> more{at_least(count + 1)};
      if (std::ranges::count(kept, more[0]) > 0 || !is_possible(more, kEffortForNeeds)) break;
      kept = more;
    }
    const std::vector<bool> met = met_in(kept);
    const std::size_t count = std::ranges::count(met, true);
    return (!search_.find || count > needs_met_by(*search_.find)) && confirm(kept, met);
  }

  Find find_of(solver::Model model, const std::vector<bool>& met) {
    solver::Specimen specimen = scene_.trace.specimen(model);
    solver::Confirmation confirmation = confirmer_.confirm(specimen.json_lines);
    return {std::move(specimen), std::move(confirmation), met, &scene_, std::move(model)};
  }

  /// The first model is taken as it comes, since a better find may yet replace it.
  bool confirm(std::vector<Term> assumed, const std::vector<bool>& met) {
    for (std::size_t attempt = 0; attempt < kAttemptsAtLength; ++attempt) {
      if (session_.check(assumed, kEffortForRequired) != Outcome::Sat) break;
      Find find = find_of(
          attempt == 0 ? session_.model() : scene_.trace.tidy_model(session_, assumed), met);
      if (find.confirmation.refusal.empty() && quest_.accepts(find)) {
        search_.find = std::move(find);
        return true;
      }
      note_refusal(find.confirmation);
      if (attempt > 0) assumed.push_back(!scene_.trace.is_as_in(find.model));
    }
    doubt();
    return false;
  }

  void note_refusal(const solver::Confirmation& confirmation) {
    ++search_.refused;
    if (!confirmation.refusal.empty()) search_.fault = confirmation.refusal;
    for (const solver::Confirmation::Property& property : confirmation.properties) {
      if (!property.fault.empty()) search_.fault = property.fault;
    }
  }

  const Quest& quest_;
  Scene& scene_;
  solver::Session& session_;
  const solver::Confirmer& confirmer_;
  Search& search_;
};

}  // namespace

Searcher::Searcher(const logic::Spec& spec, const solver::Confirmer& confirmer, Budget budget)
    : spec_(spec),
      confirmer_(confirmer),
      budget_(std::move(budget)),
      step_deadline_(budget_.deadline),
      terms_({budget_.deadline,
              [this] { return Budget::Clock::now() >= step_deadline_ || budget_.is_spent(); }}) {}

Search Searcher::shortest(const Quest& quest) {
  Search search;
  search.rows_tried = quest.least_rows - 1;
  deepen(quest, search);
  if (search.find) within(1, [&] { polish(quest, *search.find); });
  for (const auto& [rows, scene] : scenes_) {
    add_new_words(search.unknowns, scene.trace.unknowns());
    add_new_words(search.assumptions, scene.trace.assumptions());
  }
  return search;
}

void Searcher::deepen(const Quest& quest, Search& search) {
  const std::size_t rows_before_proof = std::min(kRowsBeforeProof, quest.most_rows);
  for (std::size_t rows = quest.least_rows; rows <= quest.most_rows; ++rows) {
    // With a trace in hand, some time is kept to polish it.
    search.timed_out = !within(search.find ? 0.5 : 1, [&] { try_length(quest, rows, search); });
    if (search.timed_out) return;
    search.rows_tried = rows;
    if (const std::optional<Find>& find = search.find) {
      if (needs_met_by(*find) == find->met.size()) return;
      if (rows >= find->specimen.rows.size() + quest.patience) return;
    } else if (rows == rows_before_proof && quest.is_hopeless) {
      within(0.5, [&] { search.is_hopeless = quest.is_hopeless(terms_.budget()); });
      if (search.is_hopeless) return;
    }
  }
}

void Searcher::try_length(const Quest& quest, std::size_t rows, Search& search) {
  Scene& scene = scene_of(rows);
  const Aim aim = quest.aim(scene);
  if (aim.required.is_false()) return;
  solver::Session& session = new_session();
  session.require(aim.required);
  Round(quest, scene, session, confirmer_, search).run(aim.needs);
}

void Searcher::polish(const Quest& quest, Find& find) {
  Scene& scene = *find.scene;
  const Aim aim = quest.aim(scene);
  solver::Session& session = new_session();
  session.require(aim.required);
  for (std::size_t i = 0; i < aim.needs.size(); ++i) {
    if (find.met[i]) session.require(aim.needs[i]);
  }
  const std::vector<Term> wishes = quest.wishes ? quest.wishes(scene) : std::vector<Term>();
  Search unused;
  Round round(quest, scene, session, confirmer_, unused);
  // Values that an unknown has accepted may be the only ones that it does.
  for (const bool keeps_values : {false, true}) {
    const std::vector<Term> kept =
        keeps_values ? values_as_in(scene.trace, find.model) : std::vector<Term>();
    std::optional<Find> better = round.tidy(granted(session, wishes, kept), find.met);
    if (better && better->confirmation.refusal.empty() && quest.accepts(*better)) {
      find = std::move(*better);
      return;
    }
  }
}

Scene& Searcher::scene_of(std::size_t rows) {
  return scenes_.try_emplace(rows, terms_, spec_, rows).first->second;
}

solver::Session& Searcher::new_session() {
  if (!session_) return session_.emplace(terms_);
  session_->reset();
  return *session_;
}

bool Searcher::within(double share, const std::function<void()>& step) {
  const auto now = Budget::Clock::now();
  const auto spared = (budget_.deadline - now) * (1 - share);
  step_deadline_ = budget_.deadline - std::chrono::duration_cast<Budget::Clock::duration>(spared);
  try {
    budget_.heed();
    step();
    return true;
  } catch (const solver::OutOfTime&) {
    session_.reset();
    return false;
  }
}

}  // namespace vigil::example

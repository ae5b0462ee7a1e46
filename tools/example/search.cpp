#include "vigil/example/search.h"

#include <algorithm>
#include <utility>

#include "vigil/example/round.h"

namespace vigil::example {
namespace {

/// Most searches have ended by then, and need no automata.
constexpr std::size_t kRowsBeforeProof = 4;

void add_new_words(std::vector<std::string>& all, const std::vector<std::string>& more) {
  for (const std::string& one : more) {
    if (std::ranges::count(all, one) == 0) all.push_back(one);
  }
}

std::size_t rows_found(const Search& search) { return search.find->specimen.rows.size(); }

bool leaves_needs(const Search& search) { return std::ranges::count(search.find->met, false) > 0; }

}  // namespace

Searcher::Searcher(const logic::Spec& spec, const solver::Confirmer& confirmer,
                   solver::Budget budget)
    : spec_(spec),
      confirmer_(confirmer),
      budget_(std::move(budget)),
      step_deadline_(budget_.deadline),
      terms_({budget_.deadline, [this] {
                return solver::Budget::Clock::now() >= step_deadline_ || budget_.is_spent();
              }}) {}

Search Searcher::shortest(const Quest& quest) {
  Search search;
  find_first(quest, search);
  if (search.find) {
    const std::size_t least = rows_found(search);
    std::size_t most = least;
    within(0.5, [&] { enrich(quest, most, search); });
    within(0.3, [&] { look_for_more(quest, least, most, search); });
    within(0.5, [&] { shorten(quest, search); });
    within(1, [&] { round_at(rows_found(search), quest, search).polish(); });
  }
  for (const auto& [rows, scene] : scenes_) {
    add_new_words(search.unknowns, scene.trace.unknowns());
    add_new_words(search.assumptions, scene.trace.assumptions());
  }
  return search;
}

void Searcher::find_first(const Quest& quest, Search& search) {
  for (std::size_t rows = 1; rows <= quest.most_rows; ++rows) {
    auto outcome = solver::Outcome::Unknown;
    search.timed_out = !within(1, [&] { outcome = round_at(rows, quest, search).find_any(); });
    if (search.timed_out || search.find) return;
    search.is_undecided = search.is_undecided || outcome == solver::Outcome::Unknown;
    if (!search.is_undecided) search.rows_ruled_out = rows;
    if (rows != std::min(kRowsBeforeProof, quest.most_rows) || !quest.prove) continue;

    solver::Proof proof;
    within(0.5, [&] { proof = quest.prove(terms_.budget()); });
    search.is_hopeless = proof.is_impossible;
    if (!proof.is_impossible && proof.rows - 1 <= search.rows_ruled_out) continue;
    add_new_words(search.assumptions, proof.assumptions);
    if (search.is_hopeless) return;
    search.rows_ruled_out = proof.rows - 1;
    search.is_undecided = search.rows_ruled_out < rows;
    rows = std::max(rows, search.rows_ruled_out);
  }
}

void Searcher::enrich(const Quest& quest, std::size_t& rows, Search& search) {
  const std::size_t least = rows;
  while (leaves_needs(search)) {
    Round round = round_at(rows, quest, search);
    const bool gains = round.surpass() == solver::Outcome::Sat;
    const bool is_last = rows >= quest.most_rows || (!gains && rows >= least + quest.patience);
    if (is_last) {
      while (leaves_needs(search) && round.outnumber() == solver::Outcome::Sat) continue;
    }
    if (is_last || !leaves_needs(search)) return;
    rows = std::min(2 * rows, quest.most_rows);
  }
}

void Searcher::look_for_more(const Quest& quest, std::size_t least, std::size_t most,
                             Search& search) {
  // A length that is just too short is hard to rule out, whereas the next may be easy.
  constexpr std::size_t kMostUnsettled = 3;
  std::size_t unsettled = 0;
  for (std::size_t rows = least; rows <= most && leaves_needs(search);) {
    const solver::Outcome outcome = round_at(rows, quest, search).surpass();
    if (outcome == solver::Outcome::Sat) continue;
    if (outcome == solver::Outcome::Unknown && ++unsettled > kMostUnsettled) return;
    if (unsettled == 0) search.rows_without_more = rows;
    ++rows;
  }
}

void Searcher::shorten(const Quest& quest, Search& search) {
  for (std::size_t rows = rows_found(search) - 1; rows > search.rows_ruled_out; --rows) {
    if (round_at(rows, quest, search).match() == solver::Outcome::Unknown) return;
  }
  search.is_shortest = true;
}

Round Searcher::round_at(std::size_t rows, const Quest& quest, Search& search) {
  Scene& scene = scenes_.try_emplace(rows, terms_, spec_, rows).first->second;
  if (session_) {
    session_->reset();
  } else {
    session_.emplace(terms_);
  }
  return {quest, scene, *session_, confirmer_, search};
}

bool Searcher::within(double share, const std::function<void()>& step) {
  using Clock = solver::Budget::Clock;
  const auto spared = (budget_.deadline - Clock::now()) * (1 - share);
  step_deadline_ = budget_.deadline - std::chrono::duration_cast<Clock::duration>(spared);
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

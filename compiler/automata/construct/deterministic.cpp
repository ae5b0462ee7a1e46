#include "vigil/automata/construct/deterministic.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vigil/automata/construct/promptness.h"
#include "vigil/automata/construct/subsets.h"

namespace vigil::automata {
namespace {

template <class Test>
bool has_move(const std::vector<Subset>& subsets, Test test) {
  return std::ranges::any_of(subsets, [&](const Subset& subset) {
    const auto passes = [&](const Regrouping& move) { return test(move, subset.residuals.size()); };
    return std::ranges::any_of(subset.moves, passes);
  });
}

// `open` is the number of groups before the move.

bool fails(const Regrouping& move, std::size_t /*open*/) { return !move.failed.empty(); }

bool merges(const Regrouping& move, std::size_t /*open*/) {
  return std::ranges::any_of(move.sources, [](const Places& group) { return group.size() > 1; });
}

/// Whether an obligation leaves before an older one, or joins a group that is not next to it.
bool overtakes(const Regrouping& move, std::size_t open) {
  std::optional<std::size_t> next;
  for (const Places& group : move.sources) {
    for (const std::size_t place : group) {
      if (place != next.value_or(place)) return true;
      next = place + 1;
    }
  }
  return next.value_or(open) < open;
}

bool has(const Places& places, std::size_t place) { return std::ranges::count(places, place) > 0; }

bool passes_all(const Regrouping& move, std::size_t open) {
  return open > 0 && move.passed.size() >= open && move.passed[open - 1] == open - 1;
}

/// A location's guards as terms. To make them can go over budget, so it comes first.
struct Tests {
  std::vector<Term> moves;
  std::vector<Term> fails;   ///< By place, as is the next; only for a queue.
  std::vector<Term> passes;  ///< Leaving out the rows on which the whole queue is cleared.
};

Tests tests_of(const Subset& subset, const Guards& guards, bool is_queued) {
  Tests tests;
  Guard untaken(true);
  for (const Regrouping& move : subset.moves) {
    tests.moves.push_back(guards.term_of(move.rows, untaken));
    untaken = untaken & !move.rows;
  }
  const std::size_t open = subset.residuals.size();
  for (std::size_t place = 0; is_queued && place < open; ++place) {
    Guard failing;
    Guard passing;
    for (const Regrouping& move : subset.moves) {
      if (has(move.failed, place)) failing = failing | move.rows;
      if (has(move.passed, place) && !passes_all(move, open)) passing = passing | move.rows;
    }
    tests.fails.push_back(guards.term_of(failing));
    tests.passes.push_back(guards.term_of(passing, !failing));
  }
  return tests;
}

/// `owes_2_1` has the second residual that was found, and then the first.
std::vector<std::string> subset_names(const std::vector<Subset>& subsets) {
  std::map<Guard, std::size_t> numbers;
  std::vector<std::string> names;
  for (const Subset& subset : subsets) {
    std::string& name = names.emplace_back(subset.residuals.empty() ? "idle" : "owes");
    for (const Guard& residual : subset.residuals) {
      name += '_' + std::to_string(numbers.try_emplace(residual, numbers.size() + 1).first->second);
    }
  }
  return names;
}

class Writer {
 public:
  Writer(Builder& builder, const Alphabet& alphabet, const std::vector<Subset>& subsets,
         const Blame& blame, bool is_queued)
      : builder_(builder),
        alphabet_(alphabet),
        subsets_(subsets),
        blame_(blame),
        automaton_{"obligations", subset_names(subsets)} {
    if (is_queued) {
      queue_ = builder.add_queue({"obligations", {{"row", Sort::Row}, {"time", Sort::Time}}});
    }
    std::size_t places = 0;
    for (const Subset& subset : subsets) places = std::max(places, subset.residuals.size());
    const bool counts = has_move(subsets, merges);
    groups_.resize(places);
    for (Ticket& group : groups_) {
      if (!is_queued) {
        group.row = builder.add_register("waiting_row", Sort::Row);
        group.time = builder.add_register("waiting_time", Sort::Time, Role::Scratch);
      }
      if (counts) group.copies = builder.add_register("waiting_count", Sort::Count, Role::Scratch);
    }
  }

  Automaton write(const std::vector<Tests>& tests) && {
    for (std::size_t position = 0; position < subsets_.size(); ++position) {
      const Subset& subset = subsets_[position];
      const auto here = static_cast<LocationId>(position);
      for (std::size_t place = 0; place < tests[position].fails.size(); ++place) {
        add_leaving(Phase::Peek, here, place, tests[position].fails[place],
                    tests[position].passes[place]);
      }
      for (std::size_t i = 0; i < subset.moves.size(); ++i) {
        const Regrouping& move = subset.moves[i];
        add_edge(automaton_,
                 {Phase::Take, here, tests[position].moves[i],
                  actions_of(move, subset.residuals.size()), static_cast<LocationId>(move.to)});
      }
      add_endings(here, subset.residuals);
    }
    return std::move(automaton_);
  }

 private:
  [[nodiscard]] Ticket ticket(std::size_t place, std::size_t open) const {
    return place == open ? Ticket() : groups_[place];
  }

  [[nodiscard]] Actions fail(const Places& places, std::size_t open) const {
    Actions actions;
    for (const std::size_t place : places) {
      if (queue_ && place < open) continue;  // They have left the queue by now.
      actions = std::move(actions) + blame_.actions(ticket(place, open), Cause::Later);
    }
    return actions;
  }

  /// Groups move to earlier places, so each register is read before it is written.
  [[nodiscard]] Actions actions_of(const Regrouping& move, std::size_t open) const {
    Actions actions = fail(move.failed, open);
    const auto set = [&](const Term& place, const Term& value) {
      if (place != value) actions.emplace_back(Assign{place, value});
    };
    for (std::size_t place = 0; place < move.sources.size(); ++place) {
      const Places& sources = move.sources[place];
      Ticket all = ticket(sources[0], open);
      for (const std::size_t source : std::span(sources).subspan(1)) {
        all.copies = all.copies + ticket(source, open).copies;
      }
      set(groups_[place].row, all.row);
      set(groups_[place].time, all.time);
      set(groups_[place].copies, all.copies);
    }
    if (!queue_) {
      for (std::size_t place = move.sources.size(); place < open; ++place) {
        actions.emplace_back(builder_.reset(groups_[place].row));
      }
      return actions;
    }
    if (passes_all(move, open)) actions.emplace_back(Clear{*queue_});
    if (!move.sources.empty() && move.sources.back().back() == open) {
      actions.emplace_back(Push{*queue_, {this_row(), now()}});
    }
    return actions;
  }

  /// Takes a group out of the queue, one obligation at a time.
  void add_leaving(Phase phase, LocationId here, std::size_t place, const Term& failing,
                   const Term& passing) {
    const Term& left = groups_[place].copies;
    const Actions leave{Pop{*queue_}, Assign{left, left - count(1)}};
    const Ticket oldest{builder_.oldest(*queue_, 0), builder_.oldest(*queue_, 1)};
    add_edge(automaton_, {phase, here, failing & less(count(0), left),
                          blame_.actions(oldest, Cause::Later) + leave, here});
    add_edge(automaton_, {phase, here, passing & less(count(0), left), leave, here});
  }

  /// A residual that is not constant holds at Best, and fails at Worst.
  void add_endings(LocationId here, const std::vector<Guard>& residuals) {
    const Term unless_best = !ends(Ending::Best);
    Places all;
    Places unmet;
    for (std::size_t place = 0; place < residuals.size(); ++place) {
      const bool holds = alphabet_.holds_at_closed_end(residuals[place]);
      all.push_back(place);
      if (!holds) unmet.push_back(place);
      if (!queue_) continue;
      add_leaving(Phase::Finish, here, place, holds ? ends(Ending::Worst) : unless_best,
                  holds ? ends(Ending::Closed) : flag(false));
    }
    const auto add = [&](const Term& guard, const Places& places) {
      if (queue_ || places.empty()) return;
      add_edge(automaton_, {Phase::Finish, here, guard, fail(places, all.size()), LocationId{0}});
    };
    add(unmet == all ? unless_best : ends(Ending::Worst), all);
    if (unmet != all) add(ends(Ending::Closed), unmet);
  }

  Builder& builder_;
  const Alphabet& alphabet_;
  const std::vector<Subset>& subsets_;
  const Blame& blame_;
  Automaton automaton_;
  std::vector<Ticket> groups_;  ///< By place. What has no register is as in a new Ticket.
  std::optional<QueueId> queue_;
};

}  // namespace

std::size_t add_deterministic(Builder& builder, Signals& signals, std::span<const Clause> clauses,
                              const Blame& blame, const Manner& manner) {
  // The rest of the budget, for each location that it allows.
  constexpr std::size_t kStatesPerLocation = 16;
  constexpr std::size_t kTermsPerLocation = 64;
  const std::size_t most = std::min(manner.deterministic_within, SIZE_MAX / kTermsPerLocation);
  if (most == 0 || !can_progress(builder.graph(), clauses)) return 0;
  try {
    const Alphabet alphabet(builder.graph(), signals, clauses);
    const std::vector<Subset> subsets =
        subsets_of(alphabet, clauses, {most, manner.obliges_once, blame.detail == Detail::First});
    const bool is_queued = blame.detail == Detail::Each && has_move(subsets, merges);
    if (is_queued && has_move(subsets, overtakes)) return 0;
    if (has_move(subsets, fails) && !is_prompt(alphabet, clauses, most * kStatesPerLocation)) {
      return 0;
    }
    std::vector<Tests> tests;
    tests.reserve(subsets.size());
    std::size_t terms = 0;
    for (const Subset& subset : subsets) {
      tests.push_back(tests_of(subset, alphabet.guards(), is_queued));
      for (const Term& guard : tests.back().moves) terms += guard.size();
      if (terms > most * kTermsPerLocation) return 0;
    }
    builder.add(Writer(builder, alphabet, subsets, blame, is_queued).write(tests));
    return subsets.size();
  } catch (const OverBudget&) {
    return 0;
  }
}

}  // namespace vigil::automata

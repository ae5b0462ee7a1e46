#include "vigil/example/suite/hunt.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "vigil/example/suite/likeness.h"
#include "vigil/solver/proof/proof.h"
#include "vigil/solver/unrolling.h"

namespace vigil::example {

/// The search at one length.
class Hunt::Round {
 public:
  Round(Hunt& hunt, solver::Session& session, std::size_t rows)
      : hunt_(hunt),
        session_(session),
        trace_(session.terms(), hunt.mutants_, rows),
        unrolling_(hunt.mutants_, trace_),
        likeness_(hunt.mutants_, trace_, unrolling_) {}

  void run() {
    for (const bool spares : {false, true}) {
      for (GoalLeads& goal : hunt_.goals_) pursue(goal, spares);
    }
    for (std::string& each : trace_.unknowns()) hunt_.unknowns.insert(std::move(each));
    for (std::string& each : trace_.assumptions()) hunt_.assumptions.insert(std::move(each));
  }

 private:
  struct Found {
    Catch test;
    solver::Model model;
  };
  using Wishes = std::vector<solver::Term>;

  void pursue(GoalLeads& goal, bool spares) {
    if (!spares && wants_twin(goal)) find_pair(goal);
    std::optional<solver::Model> sibling;
    for (std::size_t i = 0; i < goal.leads.size(); ++i) {
      const Probe& probe = goal.goal.probes[i];
      Lead& lead = goal.leads[i];
      if (probe.is_spare != spares || !hunt_.wants(goal, i)) continue;
      if (std::optional<Found> found = find_catch(lead, probe, sibling)) {
        if (!lead.best || found->test.is_complete) lead.best = std::move(found->test);
        sibling = std::move(found->model);
      }
      lead.rows = trace_.rows();
    }
  }

  void find_pair(GoalLeads& goal) {
    for (std::size_t i = 0; i < goal.leads.size() && wants_twin(goal); ++i) {
      if (goal.goal.probes[i].is_spare) continue;
      std::optional<Found> first = find_catch(goal.twin, goal.goal.probes[i], std::nullopt);
      std::optional<Found> second = first ? find_twin(goal, i, *first) : std::nullopt;
      if (!first || !second) continue;
      const bool is_complete = first->test.is_complete && second->test.is_complete;
      if (goal.twin.best && !is_complete) continue;
      first->test.is_complete = second->test.is_complete = is_complete;
      goal.paired = i;
      goal.leads[i].best = std::move(first->test);
      goal.twin.best = std::move(second->test);
    }
    goal.twin.rows = trace_.rows();
  }

  solver::Term catches(std::size_t mutant) {
    return !equal(unrolling_.holds(0), unrolling_.holds(mutant));
  }

  std::optional<Found> find_catch(Lead& lead, const Probe& probe,
                                  const std::optional<solver::Model>& sibling) {
    Wishes wishes{likeness_.complete()};
    if (probe.spared) wishes.push_back(!catches(*probe.spared));
    if (sibling) {
      likeness_.add_conditions(*sibling, std::nullopt, wishes);
      likeness_.add_times(*sibling, wishes);
      likeness_.add_cells(*sibling, wishes);
    }
    add_distinct_times(wishes);
    return find(lead, catches(probe.mutant), wishes,
                [&](const Catch& test) { return test.catches(probe.mutant); });
  }

  std::optional<Found> find_twin(GoalLeads& goal, std::size_t paired, const Found& first) {
    const logic::NodeId condition = goal.goal.condition.value_or(logic::NodeId{});
    Wishes wishes{likeness_.complete()};
    likeness_.add_conditions(first.model, condition, wishes);
    likeness_.add_times(first.model, wishes);
    for (std::size_t i = 0; i < goal.leads.size(); ++i) {
      const Probe& other = goal.goal.probes[i];
      if (i != paired && !other.is_spare) wishes.push_back(catches(other.mutant));
    }
    likeness_.add_cells(first.model, wishes);
    const bool held = first.test.mutant_holds[0];
    const solver::Term turns = held ? !unrolling_.holds(0) : unrolling_.holds(0);
    return find(goal.twin, turns && likeness_.differs(first.model, condition), wishes,
                [&](const Catch& test) { return test.mutant_holds[0] != held; });
  }

  /// Rows at one instant would test a further thing.
  void add_distinct_times(Wishes& wishes) {
    for (std::size_t row = 1; hunt_.mutants_.clock.needed && row < trace_.rows(); ++row) {
      wishes.push_back(less(trace_.time(row - 1), trace_.time(row)));
    }
  }

  std::optional<Found> find(Lead& lead, solver::Term aim, const Wishes& wishes,
                            const std::function<bool(const Catch&)>& is_right) {
    constexpr int kTries = 6;
    for (int tries = 0; tries < kTries; ++tries) {
      std::vector<solver::Term> required{aim};
      // A wish may be what leads to traces that the monitor refuses.
      const Wishes kept = tries < kTries / 2 ? wishes : Wishes{wishes.front()};
      const solver::Outcome outcome = check_with_wishes(session_, required, kept);
      if (outcome == solver::Outcome::Unsat && tries == 0) return std::nullopt;
      if (outcome != solver::Outcome::Sat) break;
      solver::Model model = trace_.tidy_model(session_, required);
      if (std::optional<Catch> test = confirmed(model); test && is_right(*test)) {
        return Found{std::move(*test), std::move(model)};
      }
      Wishes same;
      likeness_.add_times(model, same);
      likeness_.add_cells(model, same);
      aim = aim && !trace_.terms().all(same);
    }
    if (!lead.doubt) lead.doubt = trace_.rows();
    return std::nullopt;
  }

  std::optional<Catch> confirmed(const solver::Model& model) {
    Catch test{trace_.specimen(model), {}, {}, model.holds(likeness_.complete())};
    const auto judge = [&](const solver::Confirmer& confirmer, std::vector<bool>& holds) {
      const solver::Confirmation said = confirmer.confirm(test.specimen.json_lines);
      for (const solver::Confirmation::Property& property : said.properties) {
        if (!property.fault.empty()) return false;
        holds.push_back(property.holds);
      }
      return said.refusal.empty();
    };
    if (!hunt_.mutants_judge_) hunt_.mutants_judge_.emplace(hunt_.mutants_);
    if (!judge(*hunt_.mutants_judge_, test.mutant_holds) || !judge(hunt_.judge_, test.holds)) {
      return std::nullopt;
    }
    return test;
  }

  Hunt& hunt_;
  solver::Session& session_;
  solver::SymbolicTrace trace_;
  solver::Unrolling unrolling_;
  Likeness likeness_;
};

Hunt::Hunt(const logic::Spec& spec, std::size_t property, const solver::Confirmer& judge)
    : mutants_(spec), judge_(judge) {
  mutants_.properties = {spec.properties[property]};
  for (Goal& goal : goals_of(mutants_, 0)) {
    const std::size_t probes = goal.probes.size();
    goals_.push_back({std::move(goal), std::vector<Lead>(probes)});
  }
}

bool Hunt::wants(const GoalLeads& goal, std::size_t probe) const {
  if (!goal.leads[probe].is_open()) return false;
  const auto serves = [&](const Lead& lead) {
    return lead.best && lead.best->is_complete &&
           lead.best->catches(goal.goal.probes[probe].mutant);
  };
  if (serves(goal.twin)) return false;
  if (!goal.goal.probes[probe].is_spare) return true;
  return std::ranges::none_of(goals_, [&](const GoalLeads& other) {
    return serves(other.twin) || std::ranges::any_of(other.leads, serves);
  });
}

bool Hunt::wants_twin(const GoalLeads& goal) {
  return goal.goal.condition && goal.twin.is_open() &&
         !std::ranges::all_of(goal.leads, &Lead::is_hopeless);
}

bool Hunt::is_open() const {
  for (const GoalLeads& goal : goals_) {
    if (wants_twin(goal)) return true;
    for (std::size_t i = 0; i < goal.leads.size(); ++i) {
      if (wants(goal, i)) return true;
    }
  }
  return false;
}

void Hunt::try_length(solver::Session& session, std::size_t rows) {
  session.reset();
  Round(*this, session, rows).run();
}

void Hunt::prove_gaps(const solver::Budget& budget) {
  std::optional<solver::Prover> prover;
  const auto is_impossible = [&](const solver::Question& question) {
    if (!prover) prover.emplace(mutants_, budget);
    const solver::Proof proof = prover->prove(question);
    assumptions.insert(proof.assumptions.begin(), proof.assumptions.end());
    return proof.is_impossible;
  };
  for (GoalLeads& goal : goals_) {
    for (std::size_t i = 0; i < goal.leads.size(); ++i) {
      if (goal.leads[i].best || !wants(goal, i)) continue;
      const std::size_t mutant = goal.goal.probes[i].mutant;
      goal.leads[i].is_hopeless = is_impossible({.hold = {0}, .violated = {mutant}}) &&
                                  is_impossible({.hold = {mutant}, .violated = {0}});
    }
    if (goal.twin.best || !wants_twin(goal)) continue;
    goal.twin.is_hopeless = is_impossible({.hold = {0}}) || is_impossible({.violated = {0}});
  }
}

}  // namespace vigil::example

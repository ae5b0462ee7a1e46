// Looks for the tests of one property, a length at a time. See Note [Tests from mutants].
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vigil/example/suite/goals.h"
#include "vigil/solver/smt/session.h"
#include "vigil/solver/specimen.h"

namespace vigil::example {

/// A trace that the monitor has confirmed.
struct Catch {
  solver::Specimen specimen;
  std::vector<bool> holds;         ///< By property of the specification.
  std::vector<bool> mutant_holds;  ///< By mutant; 0 is the property itself.
  bool is_complete = false;        ///< If not, a longer one that lacks no value is better.

  [[nodiscard]] bool catches(std::size_t mutant) const {
    return mutant_holds[mutant] != mutant_holds[0];
  }
};

/// How the search for one test stands.
struct Lead {
  std::optional<Catch> best;
  bool is_hopeless = false;          ///< Proved so.
  std::size_t rows = 0;              ///< The greatest length that was tried to the end.
  std::optional<std::size_t> doubt;  ///< The first that was not settled.

  /// What the monitor has refused at several lengths, it will go on refusing until time is up.
  [[nodiscard]] bool is_open() const {
    constexpr std::size_t kRowsAfterDoubt = 3;
    return !is_hopeless && !(best && best->is_complete) &&
           !(doubt && rows >= *doubt + kRowsAfterDoubt);
  }
};

struct GoalLeads {
  Goal goal;
  std::vector<Lead> leads;  ///< By probe.
  /// For a condition: the probe whose test has a twin, and that twin.
  std::size_t paired = 0;
  Lead twin = {};
};

class Hunt {
 public:
  /// `judge` is of all of `spec`, and must outlive this.
  Hunt(const logic::Spec& spec, std::size_t property, const solver::Confirmer& judge);

  [[nodiscard]] bool is_open() const;
  /// These may throw OutOfTime, and keep what they have found by then.
  void try_length(solver::Session& session, std::size_t rows);
  void prove_gaps(const solver::Budget& budget);

  [[nodiscard]] const std::vector<GoalLeads>& goals() const { return goals_; }

  std::set<std::string> unknowns;
  std::set<std::string> assumptions;

 private:
  class Round;

  [[nodiscard]] bool wants(const GoalLeads& goal, std::size_t probe) const;
  [[nodiscard]] static bool wants_twin(const GoalLeads& goal);

  logic::Spec mutants_;  ///< Its first property is the original.
  std::vector<GoalLeads> goals_;
  const solver::Confirmer& judge_;
  std::optional<solver::Confirmer> mutants_judge_;
};

}  // namespace vigil::example

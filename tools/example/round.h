// The search among the traces of one length.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/example/search.h"

namespace vigil::example {

/// Each step gives Sat if it has replaced the search's find, and Unsat if no trace could.
class Round {
 public:
  /// Requires an empty session.
  Round(const Quest& quest, Scene& scene, solver::Session& session,
        const solver::Confirmer& confirmer, Search& search);

  /// For any trace that is as required.
  solver::Outcome find_any();
  /// For one that meets the same needs as the find.
  solver::Outcome match();
  /// For one that meets those, and as many more as it can.
  solver::Outcome surpass();
  /// For one that meets other needs than the find, and more of them. It does not try hard.
  solver::Outcome outnumber();
  /// For one like the find, with the quest's wishes and round numbers.
  void polish();

 private:
  [[nodiscard]] std::vector<solver::Term> needs_that_are(bool met) const;
  solver::Outcome meet_most(const std::vector<solver::Term>& assumed, std::uint32_t effort);
  solver::Outcome confirm(std::vector<solver::Term> assumed);
  bool offer(solver::Model model, const std::vector<solver::Term>& assumed);

  const Quest& quest_;
  Scene& scene_;
  solver::Session& session_;
  const solver::Confirmer& confirmer_;
  Search& search_;
  Aim aim_;
};

}  // namespace vigil::example

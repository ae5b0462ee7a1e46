// The traces that the monitor has confirmed. Each answers many questions besides its own.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "vigil/lint/lint.h"
#include "vigil/solver/proof/proof.h"
#include "vigil/solver/specimen.h"

namespace vigil::lint {

class Witnesses {
 public:
  explicit Witnesses(const logic::Spec& spec);

  [[nodiscard]] bool answer(const solver::Question& question) const;
  /// Not if it asks more than that a requirement holds, of one whose function has no code.
  [[nodiscard]] bool could_answer(const solver::Question& question) const;
  /// Runs a trace that the solver gave for the question, and says whether it is an answer. If
  /// `lenient`, the solver's word is taken for requirements with unknowns that are merely to hold,
  /// which are then noted as unconfirmed.
  bool offer(const solver::Specimen& specimen, const solver::Question& question, bool lenient);

  [[nodiscard]] std::size_t size() const { return witnesses_.size(); }
  [[nodiscard]] const std::set<std::size_t>& unconfirmed() const { return unconfirmed_; }

 private:
  struct Witness {
    /// By requirement. With no verdict, it neither holds nor is violated.
    std::vector<bool> holds, violated, triggered;
    bool complete;

    [[nodiscard]] bool answers(const solver::Question& question) const;
  };

  const logic::Spec& spec_;
  std::vector<bool> has_unknowns_;
  std::vector<bool> lacks_code_;
  std::optional<solver::Confirmer> confirmer_;
  std::vector<Witness> witnesses_;
  std::set<std::size_t> unconfirmed_;
};

}  // namespace vigil::lint

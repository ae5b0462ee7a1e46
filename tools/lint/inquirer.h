// Settles one inquiry: by a witness, by a proof, or by trying every length up to a bound.
//
// Note [Cores]. A few lengths are tried with all premises. If one has no trace, Z3 names premises
// that are to blame, the *core*, and only those go to the automata, whose product would be too
// large for all. If they prove nothing, the core alone is tried at the other lengths; and wherever
// it has a trace, all premises are asked again.
#pragma once

#include <map>
#include <set>
#include <utility>
#include <variant>

#include "vigil/lint/sounder.h"
#include "vigil/lint/uses.h"

namespace vigil::lint {

struct Witnessed {};
struct Impossible {
  Requirements core;
  Certainty certainty;
};
struct Unsettled {
  Undecided::Why why;
  std::size_t rows = 0;
  std::optional<Requirements> core = std::nullopt;  ///< What stood in the way, if anything did.
};
using Settlement = std::variant<Witnessed, Impossible, Unsettled>;

class Inquirer {
 public:
  Inquirer(const logic::Spec& spec, const Options& options);

  /// Once the time has run out, only witnesses answer.
  Settlement settle(const Inquiry& inquiry);

  void be_patient() { sounder_.be_patient(); }

  [[nodiscard]] bool timed_out() const { return timed_out_; }
  [[nodiscard]] const Witnesses& witnesses() const { return witnesses_; }
  [[nodiscard]] const Uses& uses(std::size_t requirement) const { return uses_[requirement]; }

 private:
  /// How far an inquiry has got.
  struct Progress {
    std::optional<Requirements> core;
    bool is_minimal = true;
    std::size_t found_at = 0;      ///< The greatest length that gave a core.
    solver::Proof proof;           ///< For the core.
    std::set<std::size_t> tried;   ///< The core has no trace of these lengths,
    std::set<std::size_t> unsure;  ///< but for these.
    Undecided::Why doubt = Undecided::Why::GaveUp;

    [[nodiscard]] std::size_t rows_ruled_out() const;
  };

  /// Whether it found a witness.
  bool search(const Inquiry& inquiry, Progress& progress);
  void take_core(const Inquiry& inquiry, Requirements core, std::size_t rows, Progress& progress);
  [[nodiscard]] std::optional<std::size_t> next_length(const Inquiry& inquiry,
                                                       const Progress& progress) const;
  void shrink_at_every_length(const Inquiry& inquiry, Progress& progress);
  /// Whether it found a witness, at the one length past the horizon that promises one.
  bool try_long_shot(const Inquiry& inquiry, const Progress& progress);
  void prove_with_neighbours(const Inquiry& inquiry, Progress& progress);
  [[nodiscard]] Settlement conclude(const Inquiry& inquiry, const Progress& progress) const;

  [[nodiscard]] std::size_t rows_wanted(const Inquiry& inquiry, const Progress& progress) const;
  [[nodiscard]] std::size_t horizon(const Inquiry& inquiry, const Progress& progress) const;

  const logic::Spec& spec_;
  const Options& options_;
  std::vector<Uses> uses_;
  Witnesses witnesses_;
  Sounder sounder_;
  solver::Prover prover_;
  std::map<std::pair<solver::Question, Requirements>, Impossible> impossible_;
  std::size_t most_rows_;
  std::size_t usual_rows_;  ///< The length that has served for many premises.
  bool timed_out_ = false;
};

/// Those that it names, each once.
Requirements requirements_in(const solver::Question& question);

}  // namespace vigil::lint

// Proves, by automata, that no trace of any length answers a question.
//
// Note [Proofs]. A question becomes *facts*: formulas that hold on every row, or fail on some. Each
// fact gets the acceptor of the compiler's own automata, and their product is searched over the
// rows that Z3 finds possible. What no finite automaton can say, such as a time bound, becomes an
// *atom*, whose truth on each row is free but for some axioms; and what cannot be said at all is
// left out. Both only add traces. So if the product is empty there is no trace, and otherwise none
// is shorter than its shortest word.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/budget.h"

namespace vigil::solver {

/// Is there a trace of one row or more, with a closed end, on which all this is so? Properties are
/// given by their places in Spec::properties.
struct Question {
  std::vector<std::size_t> hold = {};
  std::vector<std::size_t> violated = {};
  std::vector<std::size_t> triggered = {};  ///< On some row, so that they are not vacuous.
  bool complete = false;                    ///< No value is missing needlessly.

  auto operator<=>(const Question&) const = default;
};

struct Proof {
  bool is_impossible = false;  ///< Proved: there is no such trace.
  std::size_t rows = 1;        ///< Otherwise, none has fewer rows than this.
  /// Whether nothing was abstracted, so that a trace of just `rows` rows exists.
  bool is_exact = false;
  /// What a proof takes for granted, in the words of the symbolic trace.
  std::vector<std::string> assumptions = {};
};

/// Keeps automata from one question to the next. For one thread at a time.
class Prover {
 public:
  /// The spec is as it was checked, before any pass.
  Prover(const logic::Spec& spec, Budget budget);
  ~Prover();

  /// Gives up on a product that is too large, with the rows that it has ruled out. Throws as a
  /// session of the solver does, as when the budget is spent.
  Proof prove(const Question& question);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vigil::solver

// Holds mined rules against a specification. See docs/mine-against.md.
//
// Note [Premises]. Only requirements that the traces bear out can cover a rule. The traces satisfy
// them all and trigger every mined rule, so they neither conflict nor make a rule vacuous, and
// nothing follows from them for those empty reasons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/against/graft.h"
#include "vigil/against/implication.h"
#include "vigil/against/trial.h"

namespace vigil::against {

struct Standing {
  enum class Kind : std::uint8_t {
    Same,       ///< As the one requirement.
    Implied,    ///< By the requirements together.
    Tighter,    ///< It is lacking, but implies the one requirement.
    Lacking,    ///< Nor does it imply any. The requirements are those of its shape.
    Undecided,  ///< It may be implied. The requirements are as for Lacking.
    Unfit,      ///< It cannot stand in this specification.
  };
  std::size_t candidate = 0;
  Kind kind = Kind::Lacking;
  std::vector<std::size_t> requirements = {};
  Implication proof = {};  ///< For Implied.
  std::string why = {};    ///< For Undecided and Unfit.

  [[nodiscard]] bool is_covered() const { return kind == Kind::Same || kind == Kind::Implied; }
  [[nodiscard]] bool is_offered() const { return !is_covered() && kind != Kind::Unfit; }
};

struct Contradiction {
  std::size_t requirement = 0;
  std::optional<std::size_t> substitute = std::nullopt;  ///< A candidate that has a Standing.
};

struct Comparison {
  Graft graft;
  std::vector<Standing> standings;  ///< In the candidates' order, for those that were compared.
  std::vector<Contradiction> contradictions;
  std::vector<std::string> notes;  ///< Safe to print.

  /// The names of the requirements whose substitute it is.
  [[nodiscard]] std::vector<std::string> replaced_by(std::size_t candidate) const;
  /// Makes one of the standings Unfit, and its rule the substitute for nothing.
  void withdraw(Standing& standing, std::string why);
};

struct Options {
  /// It stops once so many are lacking, and then looks only for substitutes.
  std::optional<std::size_t> most = std::nullopt;
  solver::Budget budget = {};  ///< For the solver. What is left open then is Undecided.
  std::function<void(double share)> progress = {};  ///< It may throw.
};

/// The candidates are ranked, the best first. `trial` is that of the existing specification, on the
/// traces that they were mined from.
Comparison compare(const Existing& existing, const Trial& trial,
                   std::span<const std::string> declarations, std::span<const Candidate> candidates,
                   const Options& options);

/// Marks as Unfit each offered rule that the traces would violate or never trigger once it is
/// appended, as when the specification holds a field over its gaps.
void confirm(Comparison& comparison, std::span<const Candidate> candidates, const Traces& traces);

/// How a rule stands, as a phrase that is safe to print: `implied by A and B`.
std::string words_for(const Comparison& comparison, const Standing& standing);
const char* name_of(Standing::Kind kind);

}  // namespace vigil::against

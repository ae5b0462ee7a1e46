// Finds what is wrong with requirements before there is a trace. See docs/lint.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/budget.h"

namespace vigil::lint {

/// Places in Spec::properties, in order.
using Requirements = std::vector<std::size_t>;

/// How it is known that there is no trace of some kind.
struct Certainty {
  enum class Kind : std::uint8_t {
    Proved,
    Bounded,  ///< There is none of up to `rows` rows.
    Timeout,  ///< The same, and longer ones would have been tried.
  };
  Kind kind = Kind::Proved;
  std::size_t rows = 0;
  /// Otherwise, fewer of the requirements may be enough.
  bool is_minimal = true;
  std::vector<std::string> unknowns = {};
  std::vector<std::string> assumptions = {};
};

struct Finding {
  enum class Kind : std::uint8_t {
    NeverHolds,
    Conflict,  ///< Its subjects cannot all hold.
    /// Where they and the others hold, none of the subjects is triggered.
    Vacuous,
    NeverFails,
    FailsOnlyIfMissing,
    Implied,     ///< By the others.
    Equivalent,  ///< To the one other.
  };
  Kind kind;
  Requirements subjects;
  Requirements others;
  Certainty certainty;
};

/// What lint asks of each requirement. The *kept* ones are all but those that were set aside to end
/// a conflict.
enum class Check : std::uint8_t {
  Holds,            ///< Along with all kept ones.
  Triggered,        ///< While all kept ones hold; or, if it is not kept, while it holds.
  Fails,            ///< By itself.
  FailsIfComplete,  ///< The same, with no value missing.
  Independent,      ///< It fails while the other kept ones hold, if there are any.
};

/// A check that passed has a trace to show for it, which the compiled monitor has confirmed.
struct Passed {
  Check check;
  std::size_t requirement;
};

struct Undecided {
  Check check;
  Requirements requirements;  ///< One; but for Holds, those that may conflict.
  enum class Why : std::uint8_t {
    TooLong,      ///< No trace has fewer than `rows` rows, and that is past the limit.
    FewRows,      ///< There is none of up to `rows` rows, but one may well need more.
    GaveUp,       ///< Z3 did.
    Unconfirmed,  ///< The monitor did not bear out the traces that were found.
    Timeout,
  };
  Why why;
  std::size_t rows = 0;
  std::vector<std::string> unknowns = {};
};

struct Report {
  std::vector<Finding> findings;  ///< In the order of their first subjects.
  std::vector<Passed> passed;
  std::vector<Undecided> undecided;
  Requirements set_aside;
  /// Their unknowns kept the monitor from confirming them, so no check that passed speaks of them.
  Requirements unconfirmed;
  std::vector<std::string> unknowns;  ///< Of those.
  std::size_t traces = 0;             ///< How many the monitor confirmed.
  bool timed_out = false;
};

struct Options {
  solver::Budget budget = {};
  /// Without it, a search goes as far as the requirements seem to need.
  std::optional<std::size_t> max_rows = std::nullopt;
};

/// The spec is as it was checked. A function with no code is an unknown that no trace confirms.
/// When the budget is spent, it gives what it has. Throws solver::Error.
Report lint(const logic::Spec& spec, const Options& options = {});

}  // namespace vigil::lint

// A conversation with Z3, which runs as a child process: $VIGIL_Z3, or `z3` on the PATH.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "vigil/solver/budget.h"
#include "vigil/solver/smt/model.h"
#include "vigil/solver/smt/terms.h"

namespace vigil::solver {

/// Unknown: Z3 gave up, as it may on nonlinear arithmetic or strings.
enum class Outcome : std::uint8_t { Sat, Unsat, Unknown };

/// Any call may throw Error; or OutOfTime, by the budget of its Terms. Either ends the child, and
/// the session is then of no more use. It must not outlive the thread that made it.
class Session {
 public:
  /// `program` is run in place of the usual one.
  explicit Session(Terms& terms, const std::string& program = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  [[nodiscard]] Terms& terms() const;

  void require(Term truth);
  void push();
  void pop();
  /// Forgets all that was required, and keeps the process, which takes some 20 ms to start.
  void reset();

  /// The assumptions are any Boolean terms, and hold for this check only. With an `effort`, in Z3's
  /// own steps (some millions a second), the outcome is Unknown once that is spent.
  Outcome check(std::span<const Term> assumptions = {}, std::uint32_t effort = 0);
  /// Requires that the last call was a check that gave Sat.
  Model model();
  /// Requires likewise Unsat. The positions, in order, of assumptions that cannot hold together.
  /// It need not be minimal.
  std::vector<std::size_t> core();

  /// Whether what is required or has been assumed, since any pop, mentions the variable.
  [[nodiscard]] bool has_met(Term variable) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vigil::solver

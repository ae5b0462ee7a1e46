// Runs the common unit over a batch, and keeps what it leaves for the others.
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/jit/runner.h"
#include "vigil/jit/state.h"
#include "vigil/step/common.h"

namespace vigil::jit {

class Common {
 public:
  /// All must outlive it.
  Common(const step::Program& program, const CompiledUnit& code, const TickRange* ranges,
         Call& call);

  /// Those of its state. The columns are no part of that.
  [[nodiscard]] std::size_t bytes() const { return state_.bytes(); }

  // For a saved state. It leaves out the faults, as they have stopped all that depend on them.
  [[nodiscard]] Runner& runner() { return runner_; }
  [[nodiscard]] Slot* state() { return state_.slots(); }

  /// Fills the columns, and makes them the Call's.
  void read(const trace::Batch& batch);
  /// Tells a property's runner where it must stop. See Note [When the common unit fails].
  void pass_on_faults(Runner& property);

 private:
  const step::Program& program_;
  Call& call_;
  Runner runner_;
  State state_;
  std::vector<step::Type> types_;  ///< By Shared value, as are the next two.
  std::vector<std::vector<Slot>> columns_;
  std::vector<void*> addresses_;
  std::size_t room_ = 0;                            ///< In rows.
  std::vector<std::vector<step::Source>> sources_;  ///< By property, once a tool has failed.
};

}  // namespace vigil::jit

// Runs passes. Timing and verification live here, once.
#pragma once

#include <chrono>
#include <vector>

#include "vigil/passes/pass.h"

namespace vigil::passes {

/// What one run of a pass did.
struct Record {
  std::chrono::nanoseconds time;
  std::map<std::string, std::int64_t> counts;
};

/// Sees the IR around each pass, to print it or to check it. It may throw.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void before(const Pass& /*pass*/, const automata::Obligations& /*input*/) {}
  virtual void before(const Pass& /*pass*/, const automata::Module& /*input*/) {}
  virtual void after(const Pass& /*pass*/, const automata::Obligations& /*output*/,
                     const Record& /*record*/) {}
  virtual void after(const Pass& /*pass*/, const automata::Module& /*output*/,
                     const Record& /*record*/) {}
};

struct Pipeline {
  /// Those on formulas run first, and then those on automata, each in the order given.
  std::vector<Pass> passes;
  Context context = {};
  std::vector<std::shared_ptr<Observer>> observers = {};
};

/// Runs the passes of that level, and verifies what each leaves.
void run(const Pipeline& pipeline, automata::Obligations& obligations);
void run(const Pipeline& pipeline, automata::Module& module);

/// From logic to optimised automata.
automata::Module optimise(logic::Spec spec, const automata::Options& options,
                          const Pipeline& pipeline);

}  // namespace vigil::passes

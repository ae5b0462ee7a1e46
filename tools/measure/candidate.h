// A specification as one pipeline compiles it.
#pragma once

#include <string>
#include <variant>

#include "vigil/measure/pipelines.h"
#include "vigil/pipeline/pipeline.h"

namespace vigil::measure {

using Input = std::variant<logic::Spec, automata::Module>;

/// What the pipelines of one comparison have in common.
struct Conditions {
  passes::Context context = {};
  /// Automata have settled these two already.
  automata::Detail detail = automata::Detail::Count;
  bool explains = true;
};

struct Candidate {
  std::string name;
  pipeline::Checker checker;
  passes::Target target;
  automata::Detail detail;
  double compile_seconds;  ///< CPU time, from logic or automata to machine code.
};

/// Machine code is tuned as for a large input whatever the passes, so that they alone differ.
Candidate compile(Input input, const Pipeline& pipeline, const Conditions& conditions);

}  // namespace vigil::measure

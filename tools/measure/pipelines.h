// The pipelines to compare, under the names by which a user asks for them.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/passes/pass.h"

namespace vigil::measure {

struct Pipeline {
  std::string name;
  std::vector<passes::Pass> passes;
};

class BadPipeline : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Reads such as `O2,-fuse` or `fold,prune` from the left. A level adds its passes, the name of one
/// of `known` adds that, and a name after `-` takes it out. Throws BadPipeline.
Pipeline parse_pipeline(const std::string& text, const std::vector<passes::Pass>& known);

/// For each of its passes, the pipeline without it.
std::vector<Pipeline> each_left_out(const Pipeline& whole);

}  // namespace vigil::measure

#pragma once

#include <memory>
#include <string>

#include "vigil/passes/sample.h"
#include "vigil/trace/options.h"

namespace vigil::pipeline {

/// The first rows of a trace file, for passes::Context. It is read anew each time that a pass asks,
/// so it cannot be a pipe. A fault in it is then thrown as a trace::Error.
std::shared_ptr<const passes::Sample> sample_of(std::string path, trace::ReadOptions options = {});

}  // namespace vigil::pipeline

// Compares what several pipelines make of one specification, on one trace.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/measure/candidate.h"
#include "vigil/measure/recording.h"
#include "vigil/measure/stopwatch.h"

namespace vigil::measure {

/// Two pipelines gave different results, so some pass is wrong.
class Disagreement : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Figures {
  std::string pipeline;
  double nanoseconds = 0;  ///< For a row.
  double noise = 0;        ///< As in Timing.
  std::size_t state_bytes = 0;
  std::size_t code_bytes = 0;
  double compile_seconds = 0;
};

struct Comparison {
  std::int64_t rows = 0;
  std::int64_t properties = 0;
  std::int64_t violated = 0;  ///< How many of those have a violation, with a closed end.
  std::vector<Figures> figures;
};

/// Compiles with each in turn, up to `effort.runs` times while that takes little time, and keeps
/// the least compile time.
std::vector<Candidate> compile_each(const Input& input, const std::vector<Pipeline>& pipelines,
                                    const Conditions& conditions, const Effort& effort);

/// Requires a candidate and a row. Nothing is timed unless all give the same results. Throws
/// Disagreement, and as Replay does.
Comparison compare(const std::vector<Candidate>& candidates, const Recording& recording,
                   const Effort& effort);

}  // namespace vigil::measure

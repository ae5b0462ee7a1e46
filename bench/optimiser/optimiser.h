// The benchmarks that compile and run monitors within the process. They are a program of their own,
// since one that links LLVM and holds whole traces would add to the peak memory of its children.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "harness/table.h"
#include "vigil/measure/compare.h"

namespace vigil::bench::optimiser {

struct Scale {
  std::int64_t rows;  ///< As in Settings.
  int runs;
  bool is_quick;
};

std::vector<Result> each_pass(const Scale& scale);
std::vector<Result> handwritten(const Scale& scale);
std::vector<Result> compile(const Scale& scale);

/// Throws if the text has an error. It may be a bare sentence or formula.
logic::Spec spec_of(const std::string& text);

std::unique_ptr<measure::Recording> record(const measure::Candidate& candidate, std::string csv);

measure::Pipeline level(int number);

}  // namespace vigil::bench::optimiser

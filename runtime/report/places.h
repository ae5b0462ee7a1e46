// Lines as a report names them. In a merged trace or a rotated log, each has a file of its own.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "vigil/run/result.h"

namespace vigil::report {

/// Whether a line's number alone does not tell where it is.
inline bool has_several_files(const run::TraceResult& trace) {
  return !trace.files.empty() || trace.rotations.value_or(0) > 0;
}

/// How often a followed log has been rotated since the line was read.
inline std::int64_t rotations_since(const run::TraceResult& trace, std::int64_t line) {
  const std::size_t file = trace::file_of(line);
  return static_cast<std::int64_t>(std::max(trace.rotations.value_or(0), file) - file);
}

/// `run.csv:114`
std::string file_and_line(const run::TraceResult& trace, std::int64_t line);

/// `line 114`, or with several files `line 114 of run.csv`
std::string line_words(const run::TraceResult& trace, std::int64_t line);

}  // namespace vigil::report

#include "vigil/report/places.h"

#include <fmt/core.h>

#include "vigil/report/wording.h"

namespace vigil::report {

std::string file_and_line(const run::TraceResult& trace, std::int64_t line) {
  return fmt::format("{}:{}", trace_name(trace.path_of(line)), trace::line_in_file(line));
}

std::string line_words(const run::TraceResult& trace, std::int64_t line) {
  const std::string words = fmt::format("line {}", trace::line_in_file(line));
  return has_several_files(trace) ? words + " of " + trace_name(trace.path_of(line)) : words;
}

}  // namespace vigil::report

// What the text and the JSON both say. None of it has been made safe to print.
#pragma once

#include <cstdint>
#include <string>

#include "vigil/refine/refine.h"

namespace vigil::refine {

/// `150`, `2.5s`, `99%`
std::string amount_words(const std::string& digits, const Parameter& parameter);

/// `150 or more`, `less than 2.5s`, `from 1 to below 3`
std::string range_words(const Range& range, const Parameter& parameter);

/// `raise it from 149 to 150 to mend it`
std::string summary_of(const Refinement& refinement, const Refined& refined);

struct FileLine {
  std::string path;
  std::int64_t line;
};

FileLine file_line_of(const Refinement& refinement, std::size_t trace, std::int64_t line);

}  // namespace vigil::refine

// Reads the files in cases/, and says what the front end makes of each case.
//
// Blank lines part the cases. A case is a specification, then what is expected of it on lines that
// start `#> `. A line that starts `#$ ` gives a flag, such as `#$ set limit=3` or `#$ bare`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "vigil/check/check.h"

namespace vigil::test {

struct Case {
  int line = 0;
  std::string text;
  check::Options options;
  std::string expected;
};

std::vector<Case> read_cases(const std::filesystem::path& file);

/// The diagnostics; then, if there is a spec, its properties, its fields and its clock.
std::string describe(const check::Result& result);

}  // namespace vigil::test

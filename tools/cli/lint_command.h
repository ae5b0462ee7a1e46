// `vigil lint`
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "spec_input.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

struct LintFlags {
  SpecFlags spec;
  std::optional<trace::Duration> timeout;
  std::optional<std::size_t> max_rows;
  std::vector<std::string> extern_libraries;
  bool json = false;
  std::string output;
};

void add_flags(Command command, LintFlags& flags);

report::Status run_lint(const LintFlags& flags);

}  // namespace vigil::cli

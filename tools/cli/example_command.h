// `vigil example`
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "spec_input.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

struct ExampleFlags {
  SpecFlags spec;
  bool violating = false;
  std::optional<std::string> property;
  std::optional<std::size_t> count;
  std::optional<std::string> suite;
  std::optional<trace::Duration> timeout;
  std::optional<std::size_t> most_rows;
  std::vector<std::string> extern_libraries;
  bool timeline = false;
  bool json = false;
  std::string output;
};

void add_flags(Command command, ExampleFlags& flags);

report::Status run_example(const ExampleFlags& flags);

}  // namespace vigil::cli

// `vigil bench`
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pass_flags.h"
#include "spec_input.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

struct BenchFlags {
  enum class Format : std::uint8_t { Text, Csv, Json };

  SpecFlags spec;
  report::Request request;  ///< Only the traces, and how they are read.
  std::vector<std::string> extern_libraries;
  PassFlags passes;
  std::vector<std::string> pipelines;
  bool leaves_one_out = false;
  passes::Target target = passes::Target::Batches;
  std::optional<automata::Detail> detail;
  bool no_explanations = false;
  int batch_rows = 0;
  int runs = 10;
  int run_milliseconds = 20;
  Format format = Format::Text;
  std::string output;
};

void add_flags(Command command, BenchFlags& flags);

/// Violated stands for pipelines that disagree.
report::Status run_bench(BenchFlags flags);

}  // namespace vigil::cli

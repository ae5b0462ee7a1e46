// `vigil opt`
#pragma once

#include <optional>
#include <string>

#include "pass_flags.h"
#include "spec_input.h"
#include "vigil/pipeline/listing.h"

namespace vigil::cli {

struct OptFlags {
  SpecFlags spec;
  PassFlags passes;
  pipeline::Form form = pipeline::Form::Automata;
  passes::Target target = passes::Target::Batches;
  std::optional<automata::Detail> detail;
  bool explains = false;
  std::optional<std::string> only;  ///< The name of the one property to compile.
  bool lists_passes = false;
  bool prints_after_all = false;
  bool prints_statistics = false;
  bool prints_times = false;
  std::string output;
};

void add_flags(Command command, OptFlags& flags);

/// False if the input was refused, or a property has no such form.
bool run_opt(OptFlags flags);

}  // namespace vigil::cli

// `vigil check`
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cache_flags.h"
#include "live_flags.h"
#include "pass_flags.h"
#include "spec_input.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

struct CheckFlags {
  SpecFlags spec;
  PassFlags passes;
  CacheFlags cache;
  LiveFlags live;
  report::Request request;
  pipeline::Options compile;
  std::vector<std::string> extern_libraries;
  std::string output;
  bool is_html = false;
  std::optional<std::string> key;
};

void add_flags(Command command, CheckFlags& flags);

/// What a row inherits from others is not what the user would think once rows are moved or dropped.
/// Throws UsageError, or warns.
void vet_choice(const logic::Spec& spec, const report::Request& request);

/// Sets what the specification and the flags ask of each other. Throws UsageError, or warns.
void suit_to_request(logic::Spec& spec, CheckFlags& flags);

report::Status run_check(CheckFlags flags);

}  // namespace vigil::cli

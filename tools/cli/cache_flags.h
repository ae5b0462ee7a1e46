// Where `vigil check` keeps compiled specifications.
#pragma once

#include <optional>
#include <string>

#include "command_line.h"
#include "pass_flags.h"
#include "spec_input.h"
#include "vigil/pipeline/pipeline.h"

namespace vigil::cli {

struct CacheFlags {
  std::optional<std::string> folder;
  bool is_off = false;
};

void add_flags(Command command, CacheFlags& flags);

/// Nothing if the flags or the environment turn it off, or if the user has no home.
std::optional<pipeline::Cache> cache_for(const CacheFlags& flags, const Source& source,
                                         const SpecFlags& spec, const PassFlags& passes);

}  // namespace vigil::cli

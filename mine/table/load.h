// Reads traces into a table, as `vigil check` would read them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/mine_table/progress.h"
#include "vigil/mine_table/roles.h"
#include "vigil/mine_table/table.h"
#include "vigil/trace/options.h"

namespace vigil::mine {

struct Source {
  std::string path;  ///< A file, a folder of them, a pipe, or `-` for standard input.
  /// The trace itself, if it is in memory; `path` then only names it.
  std::optional<std::string> bytes = std::nullopt;
};

/// Replaces each folder by its files, and reads each pipe into memory, so that the traces can be
/// read again and again. Throws trace::Error.
std::vector<Source> gather(std::vector<Source> sources, const Progress& progress = {});

struct LoadOptions {
  trace::ReadOptions reading = {};
  std::optional<std::string> time = std::nullopt;  ///< A field, or `rows`.
  std::optional<trace::TimeUnit> time_unit = std::nullopt;
  /// A specification's own clock, which those two overrule.
  std::optional<trace::ClockRequest> clock = std::nullopt;
  RoleOptions roles = {};
  /// Those of the schema for which `reading.choice.where` was compiled.
  std::vector<trace::FieldRequest> where_fields = {};
};

/// Each source that `gather` gives is a trace. One that is out of order is sorted, with a note.
/// Roles are assigned. Throws trace::Error, and what `assign_roles` throws.
Table load(const std::vector<Source>& sources, const LoadOptions& options = {},
           const Progress& progress = {});

}  // namespace vigil::mine

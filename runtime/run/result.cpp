#include "vigil/run/result.h"

#include <fmt/core.h>

namespace vigil::run {

std::string TraceResult::path_of(std::int64_t line) const {
  const std::size_t file = trace::file_of(line);
  if (!files.empty()) return files[file];
  if (!rotations || file >= *rotations) return path;
  const std::size_t ago = *rotations - file;
  if (path == "-") return fmt::format("<stdin> ({} run{} ago)", ago, ago == 1 ? "" : "s");
  return fmt::format("{} ({} rotation{} ago)", path, ago, ago == 1 ? "" : "s");
}

}  // namespace vigil::run

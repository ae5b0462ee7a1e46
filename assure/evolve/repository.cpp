#include "vigil/evolve/repository.h"

#include <fmt/format.h>

#include <fstream>
#include <set>
#include <sstream>
#include <utility>

namespace vigil::evolve {
namespace {

/// False if it cannot be read.
bool is_as_on_disk(const Source& source) {
  std::ostringstream text;
  text << std::ifstream(source.name, std::ios::binary).rdbuf();
  return text.str() == source.text;
}

}  // namespace

features::Catalog with_repository(features::Catalog base, const std::vector<std::string>& paths,
                                  const features::Catalog& last, const Names& running,
                                  std::vector<std::string>& warnings) {
  std::set<features::FeatureId> pinned;
  for (const std::string& name : running) {
    if (const std::optional<features::FeatureId> id = last.find(name)) pinned.insert(*id);
  }
  for (const features::FeatureId id : pinned) {
    if (base.find(last[id].name)) continue;
    Source file = last.file_of(id);
    const std::string name = file.name;
    if (!is_as_on_disk(file)) {
      warnings.push_back(name + " has changed, but is not read again while " + last[id].name +
                         " runs");
    }
    if (!base.add_text(std::move(file)).ok()) {
      warnings.push_back("the repository is not read again, since " + name +
                         " does not stand without its other files");
      return last;
    }
  }
  const features::Added added = base.add_paths(paths);
  if (added.ok()) return base;
  std::string warning =
      fmt::format("left out of the repository: {}", fmt::join(added.refused, ", "));
  for (const Diagnostic& diagnostic : added.diagnostics) {
    if (diagnostic.severity != Diagnostic::Severity::Error) continue;
    warning += "\n" + render(diagnostic, base.source());
    warning.pop_back();
  }
  warnings.push_back(std::move(warning));
  return base;
}

}  // namespace vigil::evolve

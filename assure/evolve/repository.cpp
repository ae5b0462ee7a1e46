#include "vigil/evolve/repository.h"

#include <fmt/format.h>

#include <fstream>
#include <set>
#include <sstream>
#include <utility>

#include "vigil/change/difference.h"
#include "vigil/features/files.h"

namespace vigil::evolve {
namespace {

/// False if it cannot be read.
bool is_as_on_disk(const Source& source) {
  std::ostringstream text;
  text << std::ifstream(source.name, std::ios::binary).rdbuf();
  return text.str() == source.text;
}

/// Files share their fields, so a declaration such as `hold` can weaken another file's requirement.
class Meanings {
 public:
  explicit Meanings(const features::Catalog& catalog)
      : features_(catalog.all()), before_(change::identities_of(joint_spec(catalog, features_))) {}

  /// A requirement that means something else in `grown`.
  [[nodiscard]] std::optional<std::string> changed_in(const features::Catalog& grown) const {
    if (before_.empty()) return std::nullopt;
    const change::Difference difference =
        change::difference(before_, change::identities_of(joint_spec(grown, features_)));
    if (difference.replaced.empty()) return std::nullopt;
    return before_[difference.replaced.front().before].name;
  }

 private:
  features::Configuration features_;
  std::vector<change::Identity> before_;
};

/// `paths`, less the files that change a meaning when they are added to `catalog`.
std::vector<std::string> harmless_files(features::Catalog catalog,
                                        const std::vector<std::string>& paths,
                                        const Meanings& meanings,
                                        std::vector<std::string>& warnings) {
  const features::Listing listing = features::list_files(paths);
  for (const features::Listing::Fault& fault : listing.faults) {
    warnings.push_back(fmt::format("cannot read {}: {}", fault.path, fault.cause));
  }
  std::vector<std::string> files;
  for (const std::string& file : listing.files) {
    features::Catalog grown = catalog;
    grown.add_path(file);
    if (const std::optional<std::string> name = meanings.changed_in(grown)) {
      warnings.push_back(fmt::format(
          "left out of the repository: {}, whose declarations would change what {} means", file,
          *name));
    } else {
      files.push_back(file);
      catalog = std::move(grown);
    }
  }
  return files;
}

}  // namespace

features::Catalog with_repository(features::Catalog base, const std::vector<std::string>& paths,
                                  const features::Catalog& last, const Names& running,
                                  std::vector<std::string>& warnings) {
  const Meanings meanings(base);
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
  const features::Catalog before = base;
  features::Added added = base.add_paths(paths);
  if (meanings.changed_in(base)) {
    base = before;
    added = base.add_paths(harmless_files(before, paths, meanings, warnings));
  }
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

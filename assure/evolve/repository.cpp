#include "vigil/evolve/repository.h"

#include <fmt/format.h>

#include <algorithm>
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

/// Whether a bound without a unit, or the time of a row, counts something else.
bool counts_time_otherwise(const logic::Spec& before, const logic::Spec& after) {
  const auto is_bare = [](const logic::Bound& bound) {
    return bound.length.amount.billionths != 0 && !bound.length.unit;
  };
  const bool has_bare = std::ranges::any_of(before.graph.intervals(), [&](const auto& interval) {
    return is_bare(interval.lower) || (interval.upper && is_bare(*interval.upper));
  });
  constexpr auto kRows = trace::ClockRequest::Source::Rows;
  if ((before.clock.source == kRows) != (after.clock.source == kRows)) {
    return has_bare || before.clock.needed;
  }
  return has_bare && before.clock.unit != after.clock.unit;
}

/// Files share their fields and their clock, so a declaration such as `hold` or `time rows` can
/// weaken another file's requirement.
class Meanings {
 public:
  /// Guards the requirements of `features`, and with `outside` those that stand in no feature.
  void guard(const features::Catalog& catalog, const features::Configuration& features,
             bool outside) {
    Group group{{}, joint_spec(catalog, features), {}};
    std::set<std::string> own;
    for (const features::FeatureId id : features) {
      group.features.push_back(catalog[id].name);
      own.insert(catalog[id].requirements.begin(), catalog[id].requirements.end());
    }
    for (change::Identity& identity : change::identities_of(group.spec)) {
      if (outside || own.contains(identity.name)) group.identities.push_back(std::move(identity));
    }
    if (!group.identities.empty()) groups_.push_back(std::move(group));
  }

  /// What means something else in `catalog`, which has the guarded features.
  [[nodiscard]] std::set<std::string> changed_in(const features::Catalog& catalog) const {
    std::set<std::string> changed;
    for (const Group& group : groups_) {
      features::Configuration features;
      for (const std::string& name : group.features) {
        if (const std::optional<features::FeatureId> id = catalog.find(name)) {
          features.push_back(*id);
        }
      }
      std::ranges::sort(features);
      const logic::Spec spec = joint_spec(catalog, features);
      for (const change::Difference::Pair pair :
           change::difference(group.identities, change::identities_of(spec)).replaced) {
        changed.insert(group.identities[pair.before].name);
      }
      if (counts_time_otherwise(group.spec, spec)) changed.insert("time");
    }
    return changed;
  }

 private:
  struct Group {
    Names features;
    logic::Spec spec;
    std::vector<change::Identity> identities;
  };
  std::vector<Group> groups_;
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
  // A pinned file may lack its meaning until the file with its declarations has been read.
  std::set<std::string> unsettled = meanings.changed_in(catalog);
  for (const std::string& file : listing.files) {
    features::Catalog grown = catalog;
    grown.add_path(file);
    std::set<std::string> changed = meanings.changed_in(grown);
    const auto name = std::ranges::find_if(
        changed, [&](const std::string& one) { return !unsettled.contains(one); });
    if (name != changed.end()) {
      warnings.push_back(fmt::format(
          "left out of the repository: {}, whose declarations would change what {} means", file,
          *name));
    } else {
      files.push_back(file);
      catalog = std::move(grown);
      unsettled = std::move(changed);
    }
  }
  return files;
}

}  // namespace

features::Catalog with_repository(features::Catalog base, const std::vector<std::string>& paths,
                                  const features::Catalog& last, const Names& running,
                                  std::vector<std::string>& warnings) {
  Meanings meanings;
  meanings.guard(base, base.all(), true);
  std::set<features::FeatureId> pinned;
  for (const std::string& name : running) {
    if (const std::optional<features::FeatureId> id = last.find(name)) pinned.insert(*id);
  }
  meanings.guard(last, {pinned.begin(), pinned.end()}, false);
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
  if (!meanings.changed_in(base).empty()) {
    base = before;
    added = base.add_paths(harmless_files(before, paths, meanings, warnings));
    if (const std::set<std::string> changed = meanings.changed_in(base); !changed.empty()) {
      warnings.push_back(
          fmt::format("the repository is not read again, since that would change what {} means",
                      *changed.begin()));
      return last;
    }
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

#include "cache_flags.h"

#include <cstdlib>
#include <filesystem>
#include <utility>
#include <vector>

#include "vigil/program/terminal.h"

namespace vigil::cli {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<fs::path> folder_of(const CacheFlags& flags) {
  if (flags.is_off) return std::nullopt;
  if (flags.folder) {
    if (flags.folder->empty()) throw program::UsageError("--cache-dir needs a folder's name");
    return *flags.folder;
  }
  if (!variable("VIGIL_NO_CACHE").empty()) return std::nullopt;
  if (fs::path folder = variable("VIGIL_CACHE_DIR"); !folder.empty()) return folder;
  if (const fs::path base = variable("XDG_CACHE_HOME"); base.is_absolute()) return base / "vigil";
  const fs::path home = variable("HOME");
  std::error_code absent;
  if (!home.is_absolute() || !fs::is_directory(home, absent)) return std::nullopt;
  return home / ".cache" / "vigil";
}

/// A flag that is not here cannot cause a stale hit; see Note [No stale code].
std::string subject_of(const Source& source, const SpecFlags& spec, const PassFlags& passes) {
  std::string subject = source.text;
  const auto add = [&](const std::string& word) { subject += '\0' + word; };
  for (const auto* word : {&spec.time, &spec.time_unit, &spec.event, &spec.where}) {
    add(word->value_or(""));
  }
  for (const auto* words : {&spec.settings, &passes.passes, &passes.without, &passes.plugins}) {
    add(std::to_string(words->size()));
    for (const std::string& word : *words) add(word);
  }
  add(std::to_string(passes.optimisation()));
  add(std::to_string(passes.budget));
  return subject;
}

}  // namespace

void add_flags(Command command, CacheFlags& flags) {
  command.add("--cache-dir", flags.folder, "DIR",
              "Where compiled specifications are kept; ~/.cache/vigil by default");
  command.add_switch("--no-cache", flags.is_off, "Neither read nor write that cache");
}

std::optional<pipeline::Cache> cache_for(const CacheFlags& flags, const Source& source,
                                         const SpecFlags& spec, const PassFlags& passes) {
  const std::optional<fs::path> folder = folder_of(flags);
  if (!folder) return std::nullopt;
  return pipeline::Cache{folder->string(), subject_of(source, spec, passes)};
}

}  // namespace vigil::cli

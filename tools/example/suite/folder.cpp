// Writes a suite, and keeps all that a suite did not write.
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <system_error>

#include "vigil/example/suite/manifest.h"
#include "vigil/example/suite/suite.h"
#include "vigil/trace/printable.h"

namespace vigil::example {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestName = "manifest.json";

[[noreturn]] void refuse_path(const fs::path& path, std::string_view why) {
  throw FolderError(trace::printable(fmt::format("{}: {}", path.string(), why)));
}

bool is_name_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

/// Nothing for a link, or whatever else is no plain file that can be read.
std::optional<std::string> plain_content(const fs::path& path) {
  if (!fs::is_regular_file(fs::symlink_status(path))) return std::nullopt;
  const std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::map<std::string, std::string> former_tests(const fs::path& folder) {
  if (is_name_taken(folder) && !fs::is_directory(folder)) refuse_path(folder, "it is no folder");
  const fs::path manifest = folder / kManifestName;
  if (!is_name_taken(manifest)) return {};
  auto files = files_in_manifest(plain_content(manifest).value_or(""));
  if (!files) {
    refuse_path(manifest, "it is not the manifest of a suite; move it, or choose another folder");
  }
  return std::move(*files);
}

/// The file is whole or as it was, however the program ends.
void replace_whole(const fs::path& path, std::string_view content) {
  const fs::path draft = path.parent_path() / fmt::format(".suite-{}.tmp", getpid());
  std::FILE* file = std::fopen(draft.c_str(), "wbx");
  if (file == nullptr) refuse_path(path, std::generic_category().message(errno));
  const bool is_written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  if (std::fclose(file) == 0 && is_written && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const std::string why = std::generic_category().message(errno);
  fs::remove(draft);
  refuse_path(path, why);
}

}  // namespace

void vet_folder(const fs::path& folder) try {
  if (folder.empty()) throw FolderError("the folder's name is empty");
  former_tests(folder);
} catch (const fs::filesystem_error& error) {
  refuse_path(error.path1(), error.code().message());
}

std::vector<std::string> write_suite(const Suite& suite, const fs::path& folder) try {
  std::map<std::string, std::string> former = former_tests(folder);
  const auto is_as_written = [&](const std::string& name) {
    const std::optional<std::string> content = plain_content(folder / name);
    return content && former.contains(name) && former[name] == checksum_of(*content);
  };
  std::vector<const Test*> changed;
  for (const Test& test : suite.tests) {
    const fs::path path = folder / test.file;
    // One that is right already may be from a run that was cut short before its manifest.
    if (plain_content(path) == test.json_lines) continue;
    if (is_name_taken(path) && !is_as_written(test.file)) {
      refuse_path(path,
                  fmt::format("{}; move it, or choose another folder",
                              former.contains(test.file) ? "it was edited after it was written"
                                                         : "no suite wrote it"));
    }
    changed.push_back(&test);
  }
  fs::create_directories(folder);
  for (const Test* test : changed) replace_whole(folder / test->file, test->json_lines);
  for (const Test& test : suite.tests) former.erase(test.file);
  std::vector<std::string> kept;
  for (const auto& [name, checksum] : former) {
    if (is_as_written(name)) {
      fs::remove(folder / name);
    } else if (is_name_taken(folder / name)) {
      kept.push_back(name);
    }
  }
  replace_whole(folder / kManifestName, manifest_of(suite));
  return kept;
} catch (const fs::filesystem_error& error) {
  refuse_path(error.path1(), error.code().message());
}

}  // namespace vigil::example

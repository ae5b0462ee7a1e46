// The one file that the studio writes.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>

namespace vigil::studio {

inline constexpr std::size_t kMostSpecBytes = std::size_t{1} << 20;

struct OnDisk {
  std::string text;                     ///< UTF-8, whose lines end in LF.
  std::optional<std::string> revision;  ///< Nothing if there is no file.
  std::optional<std::string> error;
};

/// Any thread may call it.
class SpecFile {
 public:
  explicit SpecFile(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] OnDisk load() const;

  /// Replaces the file at one stroke, through any symbolic link. Its mode, owner, encoding and line
  /// ends stay. Gives nothing, and writes nothing, unless it is at that revision. Throws Failure.
  std::optional<OnDisk> save(const std::string& text, const std::optional<std::string>& revision);

 private:
  std::string path_;
  std::mutex saving_;
};

}  // namespace vigil::studio

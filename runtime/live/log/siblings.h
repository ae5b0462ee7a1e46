// The files of a rotated log at one moment, oldest first; the last is at the log's own path.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "vigil/live/log/log_file.h"

namespace vigil::live::log {

/// Where a chain of symbolic links ends, even if nothing is there.
std::filesystem::path target_of(const std::filesystem::path& path);
std::filesystem::path folder_of(const std::filesystem::path& path);

/// The file of the log's folder that has that inode and head, whatever its name.
std::optional<LogFile> find_stray(const std::string& path, const Identity& identity);

/// Files may be renamed while it is asked. Its answers hold if `is_current` does afterwards.
class Siblings {
 public:
  struct File {
    std::string path;
    Status status;
    bool is_log = false;              ///< It is at the log's own path.
    std::optional<std::string> head;  ///< Once it has been looked at.
    std::string fault;                ///< Why it cannot be read.
  };

  /// It leaves out the copies of the log since it was last truncated, as far as one that is
  /// `in_use`.
  explicit Siblings(std::string path, std::optional<Inode> in_use = std::nullopt);

  [[nodiscard]] std::size_t size() const { return files_.size(); }
  /// With its head or its fault.
  const File& look_at(std::size_t index);
  [[nodiscard]] const Status& status(std::size_t index) const { return files_[index].status; }
  /// How many are not at the log's own path.
  [[nodiscard]] std::size_t rotated() const;

  /// The newest that is left out.
  [[nodiscard]] const File* copy() const {
    return files_.size() < listed_.size() ? &listed_[listed_.size() - 2] : nullptr;
  }

  /// These search the first `end` files.
  [[nodiscard]] std::optional<std::size_t> find(const Inode& inode, std::size_t end) const;
  std::optional<std::size_t> find(const Identity& identity, std::size_t end);
  /// For a generation that is gone. It may be the size.
  std::size_t first_newer_than(const Identity& identity);

  /// Nothing if the file is not as it was seen.
  std::optional<LogFile> open(std::size_t index);
  [[nodiscard]] bool is_current() const;

 private:
  bool is_copy_of_log(std::size_t index);
  bool is_elder(std::size_t index, const Identity& identity);

  std::string path_;
  std::vector<File> listed_;
  std::vector<File> files_;
};

}  // namespace vigil::live::log

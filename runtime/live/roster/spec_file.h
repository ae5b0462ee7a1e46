// Waits for a file to be saved.
//
// Note [Half a save]. The start of a specification is often one too, and to take it would drop the
// state of all the requirements that follow. So a file is read only once its writer has closed it
// and it has been still for a moment; and whoever has read it can ask that it stay so for longer.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "vigil/live/bell.h"
#include "vigil/live/chore.h"
#include "vigil/live/log/descriptor.h"

namespace vigil::live {

class SpecFile {
 public:
  /// Its first save is the file as it is. Each wait throws Stopped once `stop` has rung.
  SpecFile(std::filesystem::path path, const Bell& stop);

  /// Waits for the next save, and gives its text. Throws Refusal, once for each state of the file,
  /// if that has long been missing or cannot be read.
  std::string await_save();
  /// The file as it is, which then counts as that save. Throws Refusal.
  std::string read();
  /// Waits until the last save is so old, and says whether it is still the last.
  bool stays_for(std::chrono::milliseconds age);

 private:
  /// The device, the inode, the size and the time of the last write; or nothing, with no file.
  using Stamp = std::optional<std::tuple<std::uint64_t, std::uint64_t, std::int64_t, std::int64_t>>;

  void listen(Instant until);
  void arm();
  void drain();
  void look();

  std::filesystem::path path_;
  const Bell& stop_;
  log::Descriptor events_;
  std::vector<int> watches_;
  std::vector<std::filesystem::path> names_;  ///< The path, and what it leads to.
  Stamp stamp_;
  Instant stirred_;  ///< When the file was last seen to change.
  bool is_unread_ = true;
  bool is_open_ = false;  ///< Whether it has been written to, and not closed since.
};

}  // namespace vigil::live

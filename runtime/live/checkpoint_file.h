// The file that holds a checkpoint. It has the old one whole, or the new one whole.
#pragma once

#include <optional>
#include <string>

#include "vigil/live/checkpoint.h"
#include "vigil/live/refusal.h"

namespace vigil::live {

class CheckpointFile {
 public:
  /// Locks `path`.lock for as long as it lasts. Throws Refusal if it cannot.
  explicit CheckpointFile(const std::string& path);
  CheckpointFile(const CheckpointFile&) = delete;
  CheckpointFile& operator=(const CheckpointFile&) = delete;
  ~CheckpointFile();

  /// Nothing if there is no file yet. Throws Refusal.
  [[nodiscard]] std::optional<Checkpoint> read() const;
  /// On any thread. Gives a message if it fails, and then leaves the old one.
  [[nodiscard]] std::optional<std::string> write(const Checkpoint& checkpoint) const;

  void remove() const;

  /// `fault` goes on from "the checkpoint FILE", as "is damaged" does.
  [[nodiscard]] Refusal refusal(const std::string& fault) const;

 private:
  [[nodiscard]] std::string cannot(const char* verb, int code) const;

  std::string name_;
  std::string path_;  ///< Past any symbolic link, which a rename would replace.
  int lock_ = -1;
};

}  // namespace vigil::live

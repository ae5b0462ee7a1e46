// Writes checkpoints on a thread of their own, so that a slow disk holds up no violation.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <string_view>

#include "vigil/live/checkpoint_file.h"

namespace vigil::live {

class Saver {
 public:
  /// The file must outlive it.
  Saver(const CheckpointFile& file, std::function<void(std::string_view)> say)
      : file_(&file), say_(std::move(say)) {}

  /// Requires that it is not busy.
  void begin(Checkpoint checkpoint);
  /// Otherwise it has said how the last one went.
  bool is_busy();
  /// Waits for the last one, and says whether it was written.
  bool finish();

  [[nodiscard]] bool has_failed() const { return fault_.has_value(); }
  /// When the last one that was written was taken, since 1970.
  [[nodiscard]] std::optional<double> saved_at_seconds() const { return saved_at_; }

 private:
  const CheckpointFile* file_;
  std::function<void(std::string_view)> say_;
  std::future<std::optional<std::string>> writing_;
  std::optional<std::string> fault_;
  double begun_at_ = 0;
  std::optional<double> saved_at_;
};

}  // namespace vigil::live

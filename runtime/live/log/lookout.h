// Waits until something may have happened to a log's files.
#pragma once

#include <filesystem>
#include <vector>

#include "vigil/live/log/descriptor.h"
#include "vigil/live/source.h"

namespace vigil::live::log {

/// It hears of writes only to the log itself, so that busy neighbours do not wake it.
class Lookout {
 public:
  explicit Lookout(std::filesystem::path path);

  /// Also watches this open file, wherever it is moved to.
  void watch(int descriptor);

  /// It may return at once. Throws Stopped.
  void wait(Waiter& waiter);

  /// How many files have come to the path since this was last asked, as far as it has heard.
  int take_arrivals();

 private:
  bool arm();
  void drain();

  std::filesystem::path path_;
  Descriptor events_;
  int file_ = -1;
  std::vector<int> watches_;
  int own_folder_ = -1;   ///< One of the watches.
  bool is_stale_ = true;  ///< The names may lead to other files than those that are watched.
  bool is_deaf_ = false;  ///< Some change may send no event.
  int arrivals_ = 0;
};

}  // namespace vigil::live::log

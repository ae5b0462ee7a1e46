#include "vigil/live/saver.h"

#include <utility>

namespace vigil::live {

void Saver::begin(Checkpoint checkpoint) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  begun_at_ = std::chrono::duration<double>(now).count();
  writing_ = std::async(std::launch::async, [file = file_, owned = std::move(checkpoint)] {
    return file->write(owned);
  });
}

bool Saver::is_busy() {
  if (!writing_.valid()) return false;
  if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
  finish();
  return false;
}

bool Saver::finish() {
  if (!writing_.valid()) return !fault_;
  const std::optional<std::string> before = std::exchange(fault_, writing_.get());
  if (fault_ && fault_ != before) say_("warning: " + *fault_ + "\n");
  if (!fault_ && before) say_("note: the checkpoint is written again\n");
  if (!fault_) saved_at_ = begun_at_;
  return !fault_;
}

}  // namespace vigil::live

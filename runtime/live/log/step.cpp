#include "vigil/live/log/step.h"

#include <utility>

namespace vigil::live::log {

Step step_to(Siblings& siblings, std::size_t index) {
  Step step{siblings.open(index), index == siblings.rotated()};
  step.has_failed = !step.file;
  while (++index < siblings.size()) step.bytes_beyond += siblings.status(index).size;
  return step;
}

Step first_with_bytes(Siblings& siblings, std::size_t first) {
  std::vector<std::string> unread;
  for (std::size_t index = first; index < siblings.size(); ++index) {
    const Siblings::File& file = siblings.look_at(index);
    if (!file.head->empty()) {
      Step step = step_to(siblings, index);
      step.unread = std::move(unread);
      return step;
    }
    if (file.is_log) return {.fault = file.fault};
    if (file.fault.empty()) continue;
    unread.push_back("the rows in " + file.path + " are lost: " + file.fault);
  }
  return {};
}

}  // namespace vigil::live::log

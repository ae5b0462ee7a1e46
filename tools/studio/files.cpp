#include "vigil/studio/files.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace vigil::studio {

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

Failure system_failure(const std::string& what) {
  const std::string cause = std::generic_category().message(errno);
  return {Failure::Code::Failed, what + ": " + cause};
}

std::string size_words(std::uint64_t bytes) {
  for (const char* unit : {" bytes", " KB", " MB"}) {
    if (bytes == 0 || bytes % 1024 != 0) return std::to_string(bytes) + unit;
    bytes /= 1024;
  }
  return std::to_string(bytes) + " GB";
}

}  // namespace vigil::studio

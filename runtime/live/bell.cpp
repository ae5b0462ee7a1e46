#include "vigil/live/bell.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace vigil::live {

Bell::Bell() {
  if (::pipe2(ends_.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
}

Bell::~Bell() {
  for (const int end : ends_) ::close(end);
}

void Bell::ring() const noexcept {
  const int interrupted = errno;
  [[maybe_unused]] const ssize_t count = ::write(ends_[1], "", 1);  // A full pipe has rung already.
  errno = interrupted;
}

void Bell::silence() const {
  std::array<char, 64> rings;
  while (::read(ends_[0], rings.data(), rings.size()) > 0) {
  }
}

}  // namespace vigil::live

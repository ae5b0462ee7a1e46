#include "vigil/live/results.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <fstream>
#include <system_error>

#include "vigil/live/refusal.h"
#include "vigil/trace/printable.h"

namespace vigil::live {
namespace {

bool ends_within_line(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  char last = '\n';
  file.seekg(-1, std::ios::end).get(last);
  return last != '\n';
}

/// As many whole lines as a pipe takes all at once or not at all; or one that is longer.
std::string_view first_piece(std::string_view lines) {
  if (lines.size() <= PIPE_BUF) return lines;
  std::size_t last = lines.rfind('\n', PIPE_BUF - 1);
  if (last == std::string_view::npos) last = lines.find('\n');
  return last == std::string_view::npos ? lines : lines.substr(0, last + 1);
}

}  // namespace

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd room{descriptor, POLLOUT, 0};
      ::poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

Results::Results(const std::string& path, bool appends) : path_(path), descriptor_(STDOUT_FILENO) {
  if (!path.empty()) {
    const int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (appends ? 0 : O_TRUNC);
    descriptor_ = ::open(path.c_str(), flags, 0666);
  }
  struct stat status = {};
  if (descriptor_ < 0 || ::fstat(descriptor_, &status) != 0) fail();
  is_file_ = S_ISREG(status.st_mode);
  if (appends && is_file_ && ends_within_line(path.empty() ? "/dev/stdout" : path)) {
    write_all(descriptor_, "\n");
  }
}

Results::~Results() {
  if (!path_.empty()) ::close(descriptor_);
}

bool Results::write(std::string_view lines) const {
  while (!lines.empty()) {
    const std::string_view piece = is_file_ ? lines : first_piece(lines);
    if (!write_all(descriptor_, piece)) {
      if (errno == EPIPE) return false;
      fail();
    }
    lines.remove_prefix(piece.size());
  }
  return true;
}

void Results::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw Refusal("cannot write " + (path_.empty() ? "standard output" : trace::printable(path_)) +
                ": " + cause);
}

}  // namespace vigil::live

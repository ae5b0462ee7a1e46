#include "vigil/live/log/raw_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/uio.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"

namespace vigil::live::log {
namespace {

constexpr std::size_t kBytesVerified = 1024;

Status plainly(const struct stat& status) {
  using enum Status::Kind;
  const Status::Kind other = S_ISDIR(status.st_mode) ? Folder : Stream;
  return {S_ISREG(status.st_mode) ? File : other,
          {status.st_dev, status.st_ino},
          std::chrono::seconds(status.st_mtim.tv_sec) + FileTime(status.st_mtim.tv_nsec),
          static_cast<std::uint64_t>(status.st_size),
          status.st_nlink == 0};
}

}  // namespace

std::optional<Status> status_of(const std::string& path) {
  struct stat status = {};
  return ::stat(path.c_str(), &status) == 0 ? std::optional(plainly(status)) : std::nullopt;
}

Status status_of(int descriptor) {
  struct stat status = {};
  return ::fstat(descriptor, &status) == 0 ? plainly(status) : Status{};
}

std::optional<FileTime> birth_of(const std::string& path) {
  struct statx status = {};
  if (::statx(AT_FDCWD, path.c_str(), 0, STATX_BTIME, &status) != 0 ||
      (status.stx_mask & STATX_BTIME) == 0 || status.stx_btime.tv_sec == 0) {
    return std::nullopt;
  }
  return std::chrono::seconds(status.stx_btime.tv_sec) + FileTime(status.stx_btime.tv_nsec);
}

RawFile::RawFile(Descriptor descriptor, std::string name, bool is_stream)
    : descriptor_(std::move(descriptor)),
      name_(std::move(name)),
      is_stream_(is_stream),
      status_(status_of(descriptor_.get())) {}

std::size_t RawFile::read(std::span<char> room) {
  if (has_ended_ || is_truncated_) return 0;
  const std::size_t count = is_stream_ ? read_stream(room) : read_file(room);
  offset_ += count;
  return count;
}

void RawFile::skip(std::uint64_t count) {
  offset_ += count;
  last_bytes_.clear();
}

void RawFile::skip_hole() {
  if (is_stream_ || offset_ != 0) return;
  offset_ = static_cast<std::uint64_t>(std::max<off_t>(::lseek(descriptor(), 0, SEEK_DATA), 0));
}

bool RawFile::move_to(RawFile& other) {
  std::string again(last_bytes_.size(), '\0');
  const ssize_t count = ::pread(other.descriptor(), again.data(), again.size(),
                                static_cast<off_t>(offset_ - again.size()));
  if (std::cmp_not_equal(count, again.size()) || again != last_bytes_) return false;
  std::swap(descriptor_, other.descriptor_);
  std::swap(status_, other.status_);
  return true;
}

/// A size would not show a file that was truncated and has grown again. So the last bytes are read
/// once more, in the same call as the new ones.
std::size_t RawFile::read_file(std::span<char> room) {
  const Status before = status_of(descriptor());
  std::array<char, kBytesVerified> again;
  const std::size_t old = last_bytes_.size();
  const std::array parts{iovec{again.data(), old}, iovec{room.data(), room.size()}};
  ssize_t total = 0;
  do {
    total = ::preadv(descriptor(), parts.data(), parts.size(), static_cast<off_t>(offset_ - old));
  } while (total < 0 && errno == EINTR);
  // On NFS, that is how a file looks that another machine has deleted.
  if (total < 0 && errno != ESTALE) fail();
  is_truncated_ = std::cmp_less(total, old) || std::string_view(again.data(), old) != last_bytes_;
  if (is_truncated_) return 0;

  status_ = before;
  const std::size_t count = static_cast<std::size_t>(total) - old;
  const std::size_t fresh = std::min(count, kBytesVerified);
  last_bytes_.erase(0, old - std::min(old, kBytesVerified - fresh));
  last_bytes_.append(room.data() + count - fresh, fresh);
  return count;
}

/// A FIFO that has had no writer yet reads as if it had ended, but `poll` knows better.
std::size_t RawFile::read_stream(std::span<char> room) {
  pollfd wanted{descriptor(), POLLIN, 0};
  if (::poll(&wanted, 1, 0) <= 0) return 0;
  const ssize_t count = ::read(descriptor(), room.data(), room.size());
  if (count < 0 && errno != EAGAIN && errno != EINTR) fail();
  has_ended_ = count == 0;
  return static_cast<std::size_t>(std::max<ssize_t>(count, 0));
}

void RawFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw trace::Error(trace::printable(name_) + ": cannot read the trace: " + cause);
}

}  // namespace vigil::live::log

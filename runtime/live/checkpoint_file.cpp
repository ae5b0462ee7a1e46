#include "vigil/live/checkpoint_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "vigil/live/results.h"
#include "vigil/trace/printable.h"

namespace vigil::live {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kPrivate = 0600;  // It holds values from the log.

/// Also follows a link to a file that is not there yet.
fs::path resolved(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code fault;
  for (int i = 0; i < kMostLinks && fs::is_symlink(path, fault); ++i) {
    path = path.parent_path() / fs::read_symlink(path, fault);
  }
  return path;
}

/// Gives errno, or 0.
int write_to_disk(const std::string& path, std::string_view bytes) {
  ::unlink(path.c_str());
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kPrivate);
  if (file < 0) return errno;
  const int code = write_all(file, bytes) && ::fsync(file) == 0 ? 0 : errno;
  return ::close(file) != 0 && code == 0 ? errno : code;
}

}  // namespace

CheckpointFile::CheckpointFile(const std::string& path)
    : name_(trace::printable(path)), path_(resolved(path)) {
  if (std::error_code absent; fs::exists(path_, absent) && !fs::is_regular_file(path_, absent)) {
    throw Refusal("the checkpoint " + name_ + " is not a plain file");
  }
  lock_ = ::open((path_ + ".lock").c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, kPrivate);
  if (lock_ < 0) throw Refusal(cannot("write", errno));
  if (::flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(lock_);
    throw Refusal("the checkpoint " + name_ + " is in use by another vigil");
  }
}

CheckpointFile::~CheckpointFile() { ::close(lock_); }

std::optional<Checkpoint> CheckpointFile::read() const {
  std::error_code fault;
  const std::uintmax_t size = fs::file_size(path_, fault);
  if (fault == std::errc::no_such_file_or_directory) return std::nullopt;
  if (fault) throw Refusal(cannot("read", fault.value()));
  std::string bytes(size, '\0');
  if (!std::ifstream(path_, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw Refusal(cannot("read", errno));
  }
  try {
    return decode(bytes);
  } catch (const Refusal& refused) {
    throw refusal(refused.what());
  }
}

std::optional<std::string> CheckpointFile::write(const Checkpoint& checkpoint) const {
  const std::string draft = path_ + ".new";
  int code = write_to_disk(draft, encode(checkpoint));
  if (code == 0 && ::rename(draft.c_str(), path_.c_str()) != 0) code = errno;
  if (code != 0) {
    ::unlink(draft.c_str());
    return cannot("write", code);
  }
  // If this fails, a power cut can bring back the one before, which loses nothing.
  const fs::path folder = fs::path(path_).parent_path() / ".";
  if (const int entries = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC); entries >= 0) {
    ::fsync(entries);
    ::close(entries);
  }
  return std::nullopt;
}

void CheckpointFile::remove() const { ::unlink(path_.c_str()); }

Refusal CheckpointFile::refusal(const std::string& fault) const {
  return Refusal("the checkpoint " + name_ + " " + trace::printable(fault) +
                 "\n  help: it is left as it is; to start afresh, remove it or name another file");
}

std::string CheckpointFile::cannot(const char* verb, int code) const {
  return std::string("cannot ") + verb + " the checkpoint " + name_ + ": " +
         std::generic_category().message(code);
}

}  // namespace vigil::live

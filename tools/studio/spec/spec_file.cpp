#include "vigil/studio/spec/spec_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "vigil/refine/spec_file.h"
#include "vigil/studio/files.h"
#include "vigil/studio/spec/encoding.h"
#include "vigil/trace/printable.h"

namespace vigil::studio {
namespace {

/// Nothing if there is no such file. Throws Failure.
std::optional<std::string> bytes_of(const std::string& path) {
  const std::string cannot = "cannot read " + trace::printable(path);
  const File file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!file && errno == ENOENT) return std::nullopt;
  struct stat status = {};
  if (!file || fstat(file.descriptor(), &status) != 0) throw system_failure(cannot);
  if (!S_ISREG(status.st_mode)) throw Failure(Failure::Code::Failed, cannot + ": it is no file");
  std::string bytes;
  std::string piece(std::size_t{1} << 16, '\0');
  while (bytes.size() <= kMostSpecBytes) {
    const ssize_t count = read(file.descriptor(), piece.data(), piece.size());
    if (count == 0) return bytes;
    if (count < 0) throw system_failure(cannot);
    bytes.append(piece, 0, static_cast<std::size_t>(count));
  }
  throw Failure(Failure::Code::Failed, cannot + ": it is over " + size_words(kMostSpecBytes));
}

std::optional<std::string> revision_of(const std::optional<std::string>& bytes) {
  if (!bytes) return std::nullopt;
  return fmt::format("{}-{:x}", bytes->size(), std::hash<std::string>()(*bytes));
}

/// A new file is made empty first, which gives it the usual mode, and follows a link to nothing.
void write_over(const std::string& path, const std::optional<std::string>& old,
                std::string_view bytes) {
  if (!old && !File(open(path.c_str(), O_WRONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666))) {
    throw system_failure("cannot write " + trace::printable(path));
  }
  try {
    refine::replace_file(path, old.value_or(""), bytes);
  } catch (const refine::NotWritten& fault) {
    throw Failure(Failure::Code::Failed, fault.what());
  }
}

}  // namespace

OnDisk SpecFile::load() const {
  OnDisk disk;
  try {
    const std::optional<std::string> bytes = bytes_of(path_);
    disk.revision = revision_of(bytes);
    if (bytes) disk.text = decoded(*bytes, path_).text;
  } catch (const Failure& failure) {
    disk.error = failure.what();
  }
  return disk;
}

std::optional<OnDisk> SpecFile::save(const std::string& text,
                                     const std::optional<std::string>& revision) {
  const std::scoped_lock lock(saving_);
  const std::optional<std::string> old = bytes_of(path_);
  if (revision_of(old) != revision) return std::nullopt;
  // A file that could not be shown is never replaced: `decoded` throws.
  const std::string bytes = encoded(text, decoded(old.value_or(""), path_));
  if (bytes.size() > kMostSpecBytes) {
    throw Failure(Failure::Code::Large, "the file would be over " + size_words(kMostSpecBytes));
  }
  if (bytes != old) write_over(path_, old, bytes);
  return OnDisk{text, revision_of(bytes), std::nullopt};
}

}  // namespace vigil::studio

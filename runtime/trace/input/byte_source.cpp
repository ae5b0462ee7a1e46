#include "vigil/trace/input/byte_source.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "vigil/trace/input/feed.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"

namespace vigil::trace {
namespace {

class FileSource final : public Feed, RandomAccess {
 public:
  FileSource(const std::string& path, std::string name)
      : name_(std::move(name)),
        owned_(path != "-"),
        descriptor_(owned_ ? ::open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO) {
    if (descriptor_ < 0) fail("open", errno);
  }
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override {
    if (owned_) ::close(descriptor_);
  }

  std::size_t read(std::span<char> room) override {
    if (skipped_ != 0 && ::lseek(descriptor_, std::exchange(skipped_, 0), SEEK_CUR) < 0) {
      fail("read", errno);
    }
    for (;;) {
      const ssize_t count = ::read(descriptor_, room.data(), room.size());
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno == EAGAIN) {  // The parent process may have left standard input non-blocking.
        wait(std::chrono::hours(1));
      } else if (errno != EINTR) {
        fail("read", errno);
      }
    }
  }

  bool wait(Patience patience) override {
    pollfd wanted{descriptor_, POLLIN, 0};
    const int ready = ::poll(&wanted, 1, static_cast<int>(patience.count()));
    return ready > 0 || (ready < 0 && errno != EINTR);  // `read` will say what is wrong.
  }

  [[nodiscard]] std::optional<Verbatim> verbatim() const override {
    struct stat status = {};
    if (::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    const off_t offset = ::lseek(descriptor_, 0, SEEK_CUR);
    if (offset < 0) return std::nullopt;
    return Verbatim{this, static_cast<std::uint64_t>(offset + skipped_),
                    static_cast<std::uint64_t>(status.st_size)};
  }
  void skip(std::size_t count) override { skipped_ += static_cast<off_t>(count); }

 private:
  /// Copying to a buffer in the cache is faster than mapping, and safe if the file shrinks.
  std::size_t read_at(std::uint64_t offset, std::span<char> room) const override {
    std::size_t done = 0;
    while (done < room.size()) {
      const ssize_t count = ::pread(descriptor_, room.data() + done, room.size() - done,
                                    static_cast<off_t>(offset + done));
      if (count == 0 || (count < 0 && errno != EINTR)) break;
      if (count > 0) done += static_cast<std::size_t>(count);
    }
    return done;
  }

  [[noreturn]] void fail(const std::string& verb, int code) const {
    throw Error(printable(name_) + ": cannot " + verb +
                " the trace: " + std::generic_category().message(code) +
                (code == EMFILE ? "; raise the limit with ulimit -n, or merge fewer files" : ""));
  }

  std::string name_;
  bool owned_;
  int descriptor_;
  off_t skipped_ = 0;  ///< Since the last read.
};

class TextSource final : public Feed, RandomAccess {
 public:
  explicit TextSource(std::string text) : text_(std::move(text)) {}

  std::size_t read(std::span<char> room) override {
    const std::size_t count = read_at(taken_, room);
    taken_ += count;
    return count;
  }
  bool wait(Patience /*patience*/) override { return true; }

  [[nodiscard]] std::optional<Verbatim> verbatim() const override {
    return Verbatim{this, taken_, text_.size()};
  }
  void skip(std::size_t count) override { taken_ += count; }

 private:
  std::size_t read_at(std::uint64_t offset, std::span<char> room) const override {
    return offset < text_.size() ? text_.copy(room.data(), room.size(), offset) : 0;
  }

  std::string text_;
  std::size_t taken_ = 0;
};

}  // namespace

std::unique_ptr<ByteSource> file_source(const std::string& path, const std::string& name) {
  return std::make_unique<FileSource>(path, name);
}

std::unique_ptr<ByteSource> text_source(std::string text) {
  return std::make_unique<TextSource>(std::move(text));
}

}  // namespace vigil::trace

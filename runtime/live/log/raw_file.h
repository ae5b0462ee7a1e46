// The bytes of a file or a pipe as they come, with no waiting.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "vigil/live/log/descriptor.h"
#include "vigil/live/log/identity.h"

namespace vigil::live::log {

struct Status {
  enum class Kind : std::uint8_t { File, Folder, Stream };

  Kind kind = Kind::File;
  Inode inode = {};
  FileTime modified = {};
  std::uint64_t size = 0;
  bool is_deleted = false;
};

/// Follows symbolic links. If it gives nothing, errno says why.
std::optional<Status> status_of(const std::string& path);
Status status_of(int descriptor);
/// When the file was made, if its file system says.
std::optional<FileTime> birth_of(const std::string& path);

class RawFile {
 public:
  /// A stream is read once, to its end. Messages call it `name`.
  RawFile(Descriptor descriptor, std::string name, bool is_stream);

  /// 0 if there are none now. Throws trace::Error.
  std::size_t read(std::span<char> room);
  /// Requires a file.
  void skip(std::uint64_t count);
  /// Passes over the hole at the start of a sparse file, if nothing has been read.
  void skip_hole();
  /// Goes on at the same offset in the other's file, if that has the same bytes before it.
  bool move_to(RawFile& other);

  /// Of a stream.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// The bytes that were last read are there no longer, so it gives no more.
  [[nodiscard]] bool is_truncated() const { return is_truncated_; }

  [[nodiscard]] int descriptor() const { return descriptor_.get(); }
  [[nodiscard]] const std::string& name() const { return name_; }
  /// As of the last read that found it whole.
  [[nodiscard]] const Status& status() const { return status_; }
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

 private:
  std::size_t read_file(std::span<char> room);
  std::size_t read_stream(std::span<char> room);
  [[noreturn]] void fail() const;

  Descriptor descriptor_;
  std::string name_;
  bool is_stream_;
  Status status_;
  std::uint64_t offset_ = 0;
  std::string last_bytes_;
  bool has_ended_ = false;
  bool is_truncated_ = false;
};

}  // namespace vigil::live::log

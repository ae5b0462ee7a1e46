// Generated data: where it is kept, and how it is written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace vigil::bench {

/// A new folder that is removed, with all that is in it, when this object dies.
class Scratch {
 public:
  explicit Scratch(const std::filesystem::path& parent);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Buffers text on its way to a file or a pipe.
class Output {
 public:
  /// Takes over the descriptor.
  explicit Output(int descriptor) : descriptor_(descriptor) {}
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view text);
  /// Throws std::system_error, as `write` may.
  void flush();

 private:
  int descriptor_;
  std::string buffer_;
};

using Writer = std::function<void(Output&)>;

/// Writing data back to the disk would disturb a measurement, so it is done at once. A file that
/// is removed within seconds never gets there.
enum class Life : std::uint8_t { Long, Brief };

/// Returns the path.
std::filesystem::path write_file(const std::filesystem::path& path, const Writer& writer,
                                 Life life = Life::Long);
std::filesystem::path write_file(const std::filesystem::path& path, std::string_view text);

std::string read_file(const std::filesystem::path& path);
void copy_file(const std::filesystem::path& path, Output& output);

}  // namespace vigil::bench

#include "harness/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "harness/system.h"

namespace vigil::bench {

namespace fs = std::filesystem;

constexpr std::size_t kBufferBytes = std::size_t{1} << 16;

Scratch::Scratch(const fs::path& parent) {
  std::string name = parent / "vigil-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_errno("cannot make a folder in " + parent.string());
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Output::~Output() { close(descriptor_); }

void Output::write(std::string_view text) {
  if (buffer_.size() + text.size() > kBufferBytes) flush();
  buffer_ += text;
}

void Output::flush() {
  stop_if_interrupted();
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0) throw_errno("cannot write the generated data");
    rest.remove_prefix(written);
  }
  buffer_.clear();
}

fs::path write_file(const fs::path& path, const Writer& writer, Life life) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
  if (descriptor < 0) throw_errno("cannot create " + path.string());
  Output output(descriptor);
  writer(output);
  output.flush();
  if (life == Life::Long && fsync(descriptor) != 0) throw_errno("cannot write " + path.string());
  return path;
}

fs::path write_file(const fs::path& path, std::string_view text) {
  return write_file(path, [&](Output& output) { output.write(text); });
}

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

void copy_file(const fs::path& path, Output& output) {
  std::ifstream file(path, std::ios::binary);
  std::string block(kBufferBytes, 0);
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    output.write(std::string_view(block).substr(0, file.gcount()));
  }
}

}  // namespace vigil::bench

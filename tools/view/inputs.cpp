#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "vigil/report/files.h"
#include "vigil/report/rotation.h"
#include "vigil/trace/order/merge.h"
#include "vigil/trace/printable.h"
#include "vigil/view/view.h"

namespace vigil::view {
namespace {

/// A copy of a pipe. It has no name on disk, so nothing is left behind.
class Spool {
 public:
  explicit Spool(const std::string& path) : path_(path), name_(path == "-" ? "<stdin>" : path) {}
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  std::unique_ptr<trace::Reader> open(const trace::Schema& schema,
                                      const trace::ReadOptions& options) {
    if (descriptor_ < 0) fill();
    const std::string copy = "/proc/self/fd/" + std::to_string(descriptor_);
    return trace::open_source(name_, trace::file_source(copy, name_), schema, options);
  }

 private:
  void fill() {
    const char* const chosen = std::getenv("TMPDIR");
    const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    const auto fail = [&] {
      throw trace::Error(
          fmt::format("{}: cannot keep a copy in {}, from which to draw it: {}\n"
                      "  help: set TMPDIR to a folder with room, or check a file",
                      trace::printable(name_), trace::printable(folder),
                      std::generic_category().message(errno)));
    };
    const std::unique_ptr<trace::ByteSource> source = trace::file_source(path_, name_);
    std::string temporary = folder + "/vigil-page-XXXXXX";
    descriptor_ = ::mkostemp(temporary.data(), O_CLOEXEC);
    if (descriptor_ < 0) fail();
    ::unlink(temporary.c_str());
    std::vector<char> room(std::size_t{1} << 17);
    while (const std::size_t size = source->read(room)) {
      for (std::size_t done = 0; done < size;) {
        const ssize_t count = ::write(descriptor_, room.data() + done, size - done);
        if (count < 0 && errno != EINTR) fail();
        done += std::max<ssize_t>(count, 0);
      }
    }
  }

  std::string path_;
  std::string name_;
  int descriptor_ = -1;
};

}  // namespace

bool is_read_once(const std::string& path) {
  std::error_code absent;
  return path == "-" || std::filesystem::is_other(path, absent);
}

Input file_input(const std::string& path) {
  const auto spool = is_read_once(path) ? std::make_shared<Spool>(path) : nullptr;
  return {path, [path, spool](const trace::Schema& schema, const trace::ReadOptions& options) {
            if (spool) return spool->open(schema, options);
            report::refuse_empty_folder(path);
            return trace::open_file(path, schema, options);
          }};
}

Input text_input(const std::string& name, std::shared_ptr<const std::string> text) {
  return {name, [name, text = std::move(text)](const trace::Schema& schema,
                                               const trace::ReadOptions& options) {
            return trace::open_text(name, *text, schema, options);
          }};
}

Input merged_input(const std::vector<std::string>& paths) {
  const std::string name = report::merged_name(paths);
  const auto open = [name, paths](const trace::Schema& schema, const trace::ReadOptions& options) {
    std::ranges::for_each(paths, report::refuse_empty_folder);
    trace::Rotations rotations;
    for (report::RotatedLog& log : report::rotated_logs(paths)) {
      rotations.push_back(std::move(log.files));
    }
    return trace::open_merged(name, paths, std::move(rotations), schema, options);
  };
  return {name, open, paths};
}

}  // namespace vigil::view

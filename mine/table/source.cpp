#include "vigil/mine_table/source.h"

#include <filesystem>
#include <utility>

#include "vigil/report/files.h"

namespace vigil::mine {
namespace {

class BorrowedBytes final : public trace::ByteSource {
 public:
  explicit BorrowedBytes(std::string_view bytes) : rest_(bytes) {}

  std::size_t read(std::span<char> room) override {
    const std::size_t count = rest_.copy(room.data(), room.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

std::string drain(const Source& pipe, const Progress& progress) {
  const std::unique_ptr<trace::ByteSource> input = open_bytes(pipe);
  std::string bytes;
  std::string piece(std::size_t{1} << 16, '\0');
  while (const std::size_t count = input->read(piece)) {
    bytes.append(piece, 0, count);
    progress.step("reading", 0);
  }
  return bytes;
}

}  // namespace

std::string name_of(const Source& source) { return source.path == "-" ? "<stdin>" : source.path; }

std::uint64_t size_of(const Source& source) {
  if (source.bytes) return source.bytes->size();
  std::error_code unknown;
  const std::uint64_t size = std::filesystem::file_size(source.path, unknown);
  return unknown ? 0 : size;
}

std::unique_ptr<trace::ByteSource> open_bytes(const Source& source) {
  if (source.bytes) return std::make_unique<BorrowedBytes>(*source.bytes);
  return trace::file_source(source.path, name_of(source));
}

std::unique_ptr<trace::Reader> open_reader(const Source& source, const trace::Schema& schema,
                                           const trace::ReadOptions& options) {
  return trace::open_source(name_of(source), open_bytes(source), schema, options);
}

std::vector<Source> gather(std::vector<Source> sources, const Progress& progress) {
  std::vector<Source> all;
  for (Source& source : sources) {
    if (source.bytes) {
      all.push_back(std::move(source));
      continue;
    }
    for (const std::string& path : report::list_files({source.path}).paths) {
      report::refuse_empty_folder(path);
      Source file{path};
      if (std::error_code absent; path == "-" || !std::filesystem::is_regular_file(path, absent)) {
        file.bytes = drain(file, progress);
      }
      all.push_back(std::move(file));
    }
  }
  return all;
}

}  // namespace vigil::mine

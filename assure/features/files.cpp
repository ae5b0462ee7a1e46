#include "vigil/features/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "vigil/trace/names.h"

namespace vigil::features {
namespace {

namespace fs = std::filesystem;

void list_folder(const fs::path& folder, Listing& listing) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    if (!at->path().filename().string().starts_with('.')) entries.push_back(*at);
  }
  if (error) listing.faults.push_back({folder.string(), error.message()});
  std::ranges::sort(entries);
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_directory(error)) {
      if (!entry.is_symlink(error)) list_folder(entry.path(), listing);
    } else if (trace::fold_name(entry.path().extension().string()) != ".vigil") {
      continue;
    } else if (entry.is_other(error)) {
      // Reading a pipe could wait for ever.
      listing.faults.push_back({entry.path().string(), "it is not a plain file"});
    } else {
      listing.files.push_back(entry.path().string());
    }
  }
}

}  // namespace

std::optional<std::string> read_text(const std::string& path, std::string& fault) {
  constexpr std::size_t kLargest = std::size_t{16} << 20;
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
  std::string text;
  std::array<char, 1 << 14> buffer;
  while (file && text.size() <= kLargest) {
    const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (size == 0) break;
    text.append(buffer.data(), size);
  }
  if (!file || std::ferror(file.get()) != 0) {
    fault = std::generic_category().message(errno);
    return std::nullopt;
  }
  if (text.size() > kLargest) {
    fault = "it is over 16 MB";
    return std::nullopt;
  }
  return text;
}

Listing list_files(const std::vector<std::string>& paths) {
  Listing listing;
  for (const std::string& path : paths) {
    if (std::error_code absent; fs::is_directory(path, absent)) {
      list_folder(path, listing);
    } else {
      listing.files.push_back(path);
    }
  }
  return listing;
}

}  // namespace vigil::features

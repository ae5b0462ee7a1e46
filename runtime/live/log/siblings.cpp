#include "vigil/live/log/siblings.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <ctime>
#include <system_error>
#include <utility>

#include "vigil/report/rotation.h"

namespace vigil::live::log {
namespace {

namespace fs = std::filesystem;

/// These have their place among the siblings, so that the loss of their rows is told.
bool is_foreign_archive(const fs::path& path) {
  constexpr std::array kEndings{".xz", ".bz2", ".lz4", ".lzo", ".lzma", ".zip", ".Z", ".br"};
  return std::ranges::count(kEndings, path.extension().string()) != 0;
}

/// The log's own name is the first. A file comes before its archive, which may be half written.
std::vector<fs::path> names_like(const fs::path& log) {
  const std::string name = log.filename().string();
  const std::string stem = name.substr(0, name.find_first_of("-_."));
  std::vector<fs::path> paths;
  std::error_code fault;
  for (fs::directory_iterator entry(folder_of(log), fault), end; !fault && entry != end;
       entry.increment(fault)) {
    const std::string other = entry->path().filename().string();
    if (other != name && other.starts_with(stem)) paths.push_back(log.parent_path() / other);
  }
  std::ranges::sort(paths);
  paths.insert(paths.begin(), log);
  return paths;
}

/// Spells as a date the seconds since 1970 that logrotate's `dateformat -%s` puts after the name.
std::string dated(std::string name, std::size_t log_size) {
  constexpr std::size_t kDigits = 10;
  const std::size_t start = log_size + 1;
  if (name.size() < start + kDigits || name[start] != '1') return name;
  std::time_t seconds = 0;
  const char* const end = std::from_chars(&name[start], name.data() + name.size(), seconds).ptr;
  std::tm date = {};
  if (end != &name[start] + kDigits || ::gmtime_r(&seconds, &date) == nullptr) return name;
  std::array<char, 32> text;
  return name.replace(start, kDigits, text.data(),
                      std::strftime(text.data(), text.size(), "%Y%m%d-%H%M%S", &date));
}

/// Oldest first.
std::vector<fs::path> older_than(const fs::path& log) {
  const std::vector<fs::path> paths = names_like(log);
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (fs::path path : paths) {
    if (is_foreign_archive(path)) path.replace_extension(".gz");
    names.push_back(dated(path, log.native().size()));
  }
  std::vector<fs::path> older;
  for (const report::RotatedLog& rotated : report::rotated_logs(names)) {
    const auto own = std::ranges::find(rotated.files, 0);
    if (own == rotated.files.end()) continue;
    for (const std::size_t file : std::span(rotated.files.begin(), own)) {
      if (std::ranges::count(rotated.copies, file) == 0) older.push_back(paths[file]);
    }
  }
  return older;
}

std::vector<Siblings::File> list(const std::string& path) {
  std::vector<Siblings::File> files;
  const auto add = [&](const std::string& name, bool is_log) {
    const std::optional<Status> status = status_of(name);
    if (!status || status->kind != Status::Kind::File) return;
    // Some rotate by a hard link, so that for a moment one file has two names.
    std::erase_if(files,
                  [&](const Siblings::File& file) { return file.status.inode == status->inode; });
    files.push_back({name, *status, is_log, std::nullopt, ""});
  };
  for (const fs::path& older : older_than(target_of(path))) add(older, false);
  add(path, true);
  return files;
}

}  // namespace

fs::path target_of(const fs::path& path) {
  constexpr int kMostLinks = 40;
  fs::path target = path;
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code fault;
    const fs::path next = fs::read_symlink(target, fault);
    if (fault) break;
    target = target.parent_path() / next;
  }
  return target;
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

std::optional<LogFile> find_stray(const std::string& path, const Identity& identity) {
  const fs::path log = target_of(path);
  std::error_code fault;
  for (fs::directory_iterator entry(folder_of(log), fault), end; !fault && entry != end;
       entry.increment(fault)) {
    const fs::path other = log.parent_path() / entry->path().filename();
    const std::optional<Status> status = status_of(other);
    if (!status || status->kind != Status::Kind::File || status->inode != identity.inode ||
        status->modified < identity.modified) {
      continue;
    }
    std::optional<LogFile> file = LogFile::open(other);
    if (file && match(identity.fingerprint, file->look_at_head()) == Match::Yes) return file;
  }
  return std::nullopt;
}

Siblings::Siblings(std::string path, std::optional<Inode> in_use)
    : path_(std::move(path)), listed_(list(path_)), files_(listed_) {
  while (size() >= 2 && files_.back().is_log && status(size() - 2).inode != in_use &&
         is_copy_of_log(size() - 2)) {
    files_.erase(files_.end() - 2);
  }
}

/// A log may start in the same way each time, but no copy is older than its original.
bool Siblings::is_copy_of_log(std::size_t index) {
  const Siblings::File& file = files_[index];
  const bool is_packed = file.path.ends_with(".gz") || file.path.ends_with(".zst");
  if (!is_packed && file.status.size > files_.back().status.size) return false;
  const std::string& head = *look_at(index).head;
  if (head.empty() || !look_at(size() - 1).head->starts_with(head)) return false;
  const std::optional<FileTime> made = is_packed ? file.status.modified : birth_of(file.path);
  return !made || made >= birth_of(path_);
}

const Siblings::File& Siblings::look_at(std::size_t index) {
  Siblings::File& file = files_[index];
  if (file.head) return file;
  file.head = "";
  if (is_foreign_archive(file.path) && !file.is_log) {
    file.fault = "only gzip and zstd can be unpacked";
  } else if (std::optional<LogFile> opened = LogFile::open(file.path)) {
    file.head = opened->look_at_head();
    const bool is_finished = !file.is_log || opened->is_damaged();
    if (file.head->empty() && is_finished) file.fault = opened->flaw().value_or("");
  } else {
    file.fault = std::generic_category().message(errno);
  }
  return file;
}

std::size_t Siblings::rotated() const {
  return size() - (!files_.empty() && files_.back().is_log ? 1 : 0);
}

std::optional<std::size_t> Siblings::find(const Inode& inode, std::size_t end) const {
  for (std::size_t index = 0; index < end; ++index) {
    if (status(index).inode == inode) return index;
  }
  return std::nullopt;
}

bool Siblings::is_elder(std::size_t index, const Identity& identity) {
  const Siblings::File& file = look_at(index);
  return !file.is_log && std::ranges::count(identity.elders, digest_of(*file.head)) != 0;
}

std::optional<std::size_t> Siblings::find(const Identity& identity, std::size_t end) {
  const auto matches = [&](std::size_t index) {
    const std::string& head = *look_at(index).head;
    return match(identity.fingerprint, head) == Match::Yes &&
           (head.size() == identity.head_size() || !is_elder(index, identity));
  };
  // An inode is soon used again, and under copytruncate is always the same.
  const bool is_distinct = identity.head_size() == kHeadSize;
  if (const std::optional<std::size_t> index = find(identity.inode, end);
      index && (is_distinct || status(*index).modified == identity.modified) && matches(*index)) {
    return index;
  }
  for (std::size_t index = 0; index < end; ++index) {
    if (status(index).modified >= identity.modified && matches(index)) return index;
  }
  // An archive may keep only the seconds of its file's time.
  const FileTime second = std::chrono::floor<std::chrono::seconds>(identity.modified);
  for (std::size_t index = end; index-- != 0;) {
    if ((is_distinct || status(index).modified == second) && matches(index)) return index;
  }
  return std::nullopt;
}

std::size_t Siblings::first_newer_than(const Identity& identity) {
  std::size_t first = 0;
  while (first < rotated() &&
         (status(first).modified < identity.modified || is_elder(first, identity))) {
    ++first;
  }
  return first;
}

std::optional<LogFile> Siblings::open(std::size_t index) {
  const Siblings::File& seen = look_at(index);
  std::optional<LogFile> file = LogFile::open(seen.path);
  const bool is_same = file && file->raw().status().inode == seen.status.inode &&
                       file->look_at_head().starts_with(*seen.head);
  if (!is_same) file.reset();
  return file;
}

bool Siblings::is_current() const {
  return std::ranges::equal(list(path_), listed_,
                            [](const Siblings::File& a, const Siblings::File& b) {
                              return a.path == b.path && a.status.inode == b.status.inode;
                            });
}

}  // namespace vigil::live::log

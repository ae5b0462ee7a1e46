#include "vigil/jit/cache/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <memory>
#include <vector>

namespace vigil::jit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kNameSize = 64;
constexpr std::string_view kSuffix = ".vigil-code";
/// A file that is read is marked as used, but no more often than this.
constexpr std::time_t kSecondsBetweenMarks = 3600;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int number() const { return number_; }

  /// It is asked of the open file, so that nobody can swap another in after the check.
  [[nodiscard]] std::optional<struct stat> status_if_private() const {
    struct stat status{};
    if (number_ < 0 || fstat(number_, &status) != 0) return std::nullopt;
    if (status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
      return std::nullopt;
    }
    return status;
  }

 private:
  int number_;
};

Descriptor open_folder(const fs::path& folder) {
  return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

void make_folders(const fs::path& folder) {
  struct stat status{};
  if (stat(folder.c_str(), &status) == 0) return;
  const fs::path parent = folder.has_parent_path() ? folder.parent_path() : ".";
  if (parent == folder) return;
  make_folders(parent);
  // Under sudo, a folder of root's in the user's home would shut the user out of it.
  if (stat(parent.c_str(), &status) != 0 || (geteuid() == 0 && status.st_uid != 0)) return;
  mkdir(folder.c_str(), S_IRWXU);
}

/// An entry, or the draft of one. The folder may hold other files, which are left alone.
bool is_ours(std::string_view name) {
  return name.find_first_not_of("0123456789abcdef") == kNameSize &&
         name.substr(kNameSize).starts_with(kSuffix);
}

void make_room(const Descriptor& folder, char share, std::size_t wanted) {
  struct File {
    std::string name;
    std::size_t bytes;
    std::time_t used;
  };
  const int copy = fcntl(folder.number(), F_DUPFD_CLOEXEC, 0);
  const auto close_listing = [](DIR* open) { closedir(open); };
  const std::unique_ptr<DIR, decltype(close_listing)> listing(fdopendir(copy), close_listing);
  if (!listing) {
    close(copy);
    return;
  }
  std::vector<File> files;
  std::size_t total = std::max(wanted, kLeastFileBytes);
  while (const dirent* item = readdir(listing.get())) {
    struct stat status{};
    if (item->d_name[0] != share || !is_ours(item->d_name) ||
        fstatat(folder.number(), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
      continue;
    }
    const std::size_t bytes = std::max(static_cast<std::size_t>(status.st_size), kLeastFileBytes);
    files.push_back({item->d_name, bytes, status.st_mtime});
    total += bytes;
  }
  std::ranges::sort(files, {}, &File::used);
  for (auto file = files.begin(); file != files.end() && total > kShareBytes; ++file) {
    unlinkat(folder.number(), file->name.c_str(), 0);
    total -= file->bytes;
  }
}

/// To write past `ulimit -f` would end the process.
bool may_write(std::size_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

bool write_new(const Descriptor& folder, const std::string& name, std::string_view bytes) {
  const Descriptor file(openat(folder.number(), name.c_str(),
                               O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  // Only a full disk cuts a write to a file short.
  return file.number() >= 0 &&
         write(file.number(), bytes.data(), bytes.size()) == std::ssize(bytes);
}

}  // namespace

std::optional<std::string> read_private(const fs::path& folder, const std::string& name) {
  const Descriptor place = open_folder(folder);
  if (!place.status_if_private()) return std::nullopt;
  // To open a named pipe would otherwise wait for a writer.
  const Descriptor file(openat(place.number(), (name + std::string(kSuffix)).c_str(),
                               O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  const std::optional<struct stat> status = file.status_if_private();
  if (!status || !S_ISREG(status->st_mode)) return std::nullopt;
  const auto size = static_cast<std::size_t>(status->st_size);
  if (size > kShareBytes) return std::nullopt;
  std::string bytes(size, '\0');
  if (read(file.number(), bytes.data(), size) != status->st_size) return std::nullopt;
  if (status->st_mtime < std::time(nullptr) - kSecondsBetweenMarks) {
    futimens(file.number(), nullptr);
  }
  return bytes;
}

void write_private(const fs::path& folder, const std::string& name, std::string_view bytes) {
  if (bytes.size() > kShareBytes || !may_write(bytes.size())) return;
  make_folders(folder);
  const Descriptor place = open_folder(folder);
  if (!place.status_if_private()) return;
  make_room(place, name.front(), bytes.size());

  // Processes in different containers may have one id.
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const std::string entry = name + std::string(kSuffix);
  const std::string draft = entry + "." + std::to_string(getpid()) + "." + std::to_string(now);
  if (!write_new(place, draft, bytes) ||
      renameat(place.number(), draft.c_str(), place.number(), entry.c_str()) != 0) {
    unlinkat(place.number(), draft.c_str(), 0);
  }
}

}  // namespace vigil::jit

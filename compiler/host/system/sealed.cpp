#include "vigil/host/system/sealed.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <tuple>
#include <utility>

#include "vigil/runner/tasks/library.h"
#include "vigil/trace/printable.h"

namespace vigil::host {
namespace {

runner::Error failure_to_load(const std::string& name, const std::string& why) {
  return runner::Error(trace::printable("cannot load " + name + ": " + why));
}

/// Closes the file, unless it has been taken.
struct OpenFile {
  explicit OpenFile(int opened) : descriptor(opened) {
    if (descriptor < 0) throw std::system_error(errno, std::generic_category());
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor >= 0) close(descriptor);
  }
  int descriptor;
};

int create_in_memory(const std::string& name) {
  // MFD_EXEC, which Linux may insist on since 6.3, and refuses before.
  constexpr unsigned kExecutable = 0x10;
  constexpr unsigned kFlags = MFD_CLOEXEC | MFD_ALLOW_SEALING;
  const std::string label = std::filesystem::path(name).filename().string().substr(0, 200);
  const int descriptor = memfd_create(label.c_str(), kFlags | kExecutable);
  return descriptor < 0 && errno == EINVAL ? memfd_create(label.c_str(), kFlags) : descriptor;
}

void copy_and_seal(int from, int to) {
  for (;;) {
    const ssize_t copied = sendfile(to, from, nullptr, std::size_t{1} << 30);
    if (copied == 0) break;
    if (copied < 0 && errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
  if (fcntl(to, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
}

/// The loader knows a library by its path too, and descriptors' numbers come round again. So this
/// spells the file's inode into its path, as steps that lead nowhere.
std::string path_like_no_other(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return path;
  std::string steps;
  for (auto bits = status.st_ino; bits != 0; bits >>= 1) steps += (bits & 1) != 0 ? "/." : "/";
  return std::string(path).insert(path.rfind('/'), steps);
}

}  // namespace

SealedCopy::SealedCopy(const std::string& path, const std::string& name) try {
  // A pipe would block.
  const OpenFile from(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (fstat(from.descriptor, &original_) != 0 || !S_ISREG(original_.st_mode)) {
    throw failure_to_load(name, "it is not a regular file");
  }
  OpenFile to(create_in_memory(name));
  copy_and_seal(from.descriptor, to.descriptor);
  path_ = std::filesystem::canonical("/proc/self/fd") / std::to_string(to.descriptor);
  descriptor_ = std::exchange(to.descriptor, -1);
} catch (const std::system_error& error) {
  throw failure_to_load(name, error.what());
}

SealedCopy::~SealedCopy() { close(descriptor_); }

bool SealedCopy::is_current(const std::string& original) const {
  const auto stamp = [](const struct stat& file) {
    return std::tie(file.st_dev, file.st_ino, file.st_size, file.st_ctim.tv_sec,
                    file.st_ctim.tv_nsec);
  };
  struct stat now = {};
  return stat(original.c_str(), &now) == 0 && stamp(now) == stamp(original_);
}

LoadedLibrary::LoadedLibrary(const SealedCopy& code, std::string name) : name_(std::move(name)) {
  const SealedCopy own(code.path(), name_);
  handle_ = dlopen(path_like_no_other(own.path()).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle_ == nullptr) throw failure_to_load(name_, dlerror());
}

LoadedLibrary::~LoadedLibrary() { dlclose(handle_); }

const VigilEntry& LoadedLibrary::entry(const std::string& symbol) const {
  const auto found = runner::find_entry(handle_, symbol);
  if (const auto* none = std::get_if<runner::NoEntry>(&found))
    throw failure_to_load(name_, none->why);
  return *std::get<const VigilEntry*>(found);
}

const SealedCopy& Vault::copy_of(const std::string& library) {
  auto found = copies_.find(library);
  if (found == copies_.end()) {
    found = copies_.emplace(library, std::make_unique<SealedCopy>(library, library)).first;
  }
  return *found->second;
}

void Vault::refresh(const std::set<std::string>& in_use) {
  std::erase_if(copies_, [&](const auto& copy) {
    return !in_use.contains(copy.first) && !copy.second->is_current(copy.first);
  });
}

void Vault::restore_names(std::string& message) const {
  for (const auto& [library, copy] : copies_) {
    const std::string& path = copy->path();
    const std::string name = trace::printable(library);
    for (std::size_t at = message.find(path); at != std::string::npos;) {
      const bool is_whole =
          std::isdigit(static_cast<unsigned char>(message[at + path.size()])) == 0;
      if (is_whole) message.replace(at, path.size(), name);
      at = message.find(path, at + (is_whole ? name.size() : 1));
    }
  }
}

}  // namespace vigil::host

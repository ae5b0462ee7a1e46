#include "vigil/live/log/lookout.h"

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <string>
#include <utility>

#include "vigil/live/log/siblings.h"

namespace vigil::live::log {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kQuickPoll{50};
constexpr std::chrono::milliseconds kSlowPoll{1000};

constexpr std::uint32_t kArrival = IN_CREATE | IN_MOVED_TO;
// Without a departure between them, the kernel would make one event of two arrivals.
constexpr std::uint32_t kDeparture = IN_DELETE | IN_MOVED_FROM;
constexpr std::uint32_t kOfFolder =
    kArrival | kDeparture | IN_MOVE_SELF | IN_DELETE_SELF | IN_ONLYDIR;
constexpr std::uint32_t kOfFile = IN_MODIFY | IN_ATTRIB | IN_MOVE_SELF;

/// inotify hears only of what this machine's kernel does.
bool is_shared(const fs::path& folder) {
  constexpr std::uint32_t kLustre = 0x0bd00bd0;
  constexpr std::uint32_t kGpfs = 0x47504653;
  constexpr std::uint32_t kVirtualBox = 0x786f4256;
  constexpr auto kShared = std::to_array<std::uint32_t>(
      {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC, SMB2_SUPER_MAGIC, CIFS_SUPER_MAGIC, FUSE_SUPER_MAGIC,
       V9FS_MAGIC, CEPH_SUPER_MAGIC, AFS_SUPER_MAGIC, AFS_FS_MAGIC, OCFS2_SUPER_MAGIC, kLustre,
       kGpfs, kVirtualBox});
  struct statfs system = {};
  return ::statfs(folder.c_str(), &system) == 0 &&
         std::ranges::count(kShared, static_cast<std::uint32_t>(system.f_type)) != 0;
}

/// The file's folder or, until that is made, the nearest one above it.
fs::path nearest_folder(const fs::path& file) {
  fs::path folder = folder_of(file);
  for (std::error_code fault; !fs::exists(folder, fault) && folder != folder_of(folder);) {
    folder = folder_of(folder);
  }
  return folder;
}

}  // namespace

Lookout::Lookout(fs::path path)
    : path_(std::move(path)), events_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  arm();
}

void Lookout::watch(int descriptor) {
  file_ = descriptor;
  is_stale_ = true;
}

void Lookout::wait(Waiter& waiter) {
  // What happened before a watch was set has sent no event.
  if (std::exchange(is_stale_, false) && arm()) return;
  const std::array descriptors{events_.get()};
  waiter.wait({std::span(descriptors).first(events_ ? 1 : 0), is_deaf_ ? kQuickPoll : kSlowPoll});
  drain();
}

int Lookout::take_arrivals() {
  drain();
  return std::exchange(arrivals_, 0);
}

/// Gives whether some watch is new.
bool Lookout::arm() {
  is_deaf_ = !events_;
  if (!events_) return false;
  std::vector<int> watches;
  const auto add = [&](const fs::path& path, std::uint32_t mask) {
    const int watch = ::inotify_add_watch(events_.get(), path.c_str(), mask);
    if (watch >= 0) watches.push_back(watch);
    if (watch < 0 && errno != ENOENT) is_deaf_ = true;
    return watch;
  };
  const fs::path folder = nearest_folder(target_of(path_));
  own_folder_ = add(nearest_folder(path_), kOfFolder);
  add(folder, kOfFolder);
  add(path_, kOfFile);
  if (file_ >= 0) add("/proc/self/fd/" + std::to_string(file_), kOfFile);
  is_deaf_ = is_deaf_ || is_shared(folder);

  for (const int old : watches_) {
    if (std::ranges::count(watches, old) == 0) ::inotify_rm_watch(events_.get(), old);
  }
  const auto is_new = [&](int watch) { return std::ranges::count(watches_, watch) == 0; };
  const bool has_new = std::ranges::any_of(watches, is_new);
  watches_ = std::move(watches);
  return has_new;
}

void Lookout::drain() {
  if (!events_) return;
  bool has_heard = false;
  std::array<char, 4096> bytes;
  for (ssize_t size = 0; (size = ::read(events_.get(), bytes.data(), bytes.size())) > 0;) {
    has_heard = true;
    inotify_event event;
    for (ssize_t at = 0; at < size; at += static_cast<ssize_t>(sizeof event + event.len)) {
      std::memcpy(&event, bytes.data() + at, sizeof event);
      is_stale_ = is_stale_ || event.mask != IN_MODIFY;
      const char* const name = bytes.data() + at + sizeof event;
      if ((event.mask & kArrival) != 0 && event.wd == own_folder_ && path_.filename() == name) {
        ++arrivals_;
      }
    }
    // A busy writer must not keep it here.
    if (std::cmp_less(size, bytes.size() / 2)) break;
  }
  // A link on the way to the folder may have moved, unheard.
  is_stale_ = is_stale_ || !has_heard;
}

}  // namespace vigil::live::log

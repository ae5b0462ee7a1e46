#include "vigil/live/roster/spec_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "vigil/live/refusal.h"
#include "vigil/live/source.h"
#include "vigil/trace/printable.h"

namespace vigil::live {
namespace {

constexpr std::chrono::milliseconds kStillAfterSave{20};
/// Where nothing tells that the writer has done.
constexpr std::chrono::milliseconds kStillUnheard{500};
constexpr std::chrono::milliseconds kStillWhileMissing{2000};
/// Some writers never close the file.
constexpr std::chrono::milliseconds kStillWhileOpen{10'000};
constexpr std::chrono::milliseconds kBetweenLooks{1000};
constexpr std::size_t kLargestSpec = std::size_t{16} << 20;

}  // namespace

SpecFile::SpecFile(std::filesystem::path path, const Bell& stop)
    : path_(std::move(path)), stop_(stop) {
#ifdef __linux__
  events_ = log::Descriptor(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
#endif
  arm();
  look();
}

std::string SpecFile::await_save() {
  for (;;) {
    const Instant now = Instant::clock::now();
    const Instant due = stirred_ + (!stamp_    ? kStillWhileMissing
                                    : is_open_ ? kStillWhileOpen
                                               : kStillAfterSave);
    const bool is_due = is_unread_ && now >= due;
    const Instant stirred = stirred_;
    listen(is_unread_ ? std::min(due, now + kBetweenLooks) : now + kBetweenLooks);
    if (is_due && stirred == stirred_) return read();
  }
}

bool SpecFile::stays_for(std::chrono::milliseconds age) {
  do {
    listen(stirred_ + age);
  } while (!is_unread_ && Instant::clock::now() < stirred_ + age);
  return !is_unread_;
}

std::string SpecFile::read() {
  is_unread_ = is_open_ = false;
  const log::Descriptor file(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string text;
  std::array<char, 1 << 14> buffer;
  for (ssize_t count = 1; count != 0;) {
    count = file ? ::read(file.get(), buffer.data(), buffer.size()) : -1;
    if (count < 0) {
      const std::string cause = std::generic_category().message(errno);
      throw Refusal("error: cannot read " + trace::printable(path_.string()) + ": " + cause);
    }
    text.append(buffer.data(), static_cast<std::size_t>(count));
    if (text.size() > kLargestSpec) {
      throw Refusal("error: " + trace::printable(path_.string()) + " is over 16 MB");
    }
  }
  return text;
}

/// It may return early.
void SpecFile::listen(Instant until) {
  std::array<pollfd, 2> polled{{{stop_.descriptor(), POLLIN, 0}, {events_.get(), POLLIN, 0}}};
  const auto length = std::chrono::ceil<std::chrono::milliseconds>(until - Instant::clock::now());
  ::poll(polled.data(), polled.size(), static_cast<int>(std::max<std::int64_t>(length.count(), 0)));
  if (polled[0].revents != 0) throw Stopped();
  const Instant stirred = stirred_;
  const Stamp stamp = stamp_;
  drain();
  look();
  // A write is announced only after it has changed the file.
  drain();
  if (stamp_ != stamp) arm();
  if (stamp_ != stamp && stirred_ == stirred) {
    stirred_ = Instant::clock::now() + kStillUnheard - kStillAfterSave;
  }
}

void SpecFile::look() {
  struct stat status{};
  Stamp stamp;
  if (::stat(path_.c_str(), &status) == 0) {
    std::error_code gone;
    stamp.emplace(status.st_dev, status.st_ino, status.st_size,
                  std::filesystem::last_write_time(path_, gone).time_since_epoch().count());
  }
  if (std::exchange(stamp_, stamp) != stamp) is_unread_ = true;
}

#ifdef __linux__

/// Writes are heard from the file alone, so that a busy log beside it wakes nothing.
void SpecFile::arm() {
  if (!events_) return;
  std::error_code absent;
  names_ = {std::filesystem::absolute(path_, absent)};
  if (auto target = std::filesystem::canonical(path_, absent); !absent) names_.push_back(target);
  std::vector<int> watches{
      ::inotify_add_watch(events_.get(), path_.c_str(), IN_MODIFY | IN_CLOSE_WRITE)};
  for (const std::filesystem::path& name : names_) {
    watches.push_back(::inotify_add_watch(events_.get(), name.parent_path().c_str(),
                                          IN_CREATE | IN_MOVED_TO | IN_CLOSE_WRITE));
  }
  for (const int old : std::exchange(watches_, watches)) {
    if (old >= 0 && std::ranges::count(watches, old) == 0) ::inotify_rm_watch(events_.get(), old);
  }
}

void SpecFile::drain() {
  std::array<char, 4096> buffer;
  for (ssize_t size = 0;
       events_ && (size = ::read(events_.get(), buffer.data(), buffer.size())) > 0;) {
    inotify_event event{};
    for (const char* at = buffer.data(); at < buffer.data() + size;
         at += sizeof event + event.len) {
      std::memcpy(&event, at, sizeof event);
      bool is_own = event.wd == watches_.front() && (event.mask & IN_IGNORED) == 0;
      for (std::size_t i = 0; i < names_.size() && event.len != 0; ++i) {
        is_own |= event.wd == watches_[i + 1] && names_[i].filename() == at + sizeof event;
      }
      if (!is_own) continue;
      std::error_code gone;
      // Nothing closes a new link.
      const bool is_new_file = (event.mask & IN_CREATE) != 0 &&
                               !(names_.front().filename() == at + sizeof event &&
                                 std::filesystem::is_symlink(path_, gone)) &&
                               std::filesystem::hard_link_count(path_, gone) == 1;
      is_open_ = (event.mask & IN_MODIFY) != 0 || is_new_file;
      is_unread_ = true;
      stirred_ = Instant::clock::now();
    }
  }
}

#else

void SpecFile::arm() {}
void SpecFile::drain() {}

#endif

}  // namespace vigil::live

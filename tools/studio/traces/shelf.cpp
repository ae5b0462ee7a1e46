#include "vigil/studio/traces/shelf.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "vigil/studio/files.h"
#include "vigil/studio/studio.h"
#include "vigil/trace/input/codec.h"
#include "vigil/trace/input/feed.h"
#include "vigil/trace/input/unpack.h"
#include "vigil/trace/printable.h"

namespace vigil::studio {
namespace {

/// That of a page which was closed halfway.
constexpr std::chrono::minutes kStaleDraft{1};

void append_to(const Trace& trace, std::string_view bytes) {
  const File file(open(trace.path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
  if (!file || !file.write(bytes)) throw system_failure("cannot keep a copy of " + trace.name);
}

void copy_pipe(const std::string& path, const Trace& copy, int stop) {
  const File pipe(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  std::string piece(std::size_t{1} << 16, '\0');
  while (pipe) {
    std::array<pollfd, 2> waits{{{stop, POLLIN, 0}, {pipe.descriptor(), POLLIN, 0}}};
    if (poll(waits.data(), waits.size(), -1) < 0) continue;
    if (waits[0].revents != 0) return;
    const ssize_t count = read(pipe.descriptor(), piece.data(), piece.size());
    if (count == 0) return;
    if (count > 0) append_to(copy, {piece.data(), static_cast<std::size_t>(count)});
    if (count < 0 && errno != EAGAIN && errno != EINTR) break;
  }
  throw system_failure("cannot read " + copy.name);
}

/// 0 unless it is an archive. Counting ends past `most`, or at damage, which a survey will report.
std::uint64_t unpacked_size(const std::string& path, std::uint64_t most,
                            const std::function<void()>& meanwhile) {
  constexpr int kMostLayers = 4;  // More than a reader unpacks.
  std::uint64_t size = 0;
  try {
    std::unique_ptr<trace::Feed> feed = trace::as_feed(trace::file_source(path, path));
    int layers = 0;
    for (; layers < kMostLayers; ++layers) {
      auto codec =
          trace::codec_for(peek(feed, {trace::kMagicSize, [](std::string_view) { return false; }}));
      if (!codec) break;
      feed = trace::unpacked(std::move(feed), std::move(codec));
    }
    std::string piece(std::size_t{1} << 20, '\0');
    for (std::size_t count = layers; count != 0 && size <= most; size += count) {
      meanwhile();
      count = feed->read(piece);
    }
  } catch (const trace::Damage&) {
    return size;
  }
  return size;
}

}  // namespace

void Shelf::add_given(const std::string& path, int stop) {
  const std::scoped_lock lock(mutex_);
  const std::string name = path == "-" ? "<stdin>" : trace::printable(path);
  if (path != "-" && access(path.c_str(), R_OK) != 0) throw system_failure("cannot read " + name);
  if (std::error_code absent; path != "-" && std::filesystem::is_regular_file(path, absent)) {
    entries_.push_back(
        {{std::to_string(++added_), name, Trace::Origin::Given, path, false}, false});
    return;
  }
  Entry& entry = add_draft(name, Trace::Origin::Given);
  copy_pipe(path, entry.trace, stop);
  entry.is_draft = false;
}

std::string Shelf::begin(const std::string& name, Trace::Origin origin, std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = entries_.size(); i-- > 0;) {
    const Entry& entry = entries_[i];
    if (entry.is_draft && entry.trace.origin == Trace::Origin::Upload &&
        Clock::now() - entry.touched > kStaleDraft) {
      erase(entry.trace.id);
    }
  }
  // Reports tell traces apart by their names.
  std::string label = trace::printable(name);
  const auto has_label = [&](const Entry& entry) { return entry.trace.name == label; };
  for (int n = 2; std::ranges::any_of(entries_, has_label); ++n) {
    label = fmt::format("{} ({})", trace::printable(name), n);
  }
  Entry& entry = add_draft(label, origin);
  make_room(entry, bytes, "is");
  entry.bytes = 0;
  return entry.trace.id;
}

void Shelf::append(const std::string& id, std::uint64_t at, std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = draft(id);
  if (at != entry.bytes) throw Failure(Failure::Code::Request, "this piece is out of order");
  make_room(entry, entry.bytes + bytes.size(), "is");
  try {
    append_to(entry.trace, bytes);
  } catch (const Failure&) {
    erase(id);
    throw;
  }
}

Trace Shelf::finish(const std::string& id, std::vector<inspect::Message> messages,
                    const std::function<void()>& meanwhile) {
  std::unique_lock lock(mutex_);
  const std::string path = draft(id).trace.path;
  const std::uint64_t packed = draft(id).bytes;
  draft(id).touched = Clock::time_point::max();
  lock.unlock();
  std::uint64_t unpacked = 0;
  try {
    unpacked = unpacked_size(path, most_, meanwhile);
  } catch (...) {
    remove(id);
    throw;
  }
  lock.lock();
  Entry& entry = draft(id);
  if (entry.bytes != packed) throw Failure(Failure::Code::Request, "a piece came after the end");
  make_room(entry, std::max(packed, unpacked), "unpacks to");
  entry.is_draft = false;
  entry.trace.messages = std::move(messages);
  return entry.trace;
}

void Shelf::remove(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  erase(id);
}

void Shelf::remove_files() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  entries_.clear();
  std::error_code gone;
  if (!folder_.empty()) std::filesystem::remove_all(std::exchange(folder_, ""), gone);
}

Trace Shelf::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  for (const Entry& entry : entries_) {
    if (!entry.is_draft && entry.trace.id == id) return entry.trace;
  }
  throw Failure(Failure::Code::Missing, "there is no trace " + trace::excerpt(id));
}

std::vector<Trace> Shelf::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Trace> traces;
  for (const Entry& entry : entries_) {
    if (!entry.is_draft) traces.push_back(entry.trace);
  }
  return traces;
}

Shelf::Entry& Shelf::add_draft(const std::string& name, Trace::Origin origin) {
  if (is_closed_) throw Failure(Failure::Code::Busy, "the studio is ending");
  if (folder_.empty()) {
    const char* const set = std::getenv("TMPDIR");
    const std::string parent = set != nullptr && *set != '\0' ? set : "/tmp";
    std::string folder = parent + "/vigil-studio-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) {
      throw system_failure("cannot make a folder in " + trace::printable(parent));
    }
    folder_ = folder;
  }
  const std::string id = std::to_string(++added_);
  Trace trace{id, name, origin, fmt::format("{}/{}.trace", folder_, id)};
  append_to(trace, "");
  return entries_.emplace_back(Entry{std::move(trace)});
}

Shelf::Entry& Shelf::draft(const std::string& id) {
  for (Entry& entry : entries_) {
    if (entry.is_draft && entry.trace.id == id) return entry;
  }
  throw Failure(Failure::Code::Missing, "there is no upload " + trace::excerpt(id));
}

void Shelf::make_room(Entry& entry, std::uint64_t bytes, std::string_view measure) {
  entry.bytes = bytes;
  entry.touched = Clock::now();
  std::uint64_t total = 0;
  for (const Entry& each : entries_) total += each.bytes;
  if (bytes <= most_ && total <= kUploadsInAll * most_) return;
  const std::string message =
      bytes > most_
          ? fmt::format("{} {} more than {}; name it on the command line, or raise --max-upload",
                        entry.trace.name, measure, size_words(most_))
          : fmt::format("with {}, the uploads take more than {}; remove one, or raise --max-upload",
                        entry.trace.name, size_words(kUploadsInAll * most_));
  erase(entry.trace.id);
  throw Failure(Failure::Code::Large, message);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it may be the entry's own.
void Shelf::erase(std::string id) {
  const auto entry = std::ranges::find(entries_, id, [](const Entry& e) { return e.trace.id; });
  if (entry == entries_.end()) return;
  if (entry->trace.is_temporary) unlink(entry->trace.path.c_str());
  entries_.erase(entry);
}

}  // namespace vigil::studio

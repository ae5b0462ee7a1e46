// Note: Rotation. A generation is read through its descriptor, whatever its name has become. It
// ends once a newer one has bytes, for until then its writer may not have moved on. The next is
// the one after it among the siblings, where it is found by its inode or else by its head. A file
// that is truncated goes on in the sibling that has its head, if there is one.
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "vigil/live/log/log.h"
#include "vigil/live/log/lookout.h"
#include "vigil/live/log/step.h"
#include "vigil/trace/messenger.h"

namespace vigil::live::log {
namespace {

constexpr std::int64_t kNoLine = trace::Messenger::kNoLine;

class Rotating final : public Log {
 public:
  Rotating(const std::string& path, const Terms& terms)
      : path_(path), messenger_(path, terms.reading.notify), waiter_(*terms.waiter) {
    if (terms.follows) lookout_.emplace(path);
    if (!terms.resumption) {
      begin();
    } else if (!terms.follows && Siblings(path).size() == 0) {
      require_access();
      refuse_absence();
    }
  }

  bool find(const Identity& identity) override {
    identity_ = identity;
    if (identity.fingerprint.empty()) return false;
    std::string copy;
    Step step = look([&](Siblings& siblings) {
      const Siblings::File* const newest = siblings.copy();
      copy = newest != nullptr && newest->status.modified > identity.modified ? newest->path : "";
      const std::optional<std::size_t> index = siblings.find(identity, siblings.size());
      return index ? step_to(siblings, *index) : Step{};
    });
    if (step.is_at_path && !copy.empty() &&
        step.file->raw().status().modified != identity.modified) {
      messenger_.note("the file starts as " + copy +
                      " does, so that is taken for a copy, and is not read");
    }
    if (std::optional<LogFile> stray = step.file ? std::nullopt : find_stray(path_, identity)) {
      step.file = std::move(stray);
      messenger_.warn(kNoLine, "the check goes on in " + step.file->raw().name() +
                                   ", which is not named as a rotated file is; the rows of any "
                                   "later one like it are lost");
    }
    if (!step.file) {
      require_access();
      messenger_.warn(kNoLine,
                      "the file that was being read at the checkpoint is gone, so rows may be "
                      "lost; the check goes on with what is newer");
      retire();
      return false;
    }
    const std::optional<Status> log = status_of(path_);
    identity_.is_copy =
        !step.is_at_path && (identity.is_copy || (log && log->inode == identity.inode));
    enter(std::move(step));
    return true;
  }

  void advance() override {
    while (!next_.file && !seek_next()) wait();
    if (file_) retire();
    for (const std::string& unread : next_.unread) messenger_.warn(kNoLine, unread);
    const int arrivals = next_.is_at_path && lookout_ ? lookout_->take_arrivals() : 0;
    if (next_.has_lost_place && (!next_.is_at_path || arrivals > 1)) {
      messenger_.warn(kNoLine,
                      "the log was replaced more than once before it could be read, and not all "
                      "of its files can be traced, so rows may be lost");
    }
    identity_.is_copy = identity_.is_copy && !next_.is_at_path;
    enter(std::exchange(next_, {}));
  }

  std::size_t read(std::span<char> room) override {
    while (!ending_) {
      if (const std::size_t count = read_file(room); count != 0) return count;
      if (is_truncated_) {
        if (!take_up_copy(identity(), file_->position())) give_up();
      } else if (next_.file) {
        end();
      } else if (!seek_next()) {
        break;
      } else if (next_.has_lost_place && next_.is_at_path) {
        take_up_replacement();
      }
      // Once a newer file has bytes, this one is read again, for what came to it meanwhile.
    }
    return 0;
  }

  [[nodiscard]] std::optional<Ending> ending() const override { return ending_; }

  void wait() override {
    watch_former();
    if (!lookout_) throw Dry{};
    lookout_->wait(waiter_);
  }

  [[nodiscard]] bool is_pipe() const override { return false; }
  [[nodiscard]] bool is_at_path() const override { return file_ && holds(status_of(path_)); }
  [[nodiscard]] std::string name() const override { return file_ ? file_->raw().name() : path_; }

  [[nodiscard]] Identity identity() const override {
    Identity identity = identity_;
    if (!file_) return identity;
    identity.fingerprint = file_->fingerprint();
    identity.inode = file_->raw().status().inode;
    identity.modified = file_->raw().status().modified;
    return identity;
  }

  [[nodiscard]] std::uint64_t backlog() const override {
    if (!file_) return 0;
    const RawFile& raw = file_->raw();
    return bytes_beyond_ + std::max(raw.status().size, raw.offset()) - raw.offset();
  }

 private:
  [[nodiscard]] bool holds(const std::optional<Status>& status) const {
    return status && status->inode == file_->raw().status().inode;
  }

  template <class Search>
  Step look(Search search) {
    for (;; waiter_.pause(std::chrono::milliseconds(1))) {
      Siblings siblings(path_, identity().inode);
      Step step = search(siblings);
      if (!step.has_failed && siblings.is_current()) return step;
    }
  }

  void require_access() const {
    if (LogFile::open(path_) || errno == ENOENT) return;
    messenger_.fail(kNoLine, "cannot open the trace: " + std::generic_category().message(errno));
  }

  [[noreturn]] void refuse_absence() const {
    messenger_.fail(kNoLine, "cannot open the trace: No such file or directory");
  }

  /// The files that are rotated already are no part of the trace.
  void begin() {
    require_access();
    if (!status_of(path_)) {
      if (!lookout_) refuse_absence();
      messenger_.note("there is no such file yet; waiting for it");
    }
    next_ = look([&](Siblings& siblings) {
      identity_ = {};
      const std::size_t end = siblings.rotated();
      for (std::size_t index = end - std::min(end, kMostElders); index < end; ++index) {
        const std::string& head = *siblings.look_at(index).head;
        if (!head.empty()) identity_.elders.push_back(digest_of(head));
        identity_.modified = siblings.status(index).modified;
      }
      return first_with_bytes(siblings, end);
    });
  }

  void enter(Step step) {
    file_ = std::move(step.file);
    was_at_path_ = step.is_at_path;
    bytes_beyond_ = step.bytes_beyond;
    ending_.reset();
    is_truncated_ = has_told_of_access_ = false;
    folder_seen_.reset();
    if (lookout_) lookout_->watch(file_->raw().descriptor());
  }

  /// Makes an elder of the generation.
  void retire() {
    identity_ = identity();
    std::vector<Digest>& elders = identity_.elders;
    if (!identity_.fingerprint.empty()) elders.push_back(identity_.fingerprint.back());
    if (elders.size() > kMostElders) elders.erase(elders.begin());
    identity_.fingerprint.clear();
    watch_former();
    former_ = ending_ == Ending::LeftBehind ? std::move(file_) : std::nullopt;
    file_.reset();
    if (lookout_) lookout_->watch(-1);
  }

  std::size_t read_file(std::span<char> room) {
    // What has been read may be just a header, which a truncated file soon has again.
    const std::uint64_t position = file_->position();
    const bool is_young = position == file_->head().size() && position < kHeadSize;
    const Identity before = is_young ? identity() : Identity{};
    const std::size_t count = file_->read(room);
    is_truncated_ = count == 0 && file_->raw().is_truncated();
    const bool has_changed = count != 0 || file_->raw().status().modified != before.modified;
    if (is_young && has_changed && was_at_path_ && take_up_copy(before, position)) {
      return file_->read(room);
    }
    if (count == 0 && file_->is_damaged() && is_at_path()) messenger_.fail(kNoLine, *file_->flaw());
    return count;
  }

  bool take_up_copy(const Identity& identity, std::uint64_t position) {
    Step step = look([&](Siblings& siblings) {
      const std::optional<std::size_t> index = siblings.find(identity, siblings.rotated());
      if (!index || siblings.status(*index).inode == identity.inode) return Step{};
      return step_to(siblings, *index);
    });
    if (!step.file) return false;
    std::vector<char> room(std::size_t{256} << 10);
    for (LogFile& copy = *step.file; copy.position() < position; waiter_.pause({})) {
      const std::size_t size = std::min<std::uint64_t>(room.size(), position - copy.position());
      if (copy.leap_to(position) || copy.read({room.data(), size}) == 0) break;
    }
    identity_.is_copy = is_truncated_ || !file_->raw().status().is_deleted;
    next_ = {};
    enter(std::move(step));
    return true;
  }

  /// As rsync or an editor leaves it: a new file with the rows of the old, and perhaps more.
  void take_up_replacement() {
    const std::string& head = file_->head();
    if (!next_.file->head().starts_with(head)) return;
    // One line of CSV is a header, which any later file may have.
    if (std::ranges::count(head, '\n') < 2 && !head.starts_with('{')) return;
    if (!status_of(file_->raw().descriptor()).is_deleted || !file_->move_to(*next_.file)) {
      messenger_.warn(kNoLine,
                      "the file was replaced by one that starts the same, and is read from its "
                      "start, so rows may be checked twice");
      return;
    }
    if (!std::exchange(has_told_of_replacement_, true)) {
      messenger_.note(
          "the file was replaced by one that starts with the rows read so far, so the check goes "
          "on after them");
    }
    next_ = {};
    if (!lookout_) return;
    lookout_->take_arrivals();
    lookout_->watch(file_->raw().descriptor());
  }

  void give_up() {
    messenger_.warn(kNoLine,
                    "the file was truncated, and no copy of it is beside it, so its last rows may "
                    "be lost; it is read again from its start");
    ending_ = Ending::Lost;
    next_ = {};
    identity_.is_copy = false;
    folder_seen_.reset();
  }

  void end() {
    ending_ = identity_.is_copy ? Ending::Copied : Ending::LeftBehind;
    const std::optional<std::string> flaw = file_->flaw();
    if (!flaw) return;
    messenger_.warn(kNoLine, fmt::format("rows may be lost, since in {} {}", name(), *flaw));
    ending_ = Ending::Lost;
  }

  /// An idle log must cost little, so its folder is listed only if that may show something new.
  bool may_have_next() {
    const std::optional<Status> log = status_of(path_);
    if (log && log->kind != Status::Kind::File) {
      messenger_.fail(kNoLine, "a folder or a pipe has taken the place of the file");
    }
    if (file_ && !is_truncated_ && holds(log)) return false;
    const FileTime folder = status_of(folder_of(target_of(path_))).value_or(Status{}).modified;
    return std::exchange(folder_seen_, folder) != folder || (log && log->size != 0);
  }

  bool seek_next() {
    if (!may_have_next()) return false;
    const bool has_place = file_ && !is_truncated_;
    Identity own = identity();
    if (!own.fingerprint.empty()) own.elders.push_back(own.fingerprint.back());
    next_ = look([&](Siblings& siblings) {
      std::optional<std::size_t> place;
      if (has_place) place = siblings.find(own.inode, siblings.size());
      if (has_place && !place) place = siblings.find(own, siblings.rotated());
      Step step = first_with_bytes(siblings, place ? *place + 1 : siblings.first_newer_than(own));
      step.has_lost_place = has_place && !place;
      return step;
    });
    if (!next_.fault.empty() && !std::exchange(has_told_of_access_, true)) {
      messenger_.warn(kNoLine, "the file cannot be read yet: " + next_.fault);
    }
    return next_.file.has_value();
  }

  /// One of several writers may be slow to move on.
  void watch_former() {
    if (!former_) return;
    const Status status = status_of(former_->raw().descriptor());
    const bool has_grown = status.size > former_->raw().offset();
    if (has_grown) {
      messenger_.warn(kNoLine,
                      "rows were added to the rotated file after the new one had some, and they "
                      "are not checked");
    }
    // An open file keeps its space on the disk.
    if (has_grown || status.is_deleted) former_.reset();
  }

  std::string path_;
  trace::Messenger messenger_;
  Waiter& waiter_;
  std::optional<Lookout> lookout_;  ///< If it follows.

  std::optional<LogFile> file_;
  Identity identity_;  ///< But for what the file knows.
  std::uint64_t bytes_beyond_ = 0;
  bool was_at_path_ = false;
  bool is_truncated_ = false;
  std::optional<Ending> ending_;

  Step next_;
  std::optional<FileTime> folder_seen_;
  bool has_told_of_access_ = false;
  bool has_told_of_replacement_ = false;
  std::optional<LogFile> former_;
};

}  // namespace

std::unique_ptr<Log> open_rotating(const std::string& path, const Terms& terms) {
  return std::make_unique<Rotating>(path, terms);
}

}  // namespace vigil::live::log

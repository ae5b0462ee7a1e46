#include "vigil/live/log/log_file.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <utility>

#include "vigil/trace/input/feed.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"

namespace vigil::live::log {
namespace {

constexpr std::size_t kPiece = std::size_t{64} << 10;
/// Text in UTF-16 or UTF-32 may start with so many.
constexpr std::uint64_t kMostZerosOfText = 3;

}  // namespace

std::optional<LogFile> LogFile::open(const std::string& path) {
  Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!descriptor) return std::nullopt;
  return LogFile(RawFile(std::move(descriptor), path, false));
}

std::size_t LogFile::read(std::span<char> room) {
  if (position_ == head_.size()) look_at_head();
  std::size_t count = 0;
  if (position_ < head_.size()) {
    count = head_.copy(room.data(), room.size(), position_);
  } else if (head_.size() == kHeadSize) {
    count = read_unpacked(room);
  }
  position_ += count;
  return count;
}

bool LogFile::leap_to(std::uint64_t position) {
  if (codec_ || head_.size() < kHeadSize || position_ < kHeadSize) return false;
  raw_.skip(position - position_);
  position_ = position;
  return true;
}

const std::string& LogFile::look_at_head() {
  const std::size_t known = head_.size();
  std::array<char, kHeadSize> room;
  while (head_.size() < kHeadSize) {
    const std::size_t size = kHeadSize - (head_.empty() ? kMostZerosOfText : head_.size());
    std::string_view bytes(room.data(), read_unpacked({room.data(), size}));
    if (bytes.empty()) break;
    if (head_.empty()) {
      const std::size_t zeros = std::min(bytes.find_first_not_of('\0'), bytes.size());
      zeros_ += zeros;
      bytes.remove_prefix(zeros);
      if (!bytes.empty() && zeros_ <= kMostZerosOfText) head_.assign(zeros_, '\0');
    }
    head_ += bytes;
  }
  if (head_.size() == known) return head_;
  // A reader would unpack it on another thread, from which no source may wait.
  if (trace::codec_for(std::string_view(head_).substr(0, trace::kMagicSize))) {
    throw trace::Error(trace::printable(raw_.name()) +
                       ": an archive within an archive cannot be followed; unpack it first");
  }
  fingerprint_ = fingerprint_of(head_);
  return head_;
}

std::optional<std::string> LogFile::flaw() const {
  if (damage_ || !codec_ || codec_->is_whole()) return damage_;
  return "the " + std::string(codec_->name()) + " archive is cut short";
}

bool LogFile::find_packing() {
  raw_.skip_hole();
  if (raw_.offset() != packed_.size()) zeros_ = kMostZerosOfText + 1;
  while (packed_.size() < trace::kMagicSize) {
    std::array<char, trace::kMagicSize> room;
    const std::size_t count = raw_.read(std::span(room).subspan(packed_.size()));
    if (count == 0) break;
    packed_.append(room.data() + packed_.size(), count);
  }
  // Fewer bytes are enough if they cannot become those of gzip or zstd.
  const bool is_text =
      !packed_.empty() && packed_[0] != '\x1f' && packed_[0] != '(' && (packed_[0] & 0xf0) != 'P';
  knows_packing_ =
      packed_.size() == trace::kMagicSize || raw_.has_ended() || is_text || packed_.ends_with('\n');
  if (knows_packing_) codec_ = trace::codec_for(packed_);
  return knows_packing_;
}

std::size_t LogFile::read_unpacked(std::span<char> room) {
  if (!knows_packing_ && !find_packing()) return 0;
  if (codec_) return unpack(room);
  if (taken_ == packed_.size()) return raw_.read(room);
  const std::size_t count = packed_.copy(room.data(), room.size(), taken_);
  taken_ += count;
  return count;
}

std::size_t LogFile::unpack(std::span<char> room) {
  std::span<char> rest = room;
  while (!damage_) {
    std::string_view packed = std::string_view(packed_).substr(taken_);
    try {
      codec_->unpack(packed, rest);
    } catch (const trace::Damage& damage) {
      damage_ = damage.what();
    }
    taken_ = packed_.size() - packed.size();
    if (rest.size() != room.size()) break;
    if (!packed.empty()) continue;
    packed_.resize(kPiece);
    packed_.resize(raw_.read(packed_));
    taken_ = 0;
    if (packed_.empty()) break;
  }
  return room.size() - rest.size();
}

}  // namespace vigil::live::log

#include "vigil/trace/express/chunk.h"

#include <algorithm>

#include "vigil/trace/input/size_limits.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

constexpr std::size_t kPage = 4096;
constexpr int kMostGuesses = 64;

/// Short rows of many fields make far more columns than text.
std::size_t most_legs(Leg::Shape shape) {
  constexpr std::size_t kMostBytes = std::size_t{4} << 20;
  constexpr std::size_t kValue = sizeof(Tag) + sizeof(std::uint64_t) + sizeof(std::uint32_t);
  const std::size_t leg = (shape.rows + LaneRows::kSlack) * (shape.fields * kValue + sizeof(Ticks));
  return std::max<std::size_t>(kMostBytes / leg, 1);
}

/// The kernel copies fastest to the same place in a page.
char* page_from(char* at) { return at + -reinterpret_cast<std::uintptr_t>(at) % kPage; }

}  // namespace

Chunk::Chunk(const Verbatim& file, std::size_t size, Leg::Shape shape)
    : file_(file),
      size_(size),
      overlap_(std::max<std::size_t>(size / 256, 16)),
      reach_(64 * overlap_),
      shape_(shape),
      buffer_(kPadding + kPage + size_ + reach_ + kPadding),
      bytes_(page_from(buffer_.data() + kPadding)) {}

void Chunk::load(std::uint64_t index) {
  loader_ = std::this_thread::get_id();
  offset_ = index * size_;
  loaded_ = 0;
  start_ = end_ = kNowhere;
  for (std::size_t past = overlap_; past <= reach_ && end_ == kNowhere; past *= 4) {
    fill(size_ + past);
    end_ = next_line(size_);
  }
}

void Chunk::fill(std::size_t size) {
  if (size <= loaded_) return;
  loaded_ += file_.file->read_at(offset_ + loaded_, {bytes_ + loaded_, size - loaded_});
}

std::string_view Chunk::bytes(std::size_t begin, std::size_t end) const {
  end = std::min(end, loaded_);
  begin = std::min(begin, end);
  return {bytes_ + begin, end - begin};
}

std::size_t Chunk::next_line(std::size_t at) const {
  const std::size_t feed = bytes(0, loaded_).find('\n', at);
  return feed == kNowhere ? kNowhere : feed + 1;
}

void Chunk::read_ahead(std::uint64_t index, Lane& lane, const std::atomic<bool>& is_wanted) {
  load(index);
  for (Leg& leg : legs_) leg.reclaim();
  const std::size_t most = most_legs(shape_);
  // Lines in quotes may pass for rows, but seldom the one on which the quotes close.
  std::size_t guess = next_line(0);
  for (int left = kMostGuesses; left != 0 && guess <= reach_; --left, guess = next_line(at_)) {
    restart(guess);
    while (read_ < most && is_wanted.load(std::memory_order_relaxed) && advance(lane)) {
    }
    if (!has_declined_) return;
  }
}

void Chunk::start_at(std::uint64_t offset) {
  if (offset - offset_ != start_) restart(offset - offset_);
}

void Chunk::restart(std::size_t start) {
  start_ = at_ = start;
  plain_end_ = start + file_.lines_in(bytes(start, end_)).size();
  has_declined_ = false;
  read_ = taken_ = 0;
}

Leg* Chunk::next(Lane& lane) {
  if (taken_ == read_) {
    read_ = taken_ = 0;  // The first leg is used again, while it is in the cache.
    if (!advance(lane)) return nullptr;
  }
  return &legs_[taken_++];
}

std::optional<std::uint64_t> Chunk::sequel() const {
  return has_declined_ ? std::nullopt : std::optional(offset_ + at_);
}

bool Chunk::advance(Lane& lane) {
  if (at_ >= end_ || has_declined_) return false;
  Leg& leg = read_ < legs_.size() ? legs_[read_] : legs_.emplace_back(shape_);
  has_declined_ = !leg.read(lane, bytes(at_, plain_end_), shape_.rows) && !read_across(lane, leg);
  if (has_declined_) return false;
  at_ += leg.bytes();
  ++read_;
  return true;
}

/// For a row that goes on past the line across the cut.
bool Chunk::read_across(Lane& lane, Leg& leg) {
  if (plain_end_ != end_ || end_ - at_ > reach_) return false;
  for (std::size_t past = overlap_; past <= reach_; past *= 4) {
    fill(size_ + past);
    if (leg.read(lane, file_.lines_in(bytes(at_, size_ + past)), 1)) return true;
  }
  return false;
}

}  // namespace vigil::trace

#include "vigil/trace/input/feed.h"

#include <utility>

namespace vigil::trace {
namespace {

class SteadyFeed final : public Feed {
 public:
  explicit SteadyFeed(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  std::size_t read(std::span<char> room) override { return source_->read(room); }
  bool wait(Patience /*patience*/) override { return true; }

 private:
  std::unique_ptr<ByteSource> source_;
};

class Replay final : public Feed {
 public:
  /// A terminal says only once that it has ended.
  Replay(std::string start, std::unique_ptr<Feed> rest, bool has_ended)
      : start_(std::move(start)), rest_(std::move(rest)), has_ended_(has_ended) {}

  std::size_t read(std::span<char> room) override {
    if (taken_ == start_.size()) return has_ended_ ? 0 : rest_->read(room);
    const std::size_t count = start_.copy(room.data(), room.size(), taken_);
    taken_ += count;
    return count;
  }
  bool wait(Patience patience) override {
    return taken_ < start_.size() || has_ended_ || rest_->wait(patience);
  }
  void look_for_damage() override { rest_->look_for_damage(); }

  [[nodiscard]] std::optional<Verbatim> verbatim() const override {
    return taken_ == start_.size() && !has_ended_ ? rest_->verbatim() : std::nullopt;
  }
  void skip(std::size_t count) override { rest_->skip(count); }

 private:
  std::string start_;
  std::size_t taken_ = 0;
  std::unique_ptr<Feed> rest_;
  bool has_ended_;
};

}  // namespace

std::unique_ptr<Feed> as_feed(std::unique_ptr<ByteSource> source) {
  if (dynamic_cast<Feed*>(source.get()) == nullptr) {
    return std::make_unique<SteadyFeed>(std::move(source));
  }
  return std::unique_ptr<Feed>(dynamic_cast<Feed*>(source.release()));
}

bool Sampling::wants_more(std::string_view sample, Feed& feed) {
  if (sample.size() >= size_) return false;
  if (feed.wait({}) || !is_enough_(sample)) return true;
  const auto now = std::chrono::steady_clock::now();
  if (deadline_ == decltype(deadline_){}) deadline_ = now + kMoment;
  return now < deadline_ && feed.wait(std::chrono::ceil<Feed::Patience>(deadline_ - now));
}

std::string peek(std::unique_ptr<Feed>& feed, Sampling sampling) {
  std::string start(sampling.size(), '\0');
  std::size_t size = 0;
  bool has_ended = false;
  while (!has_ended && sampling.wants_more({start.data(), size}, *feed)) {
    try {
      const std::size_t count = feed->read(std::span(start).subspan(size));
      has_ended = count == 0;
      size += count;
    } catch (const Damage&) {
      break;
    }
  }
  start.resize(size);
  feed = std::make_unique<Replay>(start, std::move(feed), has_ended);
  return start;
}

}  // namespace vigil::trace

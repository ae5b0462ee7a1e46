#include "vigil/trace/input/rewrite.h"

#include <utility>

namespace vigil::trace {
namespace {

class Rewriter final : public Feed {
 public:
  Rewriter(std::unique_ptr<Feed> feed, std::unique_ptr<Rewrite> rewrite)
      : feed_(std::move(feed)), rewrite_(std::move(rewrite)) {}

  std::size_t read(std::span<char> room) override {
    while (!has_output()) {
      if (has_ended_ && held_.empty()) return 0;
      if (const std::size_t passed = advance(room); passed != 0) return passed;
    }
    const std::size_t count = out_.copy(room.data(), room.size(), taken_);
    taken_ += count;
    return count;
  }

  bool wait(Patience patience) override {
    return has_output() || has_ended_ || feed_->wait(patience);
  }
  void look_for_damage() override { feed_->look_for_damage(); }

  [[nodiscard]] std::optional<Verbatim> verbatim() const override {
    const Verbatim::Unchanged unchanged = rewrite_->unchanged();
    if (unchanged == nullptr || has_output() || !held_.empty() || has_ended_) return std::nullopt;
    std::optional<Verbatim> file = feed_->verbatim();
    if (file) file->stages.push_back(unchanged);
    return file;
  }
  void skip(std::size_t count) override {
    rewrite_->skip(count);
    feed_->skip(count);
  }

 private:
  [[nodiscard]] bool has_output() const { return taken_ < out_.size(); }

  /// Reads into `room`, and gives how many of the bytes there are final.
  std::size_t advance(std::span<char> room) {
    const std::string_view bytes(room.data(), has_ended_ ? 0 : feed_->read(room));
    has_ended_ = bytes.empty();
    const std::size_t passed = held_.empty() ? rewrite_->pass(bytes) : 0;
    held_ += bytes.substr(passed);
    out_.clear();
    taken_ = 0;
    if (!held_.empty()) held_.erase(0, rewrite_->apply(held_, has_ended_, out_));
    return passed;
  }

  std::unique_ptr<Feed> feed_;
  std::unique_ptr<Rewrite> rewrite_;
  std::string held_;
  std::string out_;
  std::size_t taken_ = 0;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Feed> rewritten(std::unique_ptr<Feed> feed, std::unique_ptr<Rewrite> rewrite) {
  return std::make_unique<Rewriter>(std::move(feed), std::move(rewrite));
}

}  // namespace vigil::trace

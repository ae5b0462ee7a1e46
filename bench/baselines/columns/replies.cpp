#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "baselines/columns/monitors.h"
#include "vigil/monitor/hash.h"

namespace vigil::bench::by_hand {
namespace {

/// The requests of the last `bound` ticks, oldest first, in a ring. Those of one hash are chained
/// from the newest back, so one that leaves the ring needs no removal: its chain just ends there.
class Requests {
 public:
  void ask(std::string_view id, Ticks deadline, RowNumber row) {
    if (tail_ - head_ == ring_.size()) grow();
    Request& request = at(tail_);
    request.deadline = deadline;
    request.row = row;
    request.hash = hash_of(id);
    request.id = id;
    chain(tail_++);
  }

  void answer(std::string_view id) {
    const std::uint32_t hash = hash_of(id);
    for (std::size_t n = newest(hash); n >= head_; n = at(n).older) {
      if (at(n).hash == hash && at(n).id == id) at(n).row = kNoRow;
    }
  }

  void expire(Ticks now, Found& found) {
    for (; head_ != tail_ && at(head_).deadline < now; ++head_) {
      if (at(head_).row != kNoRow) blame(found, at(head_).row);
    }
  }

 private:
  struct Request {
    Ticks deadline;
    RowNumber row;  ///< kNoRow once it is answered.
    std::size_t older;
    std::uint32_t hash;
    std::string id;
  };

  Request& at(std::size_t n) { return ring_[n & (ring_.size() - 1)]; }
  std::size_t& newest(std::uint32_t hash) { return chains_[hash * chains_.size() >> 32]; }
  void chain(std::size_t n) { at(n).older = std::exchange(newest(at(n).hash), n); }

  void grow() {
    std::vector<Request> old = std::exchange(ring_, std::vector<Request>(2 * ring_.size()));
    chains_.assign(4 * ring_.size(), 0);
    for (std::size_t n = head_; n != tail_; ++n) {
      at(n) = std::move(old[n & (old.size() - 1)]);
      chain(n);
    }
  }

  std::vector<Request> ring_ = std::vector<Request>(16);
  std::vector<std::size_t> chains_ = std::vector<std::size_t>(64);
  std::size_t head_ = 1;
  std::size_t tail_ = 1;
};

}  // namespace

Found replies(const Task& task) {
  Found found;
  Requests requests;
  for (const trace::Batch& batch : task.batches) {
    const trace::Column events = batch.columns[task.columns[0]];
    const trace::Column ids = batch.columns[task.columns[1]];
    for (std::size_t i = 0; i < batch.size; ++i) {
      if (events.tags[i] != Tag::Text) continue;
      const std::string_view event = events[i].text();
      const bool asks = event == "request";
      if ((!asks && event != "reply") || ids.tags[i] != Tag::Text) continue;
      const Ticks now = batch.times[i];
      requests.expire(now, found);
      if (asks) {
        requests.ask(ids[i].text(), now + std::min(task.bound, kNever - 1 - now), row_at(batch, i));
      } else {
        requests.answer(ids[i].text());
      }
    }
  }
  requests.expire(kNever, found);
  return found;
}

}  // namespace vigil::bench::by_hand

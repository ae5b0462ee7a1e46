#include "vigil/jit/keys/relay.h"

#include <algorithm>
#include <numeric>

namespace vigil::jit {

void Relay::failed(const run::Failure& failure) {
  run::Failure named = failure;
  named.key = form_.text_of(*key_, room_);
  if (listener_ != nullptr && due_ == kNever) return listener_->failed(named);
  held_.add(named);
  dues_.push_back(due_);
}

void Relay::gave_up(std::size_t property, RowNumber row, std::string_view why) {
  flush();
  listener_->gave_up(property, row, why);
}

// Only automata that were written by hand can blame one row under two keys.
Relay::Rank Relay::rank(std::uint32_t held) const {
  const Ticks due = dues_[held];
  return {held_.decided_at(held), due, due == kNever ? 0 : held_.row(held), held_.key(held), held};
}

void Relay::sort() {
  order_.resize(held_.size());
  std::iota(order_.begin(), order_.end(), 0);
  const auto by_rank = [&](std::uint32_t held) { return rank(held); };
  if (!std::ranges::is_sorted(order_, {}, by_rank)) std::ranges::sort(order_, {}, by_rank);
}

void Relay::pass_on_held() {
  sort();
  for (const std::uint32_t held : order_) listener_->failed(held_[held]);
  clear();
}

void Relay::merge(std::span<Relay* const> relays, run::Listener& listener) {
  struct Head {
    Rank rank;
    Relay* relay;
    std::size_t turn;
  };
  std::vector<Head> heads;
  for (Relay* relay : relays) {
    if (relay->held_.empty()) continue;
    relay->sort();
    heads.push_back({relay->rank(relay->order_.front()), relay, 0});
  }
  while (!heads.empty()) {
    const auto first = std::ranges::min_element(heads, {}, &Head::rank);
    Relay& relay = *first->relay;
    listener.failed(relay.held_[relay.order_[first->turn]]);
    if (++first->turn < relay.order_.size()) {
      first->rank = relay.rank(relay.order_[first->turn]);
    } else {
      relay.clear();
      heads.erase(first);
    }
  }
}

void Relay::clear() {
  held_.clear();
  dues_.clear();
}

}  // namespace vigil::jit

#include "vigil/jit/keys/relay.h"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace vigil::jit {

void Relay::failed(const run::Failure& failure) {
  run::Failure named = failure;
  named.key = form_.text_of(*key_, room_);
  if (listener_ != nullptr && due_ == kNever) return listener_->failed(named);
  held_.push_back({named, due_, keys_.size(), values_.size()});
  keys_ += named.key;
  for (const Value value : named.readings) values_.emplace_back(value);
  for (const Value value : named.own_readings) values_.emplace_back(value);
}

void Relay::gave_up(std::size_t property, RowNumber row, std::string_view why) {
  flush();
  listener_->gave_up(property, row, why);
}

void Relay::take_from(Relay& other) {
  for (Held held : other.held_) {
    held.key += keys_.size();
    held.values += values_.size();
    held_.push_back(held);
  }
  keys_ += other.keys_;
  std::ranges::move(other.values_, std::back_inserter(values_));
  other.clear();
}

void Relay::pass_on_held() {
  order_.clear();
  for (Held& held : held_) {
    held.failure.key = std::string_view(keys_).substr(held.key, held.failure.key.size());
    order_.push_back(&held);
  }
  // Only automata that were written by hand can blame one row under two keys.
  const auto rank = [](const Held* held) {
    const run::Failure& failure = held->failure;
    return std::tuple(failure.decided_at, held->due, held->due == kNever ? 0 : failure.row,
                      failure.key, held);
  };
  if (!std::ranges::is_sorted(order_, {}, rank)) std::ranges::sort(order_, {}, rank);
  for (const Held* held : order_) {
    run::Failure failure = held->failure;
    readings_.resize(failure.readings.size() + failure.own_readings.size());
    for (std::size_t i = 0; i < readings_.size(); ++i) {
      readings_[i] = values_[held->values + i].value();
    }
    failure.readings = std::span(readings_).first(failure.readings.size());
    failure.own_readings = std::span(readings_).last(failure.own_readings.size());
    listener_->failed(failure);
  }
  clear();
}

void Relay::clear() {
  held_.clear();
  keys_.clear();
  values_.clear();
}

}  // namespace vigil::jit

#include "vigil/run/backlog.h"

#include <algorithm>
#include <utility>

namespace vigil::run {

void Backlog::add(const Failure& failure) {
  turns_.emplace_back() = {failure.decided_at, failure.row, failure.property, entries_.size()};
  entries_.push_back({failure, keys_.size(), values_.size()});
  if (!failure.key.empty()) keys_ += failure.key;
  for (const Value value : failure.readings) {
    const bool points = value.tag == Tag::Text || value.has_items();
    values_.push_back(points ? kept_.emplace_back(value).value() : value);
  }
  for (const Value value : failure.own_readings) values_.push_back(value);
}

void Backlog::attach(Derivation derivation) {
  entries_.back().failure.derivation = &derivations_.emplace_front(std::move(derivation));
}

void Backlog::sort() {
  if (!std::ranges::is_sorted(turns_)) std::ranges::sort(turns_);
}

const Failure& Backlog::restored(std::size_t entry) {
  auto& [failure, key, values] = entries_[entry];
  failure.key = {keys_.data() + key, failure.key.size()};
  failure.readings = {values_.data() + values, failure.readings.size()};
  failure.own_readings = {values_.data() + values + failure.readings.size(),
                          failure.own_readings.size()};
  return failure;
}

void Backlog::clear() {
  entries_.clear();
  turns_.clear();
  keys_.clear();
  values_.clear();
  kept_.clear();
  derivations_.clear();
}

}  // namespace vigil::run

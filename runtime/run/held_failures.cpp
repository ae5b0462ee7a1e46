#include "vigil/run/held_failures.h"

#include <cstring>
#include <new>
#include <type_traits>

namespace vigil::run {

bool HeldFailures::Shape::fits(const Failure& failure) const {
  static_assert(std::has_unique_object_representations_v<Clues>);
  return decided_at == failure.decided_at && property == failure.property &&
         copies == failure.copies && cause == failure.cause && derivation == failure.derivation &&
         readings + own_readings + failure.readings.size() + failure.own_readings.size() == 0 &&
         std::memcmp(&clues, &failure.clues, sizeof clues) == 0;
}

void HeldFailures::add(const Failure& failure) {
  if (entries_.size() == UINT32_MAX) throw std::bad_alloc();
  entries_.push_back({failure.row, failure.time, shape_for(failure), key_for(failure.key)});
}

std::uint32_t HeldFailures::shape_for(const Failure& failure) {
  if (failure.property >= latest_shapes_.size()) latest_shapes_.resize(failure.property + 1);
  std::uint32_t& latest = latest_shapes_[failure.property];
  if (latest < shapes_.size() && shapes_[latest].fits(failure)) return latest;
  latest = static_cast<std::uint32_t>(shapes_.size());
  shapes_.push_back({failure.property, failure.copies, failure.decided_at, failure.clues,
                     failure.derivation, values_.size(),
                     static_cast<std::uint32_t>(failure.readings.size()),
                     static_cast<std::uint32_t>(failure.own_readings.size()), failure.cause});
  for (const Value value : failure.readings) {
    const bool points = value.tag == Tag::Text || value.has_items();
    values_.push_back(points ? kept_.emplace_back(value).value() : value);
  }
  for (const Value value : failure.own_readings) values_.push_back(value);
  return latest;
}

std::uint32_t HeldFailures::key_for(std::string_view key) {
  if (key.empty()) return 0;
  if (key != key_at(key_borders_.size() - 2)) {
    keys_ += key;
    key_borders_.push_back(keys_.size());
  }
  return static_cast<std::uint32_t>(key_borders_.size() - 2);
}

Failure HeldFailures::operator[](std::size_t i) const {
  const Shape& rest = shape(i);
  const Value* const values = values_.data() + rest.values;
  return {.property = rest.property,
          .row = entries_[i].row,
          .time = entries_[i].time,
          .copies = rest.copies,
          .cause = rest.cause,
          .decided_at = rest.decided_at,
          .clues = rest.clues,
          .key = key(i),
          .readings = {values, rest.readings},
          .own_readings = {values + rest.readings, rest.own_readings},
          .derivation = rest.derivation};
}

std::size_t HeldFailures::bytes() const {
  return entries_.size() * sizeof(Entry) + shapes_.size() * sizeof(Shape) + keys_.size() +
         key_borders_.size() * sizeof(std::size_t) + values_.size() * sizeof(Value) +
         kept_.size() * sizeof(Kept);
}

void HeldFailures::clear() {
  entries_.clear();
  shapes_.clear();
  keys_.clear();
  key_borders_.resize(2);
  values_.clear();
  kept_.clear();
}

}  // namespace vigil::run

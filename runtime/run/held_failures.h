// Copies of failures, for whoever must tell of them later.
//
// One row can fail all the obligations that wait. Those failures differ in little but their rows
// and keys, so the rest is kept once, and they take about the memory that they did while they
// waited.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/run/monitor.h"

namespace vigil::run {

class HeldFailures {
 public:
  /// Copies its key and readings, but not its derivation. There is room for 2^32 - 1.
  void add(const Failure& failure);
  void clear();

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  /// Those in use.
  [[nodiscard]] std::size_t bytes() const;

  /// In the order of adding. Its views last until the next `add` or `clear`.
  [[nodiscard]] Failure operator[](std::size_t i) const;
  // Parts of the same.
  [[nodiscard]] RowNumber row(std::size_t i) const { return entries_[i].row; }
  [[nodiscard]] RowNumber decided_at(std::size_t i) const { return shape(i).decided_at; }
  [[nodiscard]] std::size_t property(std::size_t i) const { return shape(i).property; }
  [[nodiscard]] std::string_view key(std::size_t i) const { return key_at(entries_[i].key); }

 private:
  struct Entry {
    RowNumber row;
    Ticks time;
    std::uint32_t shape;
    std::uint32_t key;
  };
  /// What failures of one property may have in common. One with readings is never shared.
  struct Shape {
    std::size_t property;
    std::int64_t copies;
    RowNumber decided_at;
    Clues clues;
    const Derivation* derivation;
    std::size_t values;  ///< Where its readings of both kinds start in `values_`.
    std::uint32_t readings;
    std::uint32_t own_readings;
    Cause cause;

    [[nodiscard]] bool fits(const Failure& failure) const;
  };

  [[nodiscard]] const Shape& shape(std::size_t i) const { return shapes_[entries_[i].shape]; }
  [[nodiscard]] std::string_view key_at(std::size_t id) const {
    return {keys_.data() + key_borders_[id], key_borders_[id + 1] - key_borders_[id]};
  }
  std::uint32_t shape_for(const Failure& failure);
  std::uint32_t key_for(std::string_view key);

  std::vector<Entry> entries_;
  std::vector<Shape> shapes_;
  std::vector<std::uint32_t> latest_shapes_;  ///< By property. It may be out of date.
  std::string keys_;
  std::vector<std::size_t> key_borders_ = {0, 0};  ///< The first key is empty.
  std::vector<Value> values_;
  std::vector<Kept> kept_;  ///< What the values point to, which stays in place as this grows.
};

}  // namespace vigil::run

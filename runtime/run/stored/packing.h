// Numbers and values as bytes, for the binary members of a saved session.
//
// A number is zigzagged, and written seven bits to a byte from the low end. A value is a letter
// and what that calls for: `m`issing, `f`alse, `t`rue, `i`nteger, `d`ouble as the number that has
// its bits, `s`tring with its size first, and `l`ist or `r`ecord with its count of items first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "vigil/monitor/kept.h"

namespace vigil::run {

using Bytes = std::vector<std::uint8_t>;

/// Throws BadState unless it is so.
void require_sound(bool is_so);

void pack_number(std::int64_t number, Bytes& bytes);
void pack_value(Value value, Bytes& bytes);

/// Each as its distance from the one before.
Bytes packed_series(std::span<const std::int64_t> numbers);
std::vector<std::int64_t> series_in(const Bytes& bytes);

/// Throws BadState for bytes that end too soon or make no sense.
class Unpacker {
 public:
  explicit Unpacker(const Bytes& bytes) : rest_(bytes) {}

  [[nodiscard]] bool is_done() const { return rest_.empty(); }
  std::int64_t number();
  Kept value(int depth = 0);

 private:
  std::uint8_t byte();
  /// Of things that take at least a byte each.
  std::size_t count();

  std::span<const std::uint8_t> rest_;
};

}  // namespace vigil::run

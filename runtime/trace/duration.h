// Lengths of time as users write them: an exact decimal, with or without a unit.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::trace {

__extension__ using Int128 = __int128;

enum class TimeUnit : std::uint8_t {
  Nanosecond,
  Microsecond,
  Millisecond,
  Second,
  Minute,
  Hour,
  Day
};

/// Reads a unit's symbol or word: `ms`, `sec`, `minutes`.
std::optional<TimeUnit> parse_time_unit(std::string_view word);
std::string_view symbol(TimeUnit unit);
std::int64_t nanoseconds_in(TimeUnit unit);

/// A number kept exactly to nine decimals.
struct Decimal {
  static constexpr std::int64_t kOne = 1'000'000'000;
  Int128 billionths = 0;

  auto operator<=>(const Decimal&) const = default;
};

/// Reads `-12`, `0.25` or `1.5e3`, rounding past the ninth decimal, halves away from zero.
/// Gives nothing for any other text, or for a magnitude of 10^20 or more.
std::optional<Decimal> parse_decimal(std::string_view text);
std::string to_string(Decimal number);

struct Duration {
  Decimal amount;
  std::optional<TimeUnit> unit;  ///< Without one, the amount is in the clock's own numbers.

  bool operator==(const Duration&) const = default;
};

/// Reads `150`, `2.5s` or `5 minutes`.
std::optional<Duration> parse_duration(std::string_view text);
std::string to_string(const Duration& duration);

}  // namespace vigil::trace

// Kleene's three truth values.
#pragma once

#include <algorithm>
#include <cstdint>

namespace vigil::reference {

/// In this order, `and` is the minimum and `or` the maximum.
enum class Truth : std::uint8_t { False, Unknown, True };

constexpr Truth known(bool truth) { return truth ? Truth::True : Truth::False; }
constexpr Truth both(Truth a, Truth b) { return std::min(a, b); }
constexpr Truth either(Truth a, Truth b) { return std::max(a, b); }
constexpr Truth negation(Truth a) { return a == Truth::Unknown ? a : known(a == Truth::False); }
constexpr Truth iff(Truth a, Truth b) { return either(both(a, b), both(negation(a), negation(b))); }

}  // namespace vigil::reference

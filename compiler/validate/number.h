// The values of terms, as sums over unknowns.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>

#include "vigil/trace/duration.h"

namespace vigil::validate {

/// A constant plus multiples of unknown integers, none of which is negative. A Flag is 0 or 1.
struct Number {
  trace::Int128 constant = 0;
  std::map<int, std::int64_t> multiples = {};  ///< By unknown. None is 0.

  static Number unknown(int name) { return {0, {{name, 1}}}; }

  /// Compares how they are written.
  auto operator<=>(const Number&) const = default;

  [[nodiscard]] bool is_constant() const { return multiples.empty(); }

  /// Nothing if it has no lower bound.
  [[nodiscard]] std::optional<trace::Int128> least() const {
    for (const auto& [name, times] : multiples) {
      if (times < 0) return std::nullopt;
    }
    return constant;
  }

  Number& add(const Number& other, int sign) {
    constant += sign * other.constant;
    for (const auto& [name, times] : other.multiples) {
      multiples[name] += sign * times;
      if (multiples[name] == 0) multiples.erase(name);
    }
    return *this;
  }
  friend Number operator+(Number a, const Number& b) { return a.add(b, 1); }
  friend Number operator-(Number a, const Number& b) { return a.add(b, -1); }
};

}  // namespace vigil::validate

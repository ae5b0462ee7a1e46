// Exact fractions of 128 bits. What overflows gives nothing, and is left to Z3.
#pragma once

#include <optional>
#include <string>

#include "vigil/trace/duration.h"

namespace vigil::solver {

using trace::Int128;

/// In lowest terms, with a positive denominator.
struct Rational {
  Int128 numerator = 0;
  Int128 denominator = 1;

  bool operator==(const Rational&) const = default;

  /// Requires a denominator that is not 0.
  static Rational of(Int128 numerator, Int128 denominator);
  /// The shortest decimal that reads back as the number, so 0.1 is a tenth.
  static std::optional<Rational> spelling(double number);

  [[nodiscard]] bool is_whole() const { return denominator == 1; }
  [[nodiscard]] Int128 floor() const;
  [[nodiscard]] long double approximately() const {
    return static_cast<long double>(numerator) / static_cast<long double>(denominator);
  }
};

std::optional<Rational> sum(Rational a, Rational b);
std::optional<Rational> product(Rational a, Rational b);
/// Nothing, too, if b is 0.
std::optional<Rational> quotient(Rational a, Rational b);
std::optional<Rational> difference(Rational a, Rational b);

/// Exact for a whole number or a short decimal; else the digits of the nearest double.
std::string to_string(Rational number);

}  // namespace vigil::solver

// Values for variables, and so for all terms. It outlives the session that found it.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "vigil/solver/smt/terms.h"

namespace vigil::solver {

class Model {
 public:
  struct Scalar {
    Rational number = {};  ///< 0 or 1 for a Bool.
    std::string text = {};
  };

  void set(Term variable, Scalar value) { given_[variable.id()] = std::move(value); }
  /// A variable that the session never met has none, and reads as false, 0 or empty.
  [[nodiscard]] bool has_value(Term variable) const { return given_.contains(variable.id()); }

  [[nodiscard]] bool holds(Term truth) const { return value(truth).number.numerator != 0; }
  /// Rounded if it is irrational, or too long for a Rational.
  [[nodiscard]] Rational number(Term term) const { return value(term).number; }
  [[nodiscard]] std::int64_t integer(Term term) const {
    return static_cast<std::int64_t>(number(term).floor());
  }
  [[nodiscard]] std::string text(Term term) const { return value(term).text; }
  /// The term's value, as a constant.
  [[nodiscard]] Term constant(Term term) const;

 private:
  const Scalar& value(Term term) const;
  Scalar work_out(Term term) const;

  std::unordered_map<std::uint32_t, Scalar> given_;
  mutable std::unordered_map<std::uint32_t, Scalar> worked_out_;
};

/// The fraction with the fewest digits that is as near as a double would be, if 128 bits allow.
Rational rounded(long double number);

}  // namespace vigil::solver

// Formulas that carry their text, so that a pattern's meaning and its words are written together.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vigil/logic/formulas.h"
#include "vigil/logic/spec.h"

namespace vigil::check {

struct Term {
  /// Where the text can stand without parentheses.
  enum class Fit : std::uint8_t { Alone, InConjunction, Anywhere };
  logic::NodeId node;
  std::string text;
  Fit fit = Fit::Anywhere;

  [[nodiscard]] logic::Condition condition() const { return {node, text}; }
};

/// An interval, with its bounds as the user wrote them.
struct Time {
  logic::IntervalId id = logic::kUntimed;
  std::string text;  ///< `[0, 5s]`, or `> 5s` for `time_left`; empty if none was given.
};

/// logic::Formulas for Terms. `true` is left out of a conjunction, and makes an `until` an
/// `eventually`.
class Terms {
 public:
  explicit Terms(logic::Formulas make) : make_(make) {}

  Term truth() { return {make_.constant(true), "true"}; }
  Term negation(const Term& a);
  Term both(const Term& a, const Term& b);
  Term either(const Term& a, const Term& b);

  Term until(const Term& a, const Term& b, const Time& in = {}, bool strict = false);
  Term since(const Term& a, const Term& b, const Time& in = {}, bool strict = false);
  Term eventually(const Term& a, const Time& in = {}) { return until(truth(), a, in); }
  Term always(const Term& a, const Time& in = {});
  Term previous(const Term& a);
  Term rise(const Term& a) { return {make_.rise(a.node), "rise(" + a.text + ")"}; }
  Term first_row() { return {make_.first_row(), "first row"}; }
  Term time_left(const Time& from);
  /// Fails where the stretch has more than `most` runs, or rows, of `a`.
  Term at_most(const Term& a, bool runs, std::int64_t most, const Time& in);

 private:
  Term search(logic::NodeId node, std::string_view prefix, std::string_view infix, const Term& a,
              const Term& b, const Time& in, bool strict);
  bool is_true(const Term& a) { return a.node == make_.constant(true); }

  logic::Formulas make_;
};

}  // namespace vigil::check

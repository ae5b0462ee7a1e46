// A mined rule, as a value that stands without the table that it came from.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::mine {

/// What a field is compared with.
struct Literal {
  enum class Kind : std::uint8_t { Boolean, Number, Text };
  Kind kind = Kind::Text;
  std::string text;  ///< `true` or `false`; a number as a specification writes it; or raw text.

  static Literal of_boolean(bool value);
  static Literal of_integer(std::int64_t value);
  /// The shortest decimal that reads back as `value`, which must be finite.
  static Literal of_real(double value);
  static Literal of_text(std::string value);

  /// Requires a number.
  double number() const;

  auto operator<=>(const Literal&) const = default;
};

/// As in a specification, each is false where the field is missing. Becomes is `rise(f = v)`.
enum class Test : std::uint8_t { Is, IsNot, AtLeast, Above, AtMost, Below, Becomes };

/// An event is `Is` on the event field. A range is two conditions on one field.
struct Condition {
  std::string field;  ///< As the trace spells it.
  Test test = Test::Is;
  Literal value;

  auto operator<=>(const Condition&) const = default;
};

/// All must hold. None is true.
using Conditions = std::vector<Condition>;

/// `count` × 10^`exponent`, in seconds or else in the clock's own numbers.
struct Bound {
  std::int64_t count = 0;
  int exponent = 0;
  bool in_seconds = false;

  double amount() const;
};

/// P is a rule's `when`, S its `then`, Z its `with` and t its bound.
enum class Form : std::uint8_t {
  SameRow,        ///< On a row with P, S. P may be empty.
  NextRow,        ///< On a row with Z whose predecessor has P, S. So a last row owes nothing.
  Response,       ///< if P then in response S eventually holds [within t] [without Z in between]
  Precedence,     ///< if P then it must be the case that S has occurred [within t]; Z is unused
  AbsenceAfter,   ///< After P [until Z], it is never the case that S [within t]
  AbsenceBefore,  ///< Before P, it is never the case that S
  Alternation,    ///< After a row with P, no further P comes until a row with S has
  AtMostOnce,     ///< P holds on at most 1 row
  MinDuration,    ///< once P becomes satisfied it remains so for at least t
  MaxDuration,    ///< once P becomes satisfied it remains so for at most t
  Recurrence,     ///< P holds repeatedly every t
};

/// What a response or precedence adds to its trigger, to leave out obligations that are cut short.
enum class Excuse : std::uint8_t {
  None,
  End,       ///< time_left() > t
  Start,     ///< once(t, inf) true
  FirstRow,  ///< previous true
};

struct Measures {
  std::uint64_t triggers = 0;  ///< The obligations that the rule raises.
  std::uint64_t support = 0;   ///< Those that are met.
  double lift = 1;             ///< Confidence, over what chance would give.
  double leverage = 0;         ///< Support less what chance would give, as a share of the rows.
  double log_p = 0;            ///< The natural logarithm of the p-value, before any correction.
  double score = 0;            ///< How telling a temporal rule is, among others of its kind.

  double confidence() const {
    return triggers == 0 ? 0 : static_cast<double>(support) / static_cast<double>(triggers);
  }
  bool is_exact() const { return support == triggers; }
};

struct Rule {
  Form form = Form::SameRow;
  Conditions when;
  Conditions then;
  Conditions with;
  std::vector<std::string> key;  ///< The fields after `per`.
  std::optional<Bound> bound;    ///< With any margin added.
  std::optional<Bound> seen;     ///< The tightest bound, if a margin or rounding has moved it.
  Measures measures;
  std::optional<Bound> least = std::nullopt;  ///< Makes `within t` into `between least and t`.
  Excuse excuse = Excuse::None;
};

/// As a specification writes it.
std::string_view sign_of(Test test);
bool is_threshold(const Condition& condition);

/// The same for two rules just if they say the same, whatever the order of their conditions.
std::string canonical(const Rule& rule);
/// The same without the bound and the numbers of thresholds, which move as rows are added.
std::string outline(const Rule& rule);

/// Whether every row that meets `strong` meets `weak`, as far as each field alone shows.
bool implies(const Conditions& strong, const Conditions& weak);

}  // namespace vigil::mine

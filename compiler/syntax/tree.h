// A specification as it was written: names are unresolved, and numbers are still text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/syntax/token.h"
#include "vigil/trace/duration.h"

namespace vigil::syntax {

/// A name or a string, without its quotes.
struct Word {
  std::string text;
  Span span;
};

struct Bound {
  enum class Kind : std::uint8_t { Number, Name, Infinite };
  Kind kind = Kind::Number;
  std::string text;
  std::optional<trace::TimeUnit> unit;
  bool open = false;
  Span span;
  bool in_time_units = false;  ///< It says outright that it is in the clock's own numbers.
};

/// A sentence's `within b` has no lower bound, and its `after a` no upper one.
struct Interval {
  std::optional<Bound> lower;
  std::optional<Bound> upper;
  Span span;
};

/// An expression or a formula; only the checker can tell which.
struct Expr {
  // clang-format off
  enum class Kind : std::uint8_t {
    Number, String, Boolean, Name,
    Python,  ///< Its text is what stands between the dollar signs.
    Group,  ///< Parentheses or braces.
    Call,   ///< With an interval, a window.
    List, Index, Member,
    Negate, Add, Subtract, Multiply, Divide, Remainder,
    Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, In,
    Not, Implies, Iff,
    And, Or,  ///< Two operands or more.
    Always, Eventually, Historically, Once, Next, Previous, Until, Since, Unless,
  };
  // clang-format on

  Kind kind = Kind::Name;
  Span span;
  /// A literal's value, with its sign; the name of a Name, Call or Member. `a.b` is one Name.
  std::string text;
  std::vector<Expr> operands;
  std::optional<trace::TimeUnit> unit;  ///< After a Number.
  std::vector<Interval> interval;       ///< At most one; held apart to keep the node small.
  bool strict = false;
  int height = 1;  ///< At most kMostHeight.
};

/// Keeps recursion over an Expr within the stack.
inline constexpr int kMostHeight = 400;

struct Scope {
  enum class Kind : std::uint8_t { Globally, Before, After, Between, AfterUntil };
  Kind kind = Kind::Globally;
  std::optional<Expr> opens;
  std::optional<Expr> closes;
};

/// `followed by {T} within 5 without {Z} in between`
struct Link {
  Expr event;
  std::optional<Interval> time;
  std::optional<Expr> without;
};

/// A condition, and those that follow it.
struct Chain {
  Expr first;
  std::vector<Link> links;
};

/// Each condition is a Group, whose span takes in the braces.
struct Sentence {
  // clang-format off
  enum class Pattern : std::uint8_t {
    Always, Never, Eventually, AtMostRuns, AtMostRows, After, LongRun, Until,
    LastsAtLeast, LastsLessThan, LastsAtMost, Repeatedly, Precedence, Response, Continually,
  };
  // clang-format on
  Scope scope;
  Pattern pattern = Pattern::Always;
  std::optional<Chain> cause;  ///< After `if`, or before `without interruption`.
  Chain subject;               ///< What must, or must not, hold.
  std::optional<Interval> time;
  std::optional<Bound> length;  ///< The one bound of `after t`, `every t` or a duration.
  std::optional<Expr> most;     ///< A Number or a Name.
  std::optional<Expr> without;
  std::optional<Expr> repeated;  ///< The cause again, in a closing `before {P}`.
};

struct Probability {
  enum class Relation : std::uint8_t { Below, AtMost, AtLeast, Above };
  Relation relation = Relation::AtLeast;
  Expr amount;  ///< A Name, or a Number with a decimal point for any comma.
  bool percent = false;
};

/// `per a, b until {c} idle d`
struct Keying {
  std::vector<Word> keys;
  std::optional<Expr> until;
  std::optional<Bound> idle;
};

/// `Type x where c`, or `set(A a, B b) where c`
struct Event {
  struct Member {
    Word type;
    std::optional<Word> name;
  };
  std::vector<Member> members;
  std::optional<Expr> where;
  Span span;  ///< Without outer parentheses.
};

/// A ParTraP property, or a part of one.
struct Claim {
  // clang-format off
  enum class Kind : std::uint8_t {
    Absence, Occurrence, FollowedBy, PrecededBy, Prevents,
    After, Before, Given, Between, Since, ForAll, Exists,
    Not, And, Or, Implies, Equiv,
    Reference,
  };
  // clang-format on
  enum class Which : std::uint8_t { First, Last, Each };

  Kind kind = Kind::Reference;
  Span span;
  Span head;  ///< Its own words: all but its parts, and a prefix's comma.
  Which which = Which::Each;
  std::vector<Event> events;
  std::vector<Claim> parts;
  std::optional<Bound> within;  ///< Also the `for` of `prevents`.
  std::optional<Expr> operand;  ///< An Occurrence's count, or a quantifier's list.
  Word name;                    ///< A quantifier's variable, or the property that is referred to.
  /// For Occurrence: it reads `occurrence_of n A`, so its event's type may be a const, and the
  /// count.
  bool may_be_counted = false;
  int height = 1;  ///< At most kMostHeight.
};

struct Property {
  std::optional<Word> name;  ///< None for the bare text of `-e`. In a feature, `Feature.Name`.
  std::variant<Expr, Sentence, Claim> body;
  Span span;  ///< Of the body, with its probability and a sentence's full stop.
  std::optional<Keying> per;
  std::optional<Probability> probability;
};

struct Clock {
  std::vector<Word> fields;
  bool rows = false;
  std::optional<trace::TimeUnit> unit;
  std::optional<Word> format;
  std::optional<Word> zone;
  Span span;
};

struct Lines {
  Word word;
  bool is_pattern = false;  ///< Or else it names a preset.
};

struct Field {
  Word name;
  std::optional<Word> type;
  std::vector<Word> choices;  ///< Of an `enum`.
  bool hold = false;
};

struct Definition {
  Word name;
  Expr value;
};

/// `extern name(a: float, string): bool`
struct External {
  struct Parameter {
    std::optional<Word> name;
    Word type;
  };
  Word name;
  std::vector<Parameter> parameters;
  Word result;
};

/// Its lets, consts and properties are among the file's, where their spans tell whose they are.
struct Feature {
  struct Use {
    Word resource;
    Expr amount;  ///< A Number or a Name, as is the rank.
  };
  struct Implementation {
    Word library;
    std::optional<Word> symbol;
  };
  Word name;
  Span span;  ///< From `feature` to the closing brace.
  std::optional<Expr> rank;
  std::vector<Word> provides;
  std::vector<Word> needs;
  std::vector<Word> excludes;
  std::optional<Expr> when;
  std::vector<Use> uses;
  std::optional<Implementation> implementation;
};

/// Each list is in the order of the text.
struct File {
  std::vector<Clock> clocks;
  std::vector<Interval> periods;  ///< Each from its least period on.
  std::vector<Word> events;
  std::vector<Lines> lines;
  std::vector<Field> fields;
  std::vector<Definition> constants;
  std::vector<Definition> lets;
  std::vector<External> externals;
  std::vector<Word> imports;  ///< Each a statement of Python, put together from checked names.
  std::vector<Property> properties;
  std::vector<Token> tokens;
  std::vector<Word> resources;
  std::vector<Feature> features;
  /// One for each file that this was joined from; see features.h.
  std::vector<Span> parts;
};

/// `expr` without the parentheses and braces around it.
inline const Expr& ungrouped(const Expr& expr) {
  const Expr* inner = &expr;
  while (inner->kind == Expr::Kind::Group) inner = &inner->operands.front();
  return *inner;
}

}  // namespace vigil::syntax

// Typed, hash-consed expressions and formulas. Every notation ends here.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/trace/duration.h"

namespace vigil::logic {

enum class NodeId : std::uint32_t {};
enum class FieldId : std::uint32_t {};
enum class ConstantId : std::uint32_t {};
enum class IntervalId : std::uint32_t {};
enum class VariableId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};

template <class Id>
constexpr std::size_t index(Id id) {
  return static_cast<std::size_t>(id);
}

/// A Formula is true or false at every row. The other kinds are values, and may be missing.
enum class Kind : std::uint8_t { Formula, Bool, Number, Text, List, Any };

enum class Op : std::uint8_t {
  // Leaves. A Boolean Literal is a Formula.
  Literal,
  Constant,
  Field,
  // Values. No operand holds a temporal operator, but for that of a Count.
  List,    ///< `[a, b, ...]`
  Index,   ///< `a[i]`, from 0
  Member,  ///< `a.b` where `a` is not a field's name; the second operand is a Text literal
  Prev,
  Negate,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Abs,
  Min,  ///< Two operands, as for Max.
  Max,
  Sqrt,
  Pow,
  Floor,
  Ceil,
  Len,
  Dist,
  Norm,
  // Formulas over values.
  Truth,  ///< A value where a formula is expected: false if it is missing, false or 0.
  Has,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  In,
  Contains,
  StartsWith,
  EndsWith,
  // Formulas over formulas. The other temporal operators are written in terms of these.
  Not,
  And,
  Or,
  Iff,
  Until,
  Since,
  TimeLeft,  ///< The time from this row to the trace's end lies in the interval, which has no end.
  Whole,     ///< A sentence's `{condition}`: it sees the whole trace, not just the stretch.
  // A saved state's fingerprint hashes these numbers, so new operators go last.
  /// `[first, later, opens, goes_on, n]`: whether this row is counted, beyond the n-th, in some
  /// stretch. One begins at each row with `opens`, and takes in the next rows while `goes_on`. Of
  /// its rows whose time since it began lies in the interval, the first is counted if `first`, and
  /// each other if `later`, which implies `first`. `n` is an integer Literal, not negative.
  Excess,
  // Windows: values over this row and the earlier ones whose age lies in the interval.
  Count,  ///< Of a formula that does not look ahead.
  Sum,
  Least,  ///< Of an integer and a float that are equal, the later; as for the next.
  Greatest,
  Average,
  Lower,
  Matches,  ///< A formula. The second operand is a Text literal that PCRE2 accepts, as for Extract.
  Extract,
  /// `[text, value]`: the first unless it is missing, else the second. See Field::spells.
  Spelled,
  Number,  ///< The number that a text spells, else missing.
  // Values that appear only in a claim; see claims.h.
  Of,    ///< Its operand, an Op::Field, on the row that the variable names.
  Item,  ///< The item of a list that the variable names.
  /// `[guard, arguments...]`: what a Function gives. Unless the guard, a formula with no temporal
  /// operator, holds, it is not called, and the value is missing.
  Call,
  Pick,  ///< `[formula, a, b]`: a if the formula holds, else b, or with no b, missing.
};

constexpr bool is_window(Op op) { return op >= Op::Count && op <= Op::Average; }

using Literal = std::variant<bool, std::int64_t, double, std::string>;

struct Bound {
  /// With any unit that it takes from the other bound. Never negative.
  trace::Duration length;
  bool open = false;
  std::optional<ConstantId> constant;  ///< Where the length came from, if not from a literal.

  bool operator==(const Bound&) const = default;
};

struct Interval {
  Bound lower;
  std::optional<Bound> upper;
  Span span;  ///< Where it was first written.

  /// Whether it admits age 0 however its constants are set.
  [[nodiscard]] bool starts_now() const {
    return lower.length.amount.billionths == 0 && !lower.open && !lower.constant;
  }
  [[nodiscard]] bool is_untimed() const { return starts_now() && !upper; }
};

/// The interval `[0, inf)`, which every graph has.
inline constexpr IntervalId kUntimed{0};

struct Timing {
  IntervalId interval = kUntimed;
  bool strict = false;  ///< Leaves the row itself out.

  auto operator<=>(const Timing&) const = default;
};

struct Node {
  Op op;
  Kind kind;
  std::vector<NodeId> operands;
  /// Timing for Until, Since, TimeLeft, Excess and windows; what its name says for the others.
  std::variant<std::monostate, Literal, ConstantId, FieldId, Timing, VariableId, FunctionId> detail;

  bool operator==(const Node&) const = default;
  bool operator<(const Node& other) const;
};

/// Equal nodes have equal ids, and a node's id is greater than those of its operands.
class Graph {
 public:
  Graph();

  NodeId add(Node node, Span span = {});
  IntervalId add(const Interval& interval);

  /// Adding a node invalidates the reference.
  const Node& operator[](NodeId id) const { return nodes_[index(id)].node; }
  const Interval& operator[](IntervalId id) const { return intervals_[index(id)]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] const std::vector<Interval>& intervals() const { return intervals_; }

  /// Where the node was first written; empty if the compiler made it up.
  [[nodiscard]] Span span(NodeId id) const { return nodes_[index(id)].span; }
  /// Whether it is or holds an Until, a Since, a TimeLeft or an Excess, outside any window.
  [[nodiscard]] bool is_temporal(NodeId id) const { return nodes_[index(id)].temporal; }
  /// Whether it is or holds an Until or a TimeLeft, so that later rows may decide it.
  [[nodiscard]] bool looks_ahead(NodeId id) const { return nodes_[index(id)].looks_ahead; }

 private:
  struct Entry {
    Node node;
    Span span;
    bool temporal;
    bool looks_ahead;
  };
  std::vector<Entry> nodes_;
  std::map<Node, NodeId> ids_;
  std::vector<Interval> intervals_;
};

}  // namespace vigil::logic

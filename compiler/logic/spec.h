// A checked specification: what every engine starts from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/logic/graph.h"
#include "vigil/trace/schema.h"

namespace vigil::logic {

struct Field {
  trace::FieldRequest request;
  bool declared = false;
  bool hold = false;  ///< A missing value is replaced by the last one that was not.
  Span span;          ///< Its declaration, else its first use.
};

struct Constant {
  std::string name;
  /// After `--set`. A number without a unit is a Literal; a Constant node names no Duration.
  std::variant<Literal, trace::Duration> value;
};

/// A formula with the words in which the user gave it, for reports.
struct Condition {
  NodeId node;
  std::string text;  ///< Without braces or outer parentheses, on one line.
};

/// Picks the stretches of the trace, each of which is judged as a trace of its own.
struct Scope {
  enum class Kind : std::uint8_t { Globally, Before, After, Between, AfterUntil };
  Kind kind = Kind::Globally;
  std::optional<Condition> opens;   ///< Q, judged on the whole trace, as R is.
  std::optional<Condition> closes;  ///< R
  bool every_opening = false;       ///< For After: a stretch from every Q, not just the first.
};

/// In each stretch, `trigger -> demand` must hold at the rows that `at` and `window` pick.
struct Property {
  std::string name;
  std::string text;  ///< The sentence or formula as written, on one line.
  Span span;
  Scope scope;

  enum class At : std::uint8_t { EveryRow, FirstRow };
  At at = At::EveryRow;
  /// For EveryRow: only the rows whose time since the stretch began lies in it. A property with a
  /// window has no temporal operator outside Op::Whole.
  IntervalId window = kUntimed;

  std::optional<Condition> trigger;
  Condition demand;
  /// What the demand looks for, maintains or forbids, if it does just one of these.
  std::optional<Condition> sought;
};

struct Spec {
  Source source;
  Graph graph;
  std::vector<Field> fields;  ///< By FieldId; only those that a property uses.
  std::vector<Constant> constants;
  trace::ClockRequest clock;
  /// The times that may pass between two rows. It only sizes the queues of a monitor without a
  /// heap.
  std::optional<Interval> period;
  bool clock_wraps = false;  ///< The clock's field is declared `u32`.
  std::vector<Property> properties;
};

}  // namespace vigil::logic

// Claims: statements about a segment of the trace, whose variables name rows and list items.
// ParTraP ends here.
//
// Note [Judging a claim]. A claim is judged on a segment, a range of rows, and has one of the five
// values of vigil::Truth. A segment is *open* while rows to come could lie in it: the trace's end
// is open, and the segment is cut neither by a later row nor by a `within` whose limit the clock
// has passed. On a segment that is not open every claim is False or True. Below, `so far` is
// TrueSoFar on an open segment and True on any other; `not` mirrors the order of the values, `and`
// is the least and `or` the greatest.
//
//   Absence      False if there is a match, else `so far`
//   Occurrence   True with enough matches, else `not so far`
//   After, Before, Given
//                Each instance is the part, judged for one match. With First or Last, the claim is
//                its instance, or `so far` if it has none. With Each, it is the `and` of `so far`
//                and all instances. On an open segment an instance of Last or Given is Unknown.
//   Since        The `and` of `so far` and an instance for each match of the opening event. On an
//                open segment, one that a set has yet to close is Unknown: a row to come may
//                complete a match that begins among those that were read.
//   Between      The same, but a stretch that does not close is no instance, unless the segment is
//                open. It is then Unknown if the part uses a variable of the closing event, or is
//                less than TrueSoFar on the rest of the segment; otherwise it is TrueSoFar.
//   ForAll, Exists   The `and`, or the `or`, over the items. What is no list has no items.
//
// Note [Blame]. A claim *fails* if it is False; or, at Ending::Worst, if it is less than TrueSoFar.
// The *context* of a claim is the last row of the match of the nearest scope around it (the opening
// one for Between and Since), or row 0. A failing claim blames rows, and a row counts once:
//
//   Absence      the last row of each match
//   And, ForAll  what the parts blame
//   Implies      what its right side blames, if `not` its left side fails
//   scopes       what the parts of the failing instances blame. But an instance of Before with
//                Each blames the last row of its own match, as does an Unknown one whose part
//                blames nothing or was not judged.
//   the others   the context
//
// Triggers are counted in the same places: each Absence, each claim that would blame its context,
// and each instance that is not passed on to a part marks its context, whether it fails or not; an
// instance's context is its own match. An Unknown one that blames its match marks it too. A row
// counts once. A trace with no rows has no triggers, but can still fail, at row 0.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vigil/diagnostics/source.h"
#include "vigil/logic/graph.h"

namespace vigil::logic {

enum class ClaimId : std::uint32_t {};

/// Each is bound in one place. An event that is written with no name has one too.
struct Variable {
  std::string name;   ///< Empty if it has none.
  std::string event;  ///< The type of its row; empty if it names an item of a list.
  /// For a row: the Op::Equal of the event's Op::Field and that type.
  NodeId is_of_type{};
  Span span;
};

/// Matches each assignment of distinct rows of the segment to its members on which `where` holds.
/// Matches are ordered by their last row, then their first, then by each member's row in turn.
struct Event {
  std::vector<VariableId> members;
  /// A formula that reads rows only through Op::Of, and has no `prev`, window or temporal operator.
  NodeId where;
  std::string text;  ///< As written, on one line and without outer parentheses.
  Span span;
};

struct Claim {
  enum class Kind : std::uint8_t {
    Absence,
    Occurrence,
    After,
    Before,
    Given,
    Between,  ///< `events` has the opening one and the closing one, as for the next.
    Since,
    ForAll,
    Exists,
    Not,
    And,  ///< Two parts, as for those below.
    Or,
    Implies,
    Equiv,
  };
  enum class Which : std::uint8_t { First, Last, Each };
  /// The pattern that a scope and its part stand for. It is only for words about them.
  enum class Pattern : std::uint8_t { None, FollowedBy, PrecededBy, Prevents };

  Kind kind;
  std::vector<Event> events = {};
  std::vector<ClaimId> parts = {};  ///< Each claim is a part of one other at most.
  Which which = Which::Each;
  /// For After and Before: untimed, or `[0, d]`, the ages of the rows that the part sees. They
  /// count from the match's last row, or back from its first.
  IntervalId within = kUntimed;
  std::int64_t least = 1;  ///< For Occurrence. It is not negative.
  /// For ForAll and Exists. The list is a value under the same rules as an Event's `where`.
  VariableId item{};
  NodeId list{};
  Pattern pattern = Pattern::None;
  /// As written, on one line, without its parts: `after first Start s`, `absence_of Temp`, `and`.
  /// A pattern's scope and part are worded as if they had been written out.
  std::string text = {};
  std::string name = {};  ///< Of the property whose name stood here, if one did.
  Span span = {};
};

/// How a claim is monitored.
struct Strategy {
  enum class Kind : std::uint8_t {
    /// The events that it uses are kept in tables, and it is judged at the end.
    Tables,
    /// The same tables, but each instance of the root is judged on its own row.
    Prompt,
    /// Only the root's instances that are still open are kept.
    Waiting,
    /// It became a formula, which Property::per may run for each key.
    Automata,
  };
  /// Which of a violation's rows a match's only member names.
  enum class Row : std::uint8_t {
    Unknown,
    Own,
    Opening,  ///< Clues::first_opening
    Subject,  ///< Clues::last_subject
  };

  Kind kind = Kind::Tables;
  /// For Automata, which takes no notes: for the root and each part below it, all the way down, the
  /// row of its first event. They have one part each.
  std::vector<Row> rows = {};
};

}  // namespace vigil::logic

// The step IR: a small, typed, structured imperative language that knows nothing of temporal logic.
// Back ends print it and add no meaning of their own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/logic/graph.h"
#include "vigil/monitor/note.h"
#include "vigil/monitor/violation.h"
#include "vigil/step/builtin.h"
#include "vigil/trace/schema.h"

namespace vigil::step {

enum class Type : std::uint8_t {
  Bool,
  Count,  ///< These three are 64-bit integers, whose arithmetic never overflows.
  Time,
  Row,
  Int,       ///< The value of an integer field or expression. It too never overflows.
  Choice,    ///< A position among a field's `choices`.
  Location,  ///< One of a Variable's `locations`.
  Value,     ///< A vigil::Value. In a Variable or a Queue, never a text, list or record.
  Kept,      ///< Only for a Variable: a Value that owns what it points to, and reads as a Value.
  Sum,       ///< Only for a Variable: a vigil::ExactSum.
  Truth,  ///< A vigil::Truth, and never in the state. Not, And and Or are as its header has them.
  /// Only in Unit::words, and never in the state: a bit for each of 64 rows, the first the lowest.
  /// Not, And and Or work bit by bit, and Add wraps around.
  Mask,
};

/// Total and free of effects, so a back end may evaluate it eagerly or lazily.
struct Expr {
  enum class Op : std::uint8_t {
    Integer,  ///< `id` is the value; `column` is the Variable of a Location, the field of a Choice.
    Missing,
    Literal,   ///< Program::literals[id]
    Local,     ///< Function::locals[id]
    Variable,  ///< Unit::variables[id]
    Field,     ///< Of the row being read. If it is missing, and not a Value, it reads as 0.
    Present,   ///< Whether the field is not missing.
    Now,       ///< What the caller gave as the time.
    Row,       ///< What the caller gave as the row's number.
    Lower,     ///< A bound of the interval `id`.
    Upper,
    Ends,  ///< Whether the Ending is `id`.
    Size,  ///< Of Unit::queues[id].
    Cell,  ///< `column` of its entry at the operand's position; arbitrary if there is none.
    Not,
    And,
    Or,
    Select,
    Add,
    Subtract,
    Multiply,
    Remainder,  ///< The divisor is never 0, nor -1 under the least Int.
    Equal,
    Less,
    LessEqual,
    Box,    ///< A Bool or an Int as a Value; or a Choice of the field `column`, as its text.
    Unbox,  ///< A Value that is an Int or missing, as an Int or 0.
    Call,   ///< The Builtin `id`.
    Total,  ///< Of the Sum in the variable `id`, as a Value.
    Average,
    Earlier,   ///< Of two times, or two rows.
    After,     ///< A time and a length of time, added; the nearest time if that overflows.
    EntryRow,  ///< Of the entry of Unit::tables[id] at the operand's position, which must exist.
    EntryTime,
    EntryCell,  ///< Its Value in `column`.
    Shared,     ///< The value `id` of the row being read. Only Program::common assigns to it.
    Lookup,     ///< The item of Unit::arrays[id] at the operand's position, which must exist.
    Xor,        ///< Of two Bools, or two Masks.
    // The rest are only for Unit::words.
    Rows,      ///< How many the word has, from 1 to 64. A Mask's other bits are arbitrary.
    Position,  ///< A place: which of them Field, Present, Shared, Now and Row are about.
    TimeAt,    ///< Of the row at the operand's position, which must exist.
    Reach,     ///< The first position whose time is at least the operand; Rows if there is none.
    Sifted,    ///< The rows that pass Program::sieves[id].
    Spread,    ///< A Bool in every bit.
    Bit,       ///< Of a Mask, at a position under 64.
    Below,     ///< The bits before a position, which is at most 64.
    FirstBit,  ///< The position of a Mask's lowest bit; 64 if it has none.
    LastBit,   ///< The position of its highest. It must have one.
    BitCount,
    /// `[lasts, begins, lower, upper]`: the rows with a witness of that `since` among the word's
    /// own. It is strict if `id` is 1.
    Since,
  };

  Op op = Op::Integer;
  Type type = Type::Bool;
  std::int64_t id = 0;
  std::uint32_t column = 0;
  std::vector<Expr> operands;

  bool operator==(const Expr&) const = default;
};

struct Statement;
using Block = std::vector<Statement>;

/// Gives a local its first value. It is visible to the end of the block.
struct Let {
  std::size_t local;
  Expr value;
};
/// The same for a list, whose items live as long as the local.
struct LetList {
  std::size_t local;
  std::vector<Expr> items;
};
/// To a Local, a Variable, a Cell, a Shared value or the Position. In words, a Mask to a flag.
struct Assign {
  Expr place;
  Expr value;
};
struct Branch {
  Expr condition;
  Block body;
};
/// Runs the first branch whose condition holds. With `repeat`, does so until none does.
struct Choose {
  std::vector<Branch> branches;
  bool repeat = false;
};
struct Push {
  std::size_t queue;
  std::vector<Expr> cells;
};
struct Pop {
  std::size_t queue;
  bool newest = false;
};
struct Clear {
  std::size_t queue;
};
/// Tells the host of `copies` violations of the unit's property.
struct Violate {
  Expr row;
  Expr time;
  Expr copies;
  Cause cause;
  std::vector<Expr> clues = {};         ///< None, or the members of vigil::Clues.
  std::vector<Expr> readings = {};      ///< Values.
  std::vector<Expr> own_readings = {};  ///< As in run::Failure.
};
/// Tells the host that a later violation may name this row.
struct Refer {
  Expr row;
};
/// Calls Unit::helpers[helper] with the caller's time and row number.
struct Invoke {
  std::size_t helper;
};

/// A Let whose value is what Unit::tools[tool] makes of some Values. If a regular expression gives
/// up or a function fails, the unit reports nothing more.
struct Use {
  std::size_t local;
  std::size_t tool;
  std::vector<Expr> operands;
  Expr row;  ///< The one to name if the tool fails.
  /// Only for a Call. Unless it holds, the function is not called, and the value is missing.
  Expr guard{Expr::Op::Integer, Type::Bool, 1};
};
/// Adds a number to a Sum, or takes back one that was added.
struct Accumulate {
  std::size_t variable;
  Expr value;
  bool takes_back = false;
};
/// Completes the trace of the key at hand: runs `advance` and a closed `finish` at `time`, the
/// latter's violations having `cause`, and puts all but the shared variables back as at the start.
/// It is the last thing that its function does.
struct EndKey {
  Expr time;
  Cause cause;
};
/// In a Group's own unit: advances the keys whose time has come, and then, if the row has a key,
/// steps that key's units.
struct Visit {
  struct Part {
    Expr value;  ///< A Value.
    bool is_text;
  };
  Expr has_key;
  std::vector<Part> parts;
  bool joins = false;  ///< Whether each part is a vigil::Joined.
};

/// As vigil::Segment.
struct Segment {
  Expr from{Expr::Op::Integer, Type::Row, 0};
  Expr to{Expr::Op::Integer, Type::Row, kNoRow};
  Expr earliest{Expr::Op::Integer, Type::Time, INT64_MIN};
  Expr latest{Expr::Op::Integer, Type::Time, kNever};
};
/// Adds the row being read to a table, but never within a Scan of it. If the table is full, the
/// unit reports nothing more.
struct Append {
  std::size_t table;
  std::vector<Expr> cells = {};
  Expr needed_from = Segment().earliest;  ///< Entries before this time may be forgotten.
};
/// Runs the body for each entry of a table that lies in the segment and has the key, for as long as
/// `goes_on` holds.
struct Scan {
  std::size_t entry;  ///< The local that has its position.
  std::size_t table;
  std::optional<std::size_t> index;
  std::vector<Expr> key = {};
  Segment segment = {};
  bool backwards = false;
  Expr goes_on = {};
  Block body;
};
/// No later Scan meets the entry.
struct Drop {
  std::size_t table;
  Expr entry;
};
/// Adds a row to one of Unit::row_sets, and runs the body if it was not there.
struct Mark {
  std::size_t set;
  Expr row;
  Block body;
};
struct Unmark {
  std::size_t set;
};
/// Gives the host a vigil::Note.
struct Tell {
  Note::Kind kind;
  std::size_t id = 0;
  Expr row{Expr::Op::Integer, Type::Row};
  Expr end{Expr::Op::Integer, Type::Row};
  Expr time{Expr::Op::Integer, Type::Time};
  Expr truth{Expr::Op::Integer, Type::Truth};
  std::vector<Expr> values = {};
  bool is_root = false;
};

struct Statement {
  std::variant<Let, LetList, Assign, Choose, Push, Pop, Clear, Violate, Refer, Invoke, Use,
               Accumulate, EndKey, Visit, Append, Scan, Drop, Mark, Unmark, Tell>
      what;
};

struct Local {
  std::string name;
  Type type;
};

struct Function {
  std::string name;
  std::vector<Local> locals;
  Block body;
};

struct Variable {
  std::string name;
  Type type;
  std::int64_t initial = 0;  ///< A Value starts missing.
  std::vector<std::string> locations;
  std::int64_t least = INT64_MIN;  ///< For an Int.
  std::int64_t most = INT64_MAX;
  std::size_t field = 0;  ///< For a Choice.
  automata::Role role = automata::Role::State;
};

struct Queue {
  std::string name;
  std::vector<Local> columns;
  automata::Extent extent = {};
  bool run_length = false;  ///< Whether an entry can stand for any number of rows.
  automata::Role role = automata::Role::State;  ///< Never Shared.
};

/// A vigil::EventTable.
struct Table {
  std::string name;
  std::size_t width;
  std::vector<std::vector<std::size_t>> indices;
};

/// Works on text or calls a function, with memory that is no part of the state.
struct Tool {
  enum class Kind : std::uint8_t { Lower, Matches, Extract, Call };
  Kind kind;
  std::string pattern = {};
  std::size_t function = 0;  ///< For a Call, among Program::functions.

  [[nodiscard]] bool is_regex() const { return kind == Kind::Matches || kind == Kind::Extract; }
  [[nodiscard]] bool may_fail() const { return kind != Kind::Lower; }
};

/// Constants, for Expr::Op::Lookup.
struct Array {
  std::string name;
  std::vector<std::uint32_t> items;
};

/// What the host must know of a key's state after a `step` or an `advance`.
struct Rest {
  Expr is_fresh;  ///< Whether it is as good as the state at the start.
  Expr wake;      ///< When `advance` will next do something, or kNever.
};

/// The state and code of one property.
struct Unit {
  std::size_t property = 0;
  std::vector<Variable> variables;
  std::vector<Queue> queues;
  std::optional<std::size_t> triggers;  ///< The variable that counts them.
  std::vector<Tool> tools;
  /// A unit with keys has none. `finish` leaves them as they are, so they need not be copied for
  /// it.
  std::vector<Table> tables;
  std::vector<std::string> row_sets;  ///< By name. They are no part of the state.
  /// Present if the state, but for its shared variables, is kept once for each key.
  std::optional<Rest> rest;

  Function step;     ///< Reads one row. Only this may read fields.
  Function advance;  ///< Lets time pass with no row.
  Function finish;   ///< Ends the trace at the given time. Only this may ask how.
  /// Refers to the oldest row that is undecided, and to all from the given row on. It may refer to
  /// others, and to kNoRow.
  Function refer;
  std::vector<Function> helpers;
  /// Does what `step` would do on each of up to 64 rows. A back end may use either.
  std::optional<Function> words;
  std::vector<Array> arrays;
  bool packed = false;  ///< Whether each variable should take as few bytes as its values need.

  /// Whether it has keys, and one of this variable for them all.
  [[nodiscard]] bool shares(std::size_t variable) const {
    return rest && variables[variable].role == automata::Role::Shared;
  }
};

/// The properties that share a key.
struct Group {
  Unit lookup;  ///< Its `step` works out the row's key for one Visit. It has no other code.
  std::vector<std::size_t> units;
  /// Whether nothing in them looks back, so that to miss a key's earlier rows makes up no
  /// violation.
  bool is_forgetful = true;
};

/// A test of one column, which the host makes on a whole batch at once.
struct Sieve {
  std::size_t field = 0;  ///< Or with no `test`, a Shared flag.
  std::optional<Builtin> test;
  std::optional<logic::Literal> literal;  ///< Its second operand, if it has two.
  bool is_foreseen = false;               ///< Then it is no test: `field` is among Program::hints.

  bool operator==(const Sieve&) const = default;
};

/// A formula that looks ahead, over sieves. Each part follows its operands, and the last is the
/// whole.
struct Outlook {
  struct Part {
    enum class Op : std::uint8_t { Sieve, True, Not, And, Or, Xor, Until };
    Op op;
    std::size_t a = 0;  ///< An operand, or the sieve.
    std::size_t b = 0;
    logic::Timing timing = {};

    bool operator==(const Part&) const = default;
  };
  std::vector<Part> parts;

  bool operator==(const Outlook&) const = default;
};

/// As automata::Foresight.
struct Hint {
  std::size_t outlook;
  bool truth;
  bool in_order;

  bool operator==(const Hint&) const = default;
};

struct Program {
  std::vector<trace::FieldRequest> fields;
  std::vector<logic::Literal> literals;
  std::vector<logic::Function> functions;
  std::vector<Unit> units;  ///< By property.
  std::vector<Group> groups;
  /// Reads each row before the others, and sets its Shared values.
  std::optional<Unit> common;
  std::vector<std::string> shared;  ///< The names of those.
  std::vector<Sieve> sieves;
  std::vector<Outlook> outlooks;
  std::vector<Hint> hints;
};

}  // namespace vigil::step

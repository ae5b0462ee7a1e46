// The IR of temporal automata. docs/automata.md gives its semantics.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "vigil/automata/inquiry.h"
#include "vigil/automata/term.h"
#include "vigil/logic/spec.h"
#include "vigil/monitor/violation.h"

namespace vigil::automata {

/// How much is known of a property's violations, which costs memory.
enum class Detail : std::uint8_t {
  First,  ///< The verdict and the first violation. Later ones are reported as far as is free.
  Count,  ///< Also their exact number.
  Each,   ///< Also the row of each.
};

/// What a register means to a network that is kept once for each key.
enum class Role : std::uint8_t {
  State,
  /// Its value changes no verdict while the rest of the state is as at the start, so it does not
  /// keep a key alive.
  Scratch,
  Shared,  ///< There is one for all keys.
};

/// A register of Sort::Time is a clock: it is set to `now`, and guards test its age.
struct Register {
  std::string name;
  Sort sort;
  std::int64_t initial = 0;
  Role role = Role::State;
  bool operator==(const Register&) const = default;
};

struct Column {
  std::string name;
  Sort sort;
  bool operator==(const Column&) const = default;
};

/// What limits the number of a queue's entries. capacity.h turns it into a figure.
struct Extent {
  enum class Kind : std::uint8_t {
    Unlimited,
    Window,    ///< One for a row at most, until the row's age passes `interval`.
    Ripening,  ///< One for a row at most, until the row's age reaches `interval`.
    Runs,      ///< As Window, and further apart than `interval` is wide.
    Lag,       ///< One for a row at most, until all of `formulas` are decided for the row.
    Fixed,     ///< `entries`.
  };
  Kind kind = Kind::Unlimited;
  logic::IntervalId interval = logic::kUntimed;
  std::vector<logic::NodeId> formulas;
  /// Whether losing an entry can only lose violations, and never make one up.
  bool expendable = false;
  std::int64_t entries = 0;
  bool operator==(const Extent&) const = default;
};

/// First in, first out.
struct Queue {
  std::string name;
  std::vector<Column> columns;
  /// Equal neighbours are stored once. Then only the first entry may be read, and a Size says only
  /// whether there is one.
  bool run_length = false;
  Extent extent;
  bool operator==(const Queue&) const = default;
};

/// To a Register or a Cell.
struct Assign {
  Term place;
  Term value;
  bool operator==(const Assign&) const = default;
};
struct Push {
  QueueId queue;
  std::vector<Term> cells;
  Term copies = count(1);  ///< Other than 1 only for a run-length queue.
  bool operator==(const Push&) const = default;
};
struct Pop {
  QueueId queue;
  bool newest = false;  ///< Not for a run-length queue.
  bool operator==(const Pop&) const = default;
};
struct Clear {
  QueueId queue;
  bool operator==(const Clear&) const = default;
};
inline constexpr std::size_t kClues = sizeof(Clues) / sizeof(RowNumber);
/// Reports `copies` violations, of which the first is at `row` and `time`.
struct Violate {
  Term row;
  Term time;
  Term copies;
  Cause cause;
  std::vector<Term> clues = {};  ///< None, or one for each member of vigil::Clues.
  bool operator==(const Violate&) const = default;
};
using Action = std::variant<Assign, Push, Pop, Clear, Violate>;
/// Each sees the effects of those before it.
using Actions = std::vector<Action>;

/// When an edge may be taken. Of the edges of one phase that are enabled, the first is taken.
enum class Phase : std::uint8_t {
  Idle,    ///< Before a row, when time passes, and before the end, for as long as one is enabled.
  Peek,    ///< On a row, for as long as one is enabled.
  Take,    ///< Then once, which consumes the row. If none is enabled, the automaton stays.
  Finish,  ///< At the end, for as long as one is enabled.
};

struct Edge {
  Phase phase;
  LocationId from;
  Term guard;
  Actions actions;
  LocationId to;
  bool operator==(const Edge&) const = default;
};

struct Output {
  WireId wire;
  Term value;
  bool before_row = false;  ///< Read after the Idle phase, rather than after Take.
  bool operator==(const Output&) const = default;
};

/// How an automaton's Take edges become code. It changes no meaning, and where the automaton does
/// not suit it, the lowering uses branches.
enum class Code : std::uint8_t {
  Branches,
  Table,  ///< The location and the truth of the guards' atoms index a table.
  Words,  ///< Arithmetic on a word works out the locations after 64 rows at once.
};

/// It starts at its first location.
struct Automaton {
  std::string name;
  std::vector<std::string> locations;
  std::vector<Edge> edges;
  std::vector<Output> outputs;
  Code code = Code::Branches;
  bool operator==(const Automaton&) const = default;
};

/// A Flag that is worked out anew on each row.
struct Wire {
  std::string name;
  bool operator==(const Wire&) const = default;
};

/// A wire of Module::common, on the same row.
struct Import {
  WireId wire;
  bool operator==(const Import&) const = default;
};

/// A hint, which may be false on any row. It is true only where later rows are already at hand,
/// and show that `formula` is `truth`. See Note [Foresight].
struct Foresight {
  logic::NodeId formula;
  bool truth = true;
  /// Whether it is also false wherever an answer that comes in order could hold up a violation.
  bool in_order = false;
  bool operator==(const Foresight&) const = default;
};

/// Drives a wire by a formula that has no temporal operator, or by a term.
struct Drive {
  WireId wire;
  std::variant<logic::NodeId, Term, Import, Foresight> source;
  bool operator==(const Drive&) const = default;
};

/// Tells later predicates the truth of a past formula that a window in them counts.
struct Feed {
  logic::NodeId formula;
  Term truth;
  bool operator==(const Feed&) const = default;
};

/// Automata that read the rows late, from queues, because their operands look ahead.
struct Replay {
  Term ready;  ///< Whether all is known of the next row.
  /// While `behind`, `now` means `time` to these automata, which is that of the next row.
  Term behind;
  Term time;
  Actions consume;  ///< Drops that row.
  std::vector<Automaton> automata;
  bool operator==(const Replay&) const = default;
};

using Stage = std::variant<Drive, Feed, Automaton, Replay>;

/// A network with this runs once for each key, on the key's rows. Time passes for all keys alike.
/// When a key's trace is complete, its network finishes with a closed end and starts afresh.
struct PerKey {
  std::vector<logic::NodeId> parts;
  Term completes = flag(false);           ///< Read after the last stage.
  std::optional<logic::IntervalId> idle;  ///< As in logic::Keying, as is the next.
  std::optional<logic::NodeId> joins;
  /// The position of an earlier network, with the same `parts` and `joins` and a table of its own,
  /// in whose table this one's keys lie too.
  std::optional<std::size_t> table_of;
  bool operator==(const PerKey&) const = default;
};

/// Readings that are kept from a trigger's row until its obligation is decided.
struct Memo {
  Term triggered;             ///< Read after the last stage.
  std::vector<bool> is_kept;  ///< By reading.
  bool operator==(const Memo&) const = default;
};

/// The automata of one property. Its stages run in order, on each row and at the end.
struct Network {
  std::size_t property = 0;
  std::vector<Wire> wires;
  std::vector<Register> registers;
  std::vector<Queue> queues;
  std::vector<Stage> stages;
  std::optional<RegisterId> triggers;   ///< Counts the rows that triggered an obligation.
  std::vector<logic::NodeId> readings;  ///< Values that go with a violation. See logic/readings.h.
  std::optional<Memo> memo;
  std::optional<PerKey> per_key;
  /// If present, there is nothing else but a register of triggers.
  std::optional<Inquiry> inquiry;

  // As Code, these change no meaning.
  bool skips = false;   ///< Its code passes over the rows on which nothing can move.
  bool packed = false;  ///< Its state takes as few bytes as it can.
  bool operator==(const Network&) const = default;
};

struct Module {
  /// Its graph holds the predicates. Its intervals are parameters, bound when a trace opens.
  logic::Spec spec;
  Detail detail = Detail::Count;
  std::vector<Network> networks;  ///< By property.
  /// Reads each row before the others do, and drives the wires that they import. It has no keys,
  /// reports nothing, and never looks ahead. Its `readings` are the windows that they share.
  std::optional<Network> common;
};

}  // namespace vigil::automata

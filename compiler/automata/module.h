// The IR of temporal automata. docs/architecture.md gives its semantics.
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
};

struct Column {
  std::string name;
  Sort sort;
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
};

/// First in, first out.
struct Queue {
  std::string name;
  std::vector<Column> columns;
  /// Equal neighbours are stored once. Then only the first entry may be read, and a Size says only
  /// whether there is one.
  bool run_length = false;
  Extent extent;
};

/// To a Register or a Cell.
struct Assign {
  Term place;
  Term value;
};
struct Push {
  QueueId queue;
  std::vector<Term> cells;
  Term copies = count(1);  ///< Other than 1 only for a run-length queue.
};
struct Pop {
  QueueId queue;
  bool newest = false;  ///< Not for a run-length queue.
};
struct Clear {
  QueueId queue;
};
inline constexpr std::size_t kClues = sizeof(Clues) / sizeof(RowNumber);
/// Reports `copies` violations, of which the first is at `row` and `time`.
struct Violate {
  Term row;
  Term time;
  Term copies;
  Cause cause;
  std::vector<Term> clues = {};  ///< None, or one for each member of vigil::Clues.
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
};

struct Output {
  WireId wire;
  Term value;
  bool before_row = false;  ///< Read after the Idle phase, rather than after Take.
};

/// It starts at its first location.
struct Automaton {
  std::string name;
  std::vector<std::string> locations;
  std::vector<Edge> edges;
  std::optional<Output> output;
};

/// A Flag that is worked out anew on each row.
struct Wire {
  std::string name;
};

/// Drives a wire by a formula that has no temporal operator, or by a term.
struct Drive {
  WireId wire;
  std::variant<logic::NodeId, Term> source;
};

/// Tells later predicates the truth of a past formula that a window in them counts.
struct Feed {
  logic::NodeId formula;
  Term truth;
};

/// Automata that read the rows late, from queues, because their operands look ahead.
struct Replay {
  Term ready;  ///< Whether all is known of the next row.
  /// While `behind`, `now` means `time` to these automata, which is that of the next row.
  Term behind;
  Term time;
  Actions consume;  ///< Drops that row.
  std::vector<Automaton> automata;
};

using Stage = std::variant<Drive, Feed, Automaton, Replay>;

/// A network with this runs once for each key, on the key's rows. Time passes for all keys alike.
/// When a key's trace is complete, its network finishes with a closed end and starts afresh.
struct PerKey {
  std::vector<logic::NodeId> parts;
  Term completes = flag(false);           ///< Read after the last stage.
  std::optional<logic::IntervalId> idle;  ///< As in logic::Keying, as is the next.
  std::optional<logic::NodeId> joins;
};

/// Readings that are kept from a trigger's row until its obligation is decided.
struct Memo {
  Term triggered;             ///< Read after the last stage.
  std::vector<bool> is_kept;  ///< By reading.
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
  std::optional<Inquiry>
      inquiry;  ///< If present, there is nothing else but a register of triggers.
};

struct Module {
  /// Its graph holds the predicates. Its intervals are parameters, bound when a trace opens.
  logic::Spec spec;
  Detail detail = Detail::Count;
  std::vector<Network> networks;
};

}  // namespace vigil::automata

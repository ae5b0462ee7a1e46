// What generated code and the host agree on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vigil/monitor/event_table.h"
#include "vigil/monitor/kept.h"
#include "vigil/run/monitor.h"
#include "vigil/step/program.h"
#include "vigil/trace/batch.h"

namespace vigil::jit {

/// A unit's state is an array of these. A scalar takes one, unless it is Narrow.
using Slot = std::int64_t;

/// A ring of entries. Its capacity is a power of two and never 0, so that any position can be read.
/// A key's ring starts with room for one entry, which lies in place of `cells` and on from there.
struct Ring {
  std::uint32_t head;
  std::uint32_t size;
  std::uint32_t mask;
  std::uint32_t width;  ///< The slots of an entry.
  Slot* cells;
};

struct KeptSlot {
  Value value;
  Kept* owner;  ///< Null until there is a value.
};

/// A variable that takes less than a slot. Only a packed unit with keys has any: the state of any
/// other is a few words in all.
struct Narrow {
  std::size_t offset = 0;  ///< In bytes.
  unsigned bytes = 0;      ///< 0 for a variable that is not narrow.
  bool is_signed = false;
};

/// Where each part of a unit's state starts, in slots.
struct Layout {
  std::vector<std::size_t> variables;  ///< For a unit's shared ones, among Frame::shared.
  std::vector<std::size_t> queues;
  std::vector<std::size_t> kept;
  std::vector<Slot> initial;   ///< The state at the start, which points to nothing.
  std::size_t shared = 0;      ///< How many shared slots there are.
  std::vector<Narrow> narrow;  ///< By variable.
  /// The bytes of its slots that are its own. In a key's state, those before belong to the unit
  /// before it in the group, and those after may belong to the next. In `initial` they are 0.
  std::size_t first_byte = 0;
  std::size_t end_byte = 0;
};

/// As step::all_units lists them.
std::vector<Layout> layouts_of(const step::Program& program);
/// The slot of a column within an entry. For the number of columns, the entry's width.
std::size_t column_offset(const step::Queue& queue, std::size_t column);

class Runner;

/// Where a table's entries lie for now.
struct Entries {
  const EventTable::Stamp* stamps = nullptr;
  const Value* cells = nullptr;
};

/// The violations that the listener only wants counted: those of `rows` rows, starting at `from`.
/// Generated code adds them to `count`, and does not call the host.
struct Bulk {
  RowNumber from = 0;
  std::uint64_t rows = 0;
  std::int64_t count = 0;
};

struct Frame {
  const TickRange* ranges = nullptr;
  const trace::Column* columns = nullptr;
  const Ticks* times = nullptr;
  const std::uint64_t* sifted = nullptr;  ///< As a Sifter leaves them.
  Slot* shared = nullptr;
  Runner* runner = nullptr;
  const Entries* tables = nullptr;
  /// A column for each Shared value, with room for whole words of rows. A Bool is 0 or 1.
  void* const* common = nullptr;
  Ticks spacing = 0;  ///< From each row of the batch to the next, if known to be even; else 0.
  mutable Bulk bulk = {};
  /// For a group's look-up: where it writes the next row that has a key, and then the key's parts.
  /// If those may not last as long as the batch, it calls host::kVisit instead.
  Slot** noted = nullptr;
};

/// What a row takes in such a column.
constexpr std::size_t shared_bytes(step::Type type) {
  if (type == step::Type::Bool) return 1;
  return type == step::Type::Value ? sizeof(Value) : sizeof(Slot);
}

/// Every generated function has this type. A unit's step runs over a whole batch, and `extra` is
/// the number of rows; but for a key it reads one row, and `extra` is its position in the batch.
/// For a finish, `extra` is the Ending. A key's step and advance return when to wake it, or kFresh.
using Entry = Ticks(Slot* state, const Frame* frame, Ticks now, RowNumber row, std::int64_t extra);

/// Whether one of a unit's entries is generated; one that is not does nothing.
bool has_code(const step::Unit& unit, const step::Function& entry);

/// The name of one of a unit's entries. Units are numbered as step::all_units lists them.
std::string entry_name(std::size_t unit, const step::Function& function);

/// Host functions, which generated code calls by name. Most are those of Runner, and take it first.
namespace host {

/// `void(Ring*)`: makes room for more entries.
inline constexpr const char* kGrow = "vigil_grow";
/// `void(KeptSlot*, const Value*)`
inline constexpr const char* kKeep = "vigil_keep";
/// `void(ExactSum*, Value*)`. The last two write the Value.
inline constexpr const char* kAddToSum = "vigil_add_to_sum";
inline constexpr const char* kTakeFromSum = "vigil_take_from_sum";
inline constexpr const char* kTotal = "vigil_total";
inline constexpr const char* kAverage = "vigil_average";

/// As reach_in_word in time/witnesses.h.
inline constexpr const char* kReach = "vigil_reach";
/// As since_in_word, beside it.
inline constexpr const char* kSince = "vigil_since";

inline constexpr const char* kViolate = "vigil_violate";
inline constexpr const char* kRefer = "vigil_refer";
inline constexpr const char* kUse = "vigil_use";
inline constexpr const char* kEndKey = "vigil_end_key";
inline constexpr const char* kVisit = "vigil_visit";
inline constexpr const char* kAppend = "vigil_append";
inline constexpr const char* kScan = "vigil_scan";
inline constexpr const char* kDrop = "vigil_drop";
inline constexpr const char* kMark = "vigil_mark";
inline constexpr const char* kUnmark = "vigil_unmark";
inline constexpr const char* kTell = "vigil_tell";
/// `void(EventTable::Cursor*, Slot*)`: writes the next entry's position, or -1.
inline constexpr const char* kNext = "vigil_next";

/// `void(Value* operands)`: leaves the result in the first of its two values.
std::string builtin_name(step::Builtin builtin);

struct Symbol {
  std::string name;
  void* address;
};
std::vector<Symbol> symbols();

}  // namespace host
}  // namespace vigil::jit

// What an engine offers to the code that drives it over a trace.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/monitor/note.h"
#include "vigil/monitor/types.h"
#include "vigil/monitor/violation.h"
#include "vigil/trace/batch.h"

namespace vigil::run {

struct Derivation;

/// `copies` violations, of which the first is at `row`.
struct Failure {
  std::size_t property = 0;
  RowNumber row = kNoRow;
  Ticks time = 0;
  std::int64_t copies = 1;
  Cause cause = Cause::Row;
  RowNumber decided_at = 0;  ///< The row that was being read.
  Clues clues = {};
  // The rest are valid only during the call.
  std::string_view key = {};  ///< As runtime/monitor/key_text.h writes it.
  /// The values of logic::readings_of on the row `decided_at`, if that row itself decided it; else
  /// none.
  std::span<const Value> readings = {};
  /// None, or the same on `row`, each a number, or missing if it is not known.
  std::span<const Value> own_readings = {};
  /// No engine sets it. It is what the notes said, for a failure that is described after the call.
  const Derivation* derivation = nullptr;
};

class Listener {
 public:
  virtual ~Listener() = default;
  /// Failures do not come in the order of their rows, nor within a batch in that of `decided_at`.
  /// It must not throw, as compiled code calls it.
  virtual void failed(const Failure& failure) = 0;
  /// From which row on the property's failures need only be counted. While it reads a batch, a
  /// monitor may give `counted` the sum of those, in place of calls of `failed`.
  [[nodiscard]] virtual RowNumber counts_from(std::size_t /*property*/) const { return kNoRow; }
  virtual void counted(std::size_t /*property*/, std::int64_t /*violations*/) {}
  /// So many more obligations fail only for want of a past. Later calls may take some back.
  virtual void excused(std::size_t /*property*/, std::int64_t /*count*/) {}
  virtual void noted(std::size_t /*property*/, const Note& /*note*/) {}
  /// A function failed on this row, as `why` says; or if that is empty, a regular expression met
  /// its match limit. The property reports nothing more.
  virtual void gave_up(std::size_t /*property*/, RowNumber /*row*/, std::string_view /*why*/) {}
};

/// How many threads may work on one batch, the caller's among them.
struct Cores {
  std::size_t count = 1;
  bool eager = false;  ///< Whether they do so even where it does not pay. It is for tests.
};

/// A saved state cannot be restored: it is damaged, or is not that of this monitor.
class BadState : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Monitor {
 public:
  virtual ~Monitor() = default;

  /// Only before the first row. Listeners and functions are still called on the caller's thread
  /// alone, and no result changes.
  virtual void spread_over(Cores /*cores*/) {}

  virtual void read(const trace::Batch& batch, Listener& listener) = 0;

  /// Lets time pass with no row, so that deadlines fire. No later row may be earlier than `now`.
  /// An engine may leave the failures for the next row or the end. Requires a row to have been
  /// read.
  virtual void advance(Ticks /*now*/, Listener& /*listener*/) {}

  /// The least time at which `advance` may report a failure, if there is one.
  [[nodiscard]] virtual std::optional<Ticks> next_deadline() const { return std::nullopt; }

  /// Reports what would fail if the trace ended here, and returns each property's triggers. The
  /// monitor stays as it was.
  virtual std::vector<std::int64_t> finish(Ending ending, Listener& listener) const = 0;

  /// Appends the rows that a later failure may name, as its own or among its clues: at least the
  /// oldest of its own, all clues, and all from `from` on. They come in any order, may repeat, and
  /// may be kNoRow. For a property with keys, this visits each live key.
  virtual void undecided(std::size_t property, RowNumber from,
                         std::vector<RowNumber>& rows) const = 0;

  /// The keys that take memory, among the properties that share this one's key.
  [[nodiscard]] virtual std::int64_t live_keys(std::size_t /*property*/) const { return 0; }

  /// Whether the property lost an obligation for want of room, so that it cannot be said to hold.
  [[nodiscard]] virtual bool overflowed(std::size_t /*property*/) const { return false; }

  /// All that it remembers between batches. Only the JIT's monitors can be saved.
  [[nodiscard]] virtual std::string save() const { throw BadState("the engine saves no state"); }
  /// Only before the first row, and with the same automata and ranges. Throws BadState.
  virtual void restore(std::string_view /*saved*/) { throw BadState("the engine saves no state"); }
};

/// Makes a monitor in its first state, given each interval of the plan in ticks.
using Engine = std::function<std::unique_ptr<Monitor>(std::span<const TickRange>)>;

}  // namespace vigil::run

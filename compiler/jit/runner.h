// Runs one unit's machine code for one monitor, and serves the calls that the code makes.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "vigil/jit/abi.h"
#include "vigil/monitor/answer.h"
#include "vigil/monitor/lowercase.h"
#include "vigil/monitor/regex.h"
#include "vigil/monitor/row_set.h"

namespace vigil::run {
class Workers;
}  // namespace vigil::run

namespace vigil::jit {

struct Caller {
  const Callable* function;
  Answer answer = {};
};

using Tool = std::variant<Lowercase, Regex, Caller>;

/// An entry whose code may be replaced while monitors on other threads call it.
class HotEntry {
 public:
  explicit HotEntry(Entry* entry) : entry_(entry) {}
  void replace(Entry* entry) { entry_.store(entry, std::memory_order_release); }
  Ticks operator()(Slot* state, const Frame* frame, Ticks now, RowNumber row,
                   std::int64_t extra) const {
    return entry_.load(std::memory_order_acquire)(state, frame, now, row, extra);
  }

 private:
  std::atomic<Entry*> entry_;
};

struct CompiledUnit {
  const step::Unit* source;
  Layout layout;
  std::vector<Tool> tools;
  HotEntry step;
  HotEntry advance;
  Entry* finish;
  Entry* refer;
};

/// What a monitor's units share during one call on it.
struct Call {
  run::Listener* listener = nullptr;
  const std::uint64_t* sifted = nullptr;  ///< As in Frame.
  std::vector<RowNumber>* referred = nullptr;
  void* const* common = nullptr;    ///< As in Frame.
  run::Workers* workers = nullptr;  ///< While a batch is read, if it may have several threads.
  Ticks spacing = 0;                ///< As in Frame.
};

/// Where a tool failed. `why` is as for run::Listener::gave_up.
struct Fault {
  RowNumber row = kNoRow;
  std::string why = {};
};

class KeyGroup;

class Runner {
 public:
  /// All must outlive it. `group` is the one whose look-up the unit is, if any.
  Runner(const CompiledUnit& code, const TickRange* ranges, Call& call, KeyGroup* group = nullptr);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  [[nodiscard]] const CompiledUnit& code() const { return code_; }
  [[nodiscard]] const Frame* frame() const { return &frame_; }
  [[nodiscard]] bool has_stopped() const { return stopped_; }

  void begin(const trace::Batch& batch) {
    frame_.sifted = call_.sifted;
    frame_.spacing = call_.spacing;
    frame_.columns = batch.columns.data();
    frame_.times = batch.times;
    frame_.common = call_.common;
  }

  /// For a unit without keys.
  void read(Slot* state, const trace::Batch& batch) {
    begin(batch);
    code_.step(state, &frame_, 0, batch.first, static_cast<std::int64_t>(batch.size));
  }
  /// Unless it is null, it hears of violations and of giving up in place of the Call's.
  void divert(run::Listener* listener) { diversion_ = listener; }

  /// Finishes a copy of the state, and returns the triggers that it counts. For a key, those are
  /// only the ones that the end adds to `shared_triggers`. To give up here does not stop the unit.
  std::int64_t try_ending(const Slot* state, Ending ending, Ticks now, RowNumber row);
  [[nodiscard]] std::int64_t shared_triggers() const;

  /// Those of what it keeps besides a State: what all keys share, and the tables of a claim.
  [[nodiscard]] std::size_t bytes() const;

  // For a saved state.
  [[nodiscard]] std::span<Slot> shared() { return shared_; }
  [[nodiscard]] const EventTable& table(std::size_t id) const { return tables_[id]; }
  /// The listener has heard why.
  void stay_stopped() { stopped_ = true; }

  /// From now on the unit reports nothing. `why` is as for run::Listener::gave_up.
  void give_up(RowNumber row, std::string_view why);

  // See Note [When the common unit fails].
  /// For the common unit: a tool that fails is noted, and the others go on.
  void outlive_faults() { outlives_faults_ = true; }
  [[nodiscard]] const std::map<std::size_t, Fault>& faults() const { return faults_; }
  /// Before a batch: the unit reports nothing from that row on. After it, call `settle`.
  void inherit(const Fault& fault) {
    if (fault.row < inherited_.row) inherited_ = fault;
  }
  void settle() {
    if (frame_.bulk.count != 0) call_.listener->counted(code_.source->property, frame_.bulk.count);
    frame_.bulk = {};
    if (inherited_.row != kNoRow) give_up(inherited_.row, inherited_.why);
  }

  /// Until `settle`, violations of the rows in `[from, end)` are only counted. Comes after
  /// `inherit`.
  void count_in_bulk(RowNumber from, RowNumber end) {
    if (stopped_ || inherited_.row != kNoRow || from >= end) return;
    frame_.bulk = {from, static_cast<std::uint64_t>(end - from)};
  }

  // For generated code. Each is the statement of its name in step/program.h.

  /// `words` has the row, time, copies and cause; the row at hand; how many clues, readings and own
  /// readings there are; then those.
  void violate(const Slot* words);
  void refer(RowNumber row);
  void use(std::int64_t tool, const Value* operands, Value* result, RowNumber row);
  void end_key(Slot* state, Ticks time, std::int64_t cause, RowNumber row);
  /// Only for a row that has a key.
  void visit(const Value* parts, RowNumber row);
  /// `words` has the row, its time, the time needed from, and the cells.
  void append(std::int64_t table, const Slot* words);
  /// `words` has the index or -1, whether it goes backwards, the segment, and the key.
  void scan(std::int64_t table, const Slot* words, EventTable::Cursor* cursor);
  void drop(std::int64_t table, std::int64_t entry);
  /// Replaces the row by whether it is new.
  void mark(std::int64_t set, Slot* row);
  void unmark(std::int64_t set);
  /// `words` has a Note's members up to its time; then how many values there are, and those.
  void tell(const Slot* words);

 private:
  [[nodiscard]] run::Listener& listener() const {
    return diversion_ != nullptr ? *diversion_ : *call_.listener;
  }

  const CompiledUnit& code_;
  Call& call_;
  run::Listener* diversion_ = nullptr;
  KeyGroup* group_;
  std::vector<Slot> shared_;
  std::vector<Tool> tools_;
  std::vector<EventTable> tables_;
  std::vector<Entries> entries_;  ///< By table.
  std::vector<RowSet> row_sets_;
  Frame frame_;
  Cause key_end_ = Cause::Row;  ///< While a key's trace is being completed, why.
  bool stopped_ = false;
  bool outlives_faults_ = false;
  std::map<std::size_t, Fault> faults_;  ///< By tool.
  Fault inherited_;
};

}  // namespace vigil::jit

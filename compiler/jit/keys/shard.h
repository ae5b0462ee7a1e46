// Some or all of a group's keys, with their states and timers; and the loop that visits them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "vigil/jit/keys/deadlines.h"
#include "vigil/jit/keys/records.h"
#include "vigil/jit/keys/relay.h"
#include "vigil/jit/runner.h"

namespace vigil::jit {

/// What follows the key in a record: the states of all members, end to end, and then a Timer.
struct RecordLayout {
  explicit RecordLayout(std::span<Runner* const> members);

  Layout states;                     ///< As if of one unit, with an even number of slots.
  std::vector<std::size_t> offsets;  ///< By member, in slots.
  bool is_timed = false;             ///< Else there is no Timer.
};

class Shard {
 public:
  /// So many visits after the last must be there to read. They are only hints.
  static constexpr std::size_t kLookAhead = 128;

  /// All must outlive it. The runners must report to the relay.
  Shard(const RecordLayout& layout, std::span<Runner* const> runners, Relay& relay);
  Shard(const Shard&) = delete;
  Shard& operator=(const Shard&) = delete;
  ~Shard();

  [[nodiscard]] std::size_t size() const { return records_.size(); }
  /// It visits each key.
  [[nodiscard]] std::size_t heap_bytes() const;

  /// Lets the time of each position in `[from, end)` come, and makes the visits, which lie there.
  void read(const trace::Batch& batch, std::span<Visit> visits, std::size_t from, std::size_t end);
  /// Advances the keys whose time has come.
  void advance(Ticks now, RowNumber row) {
    if (timers_.may_be_due(now)) expire(now, row);
  }

  /// No key can fail by time alone before this. `deadlines` has each member's step::Deadline, or
  /// null. Time has passed up to `now`.
  Ticks next_deadline(std::span<Entry* const> deadlines, Ticks now);

  /// Adds a key in its first state, and returns the states, which move with the next key. Null if
  /// the key is there already. Its timer runs from `start_timers` on.
  Slot* admit(const Key& key, Ticks due);
  void start_timers();
  /// When the key is next woken, or kNever. Requires states that `each` gave.
  [[nodiscard]] Ticks due(const Slot* states) const {
    if (!layout_.is_timed) return kNever;
    return reinterpret_cast<const Timer*>(states + layout_.states.initial.size())->due;
  }

  /// Moves each key to the shard for its hash. This one is then of no more use.
  void give_away(const std::function<Shard&(std::uint64_t)>& shard_for);

  /// Calls `act(key, states)` for each key.
  template <class Act>
  void each(Act act) const {
    records_.each([&](KeyId id) { act(records_.key(id), states_of(id)); });
  }
  /// Requires a key that `each` gave.
  static const Slot* states_after(const Key& key) {
    return reinterpret_cast<const Slot*>(&key + 1);
  }

 private:
  struct Member {
    const CompiledUnit* code;
    const Frame* frame;
    std::size_t offset;
  };

  /// The records as Timers wants them.
  struct Entries {
    struct Entry {
      Timer timer;
    };
    Entry& operator[](KeyId id) const { return *reinterpret_cast<Entry*>(first + id * stride); }
    char* first;
    std::size_t stride;
  };

  [[nodiscard]] Slot* states_of(KeyId id) const {
    return reinterpret_cast<Slot*>(records_.data(id));
  }
  [[nodiscard]] Entries entries() const { return {records_.data(0) + state_bytes_, stride_}; }

  template <bool kTimed, bool kAlone>
  void visit_all(const trace::Batch& batch, std::span<Visit> visits, std::size_t from,
                 std::size_t end);
  template <bool kTimed, bool kAlone>
  void make(const Visit& visit, Ticks now, RowNumber row);
  void release_memory(Slot* states) const;
  template <bool kAlone>
  Ticks run(HotEntry CompiledUnit::* entry, Slot* states, Ticks now, RowNumber row,
            std::int64_t extra) const;
  void pass_time(const trace::Batch& batch, std::size_t from, std::size_t end);
  void expire(Ticks now, RowNumber row);
  void set_timer(KeyId id, Ticks wake, Ticks now);

  const RecordLayout& layout_;
  Relay& relay_;
  std::vector<Member> members_;
  std::size_t state_bytes_;
  std::size_t stride_;
  Records records_;
  Deadlines timers_;
};

}  // namespace vigil::jit

// The properties that share a key: one table, and in it the state of each of their units.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "vigil/jit/runner.h"
#include "vigil/jit/state.h"
#include "vigil/monitor/heap_room.h"
#include "vigil/monitor/key_table.h"

namespace vigil::jit {

class KeyGroup {
 public:
  /// All must outlive it.
  KeyGroup(const CompiledUnit& lookup, std::span<Runner* const> members, const TickRange* ranges,
           Call& call);
  KeyGroup(const KeyGroup&) = delete;
  KeyGroup& operator=(const KeyGroup&) = delete;
  ~KeyGroup();

  [[nodiscard]] std::size_t size() const { return table_.size(); }
  /// Those of the table and of the states in it. It visits each key.
  [[nodiscard]] std::size_t bytes();

  void read(const trace::Batch& batch);
  /// Advances the keys whose time has come.
  void advance(Ticks now, RowNumber row) {
    if (table_.may_expire(now)) expire(now, row);
  }
  // For the look-up, which runs over a whole batch before any key is visited.
  void note(std::span<const Value> parts, RowNumber row);
  void give_up(RowNumber row, std::string_view why) {
    gave_up_at_ = row;
    why_ = why;
  }

  /// Calls `visit(state)` with the member's part of each key, which is then the Call's.
  template <class Visit>
  void each_state(const Runner& runner, Visit visit) {
    for (const Member& member : members_) {
      if (member.runner != &runner) continue;
      table_.each([&](KeyId id) {
        call_.key = table_.text(id);
        visit(states_.all_of(id) + member.offset);
      });
    }
  }

 private:
  struct Member {
    Runner* runner;
    std::size_t offset;
  };

  struct Key {
    const char* chars =
        nullptr;  ///< Null if it lies in `spelled_`, where it follows the last such.
    std::uint32_t size = 0;
    std::uint32_t hash = 0;
    RowNumber row = 0;
  };

  /// Lets the time of these positions come, the first of which is `from`.
  void pass_time(const trace::Batch& batch, std::size_t from, std::size_t end);
  std::string_view spell(std::span<const Value> parts);
  void prefetch(std::size_t position);
  void step(std::string_view key, std::uint32_t hash, Ticks now, RowNumber row,
            std::int64_t position);
  void expire(Ticks now, RowNumber row);
  Ticks run(HotEntry CompiledUnit::* entry, KeyId id, Ticks now, RowNumber row, std::int64_t extra);
  void release_all(KeyId id);

  Call& call_;
  Runner lookup_;
  State lookup_state_;
  std::vector<Member> members_;
  std::vector<Slot> initial_;  ///< The states of all members, end to end.
  KeyTable<HeapRoom> table_;
  Slab<Slot> states_;         ///< Those of no key hold nothing of use.
  bool key_is_cell_ = false;  ///< Then a text lasts as long as its batch.
  bool joins_ = false;
  std::vector<Key> keys_;  ///< For the rows of the batch that are visited.
  std::vector<char> spelled_;
  std::size_t spelled_size_ = 0;
  RowNumber gave_up_at_ = kNoRow;
  std::string_view why_;  ///< The look-up owns it, and has stopped.
};

}  // namespace vigil::jit

// The properties that share a key: one table, and in it the state of each of their units.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "vigil/jit/keys/key_form.h"
#include "vigil/jit/keys/relay.h"
#include "vigil/jit/keys/shard.h"
#include "vigil/jit/keys/shards.h"
#include "vigil/jit/runner.h"
#include "vigil/jit/state.h"

namespace vigil::jit {

class KeyGroup {
 public:
  /// All must outlive it.
  KeyGroup(const step::Program& program, const CompiledUnit& lookup,
           std::span<Runner* const> members, const TickRange* ranges, Call& call);
  KeyGroup(const KeyGroup&) = delete;
  KeyGroup& operator=(const KeyGroup&) = delete;

  [[nodiscard]] std::size_t size() const;
  /// Those of the table and of the states in it. It visits each key.
  [[nodiscard]] std::size_t bytes() const;

  void read(const trace::Batch& batch);
  /// Advances the keys whose time has come.
  void advance(Ticks now, RowNumber row);
  /// Runner::try_ending for each key. Returns what the member's own count of triggers lacks.
  std::int64_t try_ending(Runner& member, Ending ending, Ticks now, RowNumber row);
  /// Runs the member's `refer` for each key.
  void refer(const Runner& member, RowNumber from) const;

  /// As Shard::next_deadline, but `deadlines` is by property.
  Ticks next_deadline(std::span<Entry* const> deadlines, Ticks now);

  // For a saved state.
  [[nodiscard]] Runner& lookup() { return lookup_; }
  [[nodiscard]] Slot* lookup_state() { return lookup_state_.slots(); }
  [[nodiscard]] std::span<Runner* const> members() const { return members_; }
  [[nodiscard]] const RecordLayout& layout() const { return layout_; }
  [[nodiscard]] KeyForm& form() { return form_; }
  /// Before the first row there is one.
  [[nodiscard]] std::span<Shard* const> tables() const { return tables_; }
  /// What the member's own count of triggers lacks, as its keys have been spread.
  [[nodiscard]] std::int64_t spread_triggers(const Runner& member) const;

  // For the look-up, which runs over a whole batch before any key is visited.
  void note(const Value* parts, RowNumber row);
  void give_up(RowNumber row, std::string_view why) {
    gave_up_at_ = row;
    why_ = why;
  }

 private:
  std::span<Visit> look_up(const trace::Batch& batch);
  void visit_whole(const trace::Batch& batch, std::span<Visit> visits);
  void spread();
  [[nodiscard]] std::size_t position_of(const Runner& member) const;

  Call& call_;
  Runner lookup_;
  State lookup_state_;
  std::vector<Runner*> members_;
  RecordLayout layout_;
  KeyForm form_;
  Relay relay_;
  bool can_spread_;
  Gauge gauge_;
  std::unique_ptr<Shard> whole_;  ///< It has this or the next.
  std::unique_ptr<Shards> shards_;
  std::vector<Shard*> tables_;     ///< Those of either.
  std::vector<Slot> noted_;        ///< See Frame::noted.
  std::vector<Visit> visits_;      ///< The first `visit_count_` are those of the batch.
  std::vector<Entry*> deadlines_;  ///< By member.
  std::size_t visit_count_ = 0;
  RowNumber first_row_ = 0;
  RowNumber gave_up_at_ = kNoRow;
  std::string_view why_;  ///< The look-up owns it, and has stopped.
};

}  // namespace vigil::jit

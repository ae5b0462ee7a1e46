// A group's keys in several shards, which threads can read at once.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "vigil/jit/keys/shard.h"
#include "vigil/run/pace.h"

namespace vigil::jit {

/// Whether each key of the group is on its own: nothing that befalls one can change another.
bool can_spread(const step::Program& program, const step::Unit& lookup,
                std::span<Runner* const> members);

/// Tells when the visits are what holds a check up. Keys never move back, so it is slower to say so
/// than the run::Pace that then decides whether workers read them. No result depends on either.
class Gauge {
 public:
  using Clock = std::chrono::steady_clock;

  /// The visits of one more batch took from `start` to `end`.
  bool says_spread(Clock::time_point start, Clock::time_point end, std::size_t rows);

 private:
  Clock::time_point last_end_;
  int score_ = 0;
};

class Shards {
 public:
  /// Takes the keys of `whole`. The rest must outlive it.
  Shards(Shard& whole, std::size_t shards, const RecordLayout& layout, const KeyForm& form,
         std::span<Runner* const> members);

  /// Tells the Call's listener of the failures, on the caller's thread.
  void read(const trace::Batch& batch, std::span<const Visit> visits, const Call& call);
  void advance(Ticks now, RowNumber row, run::Listener& listener);

  /// Those that the member has counted since the keys were spread.
  [[nodiscard]] std::int64_t triggers(std::size_t member) const;

  [[nodiscard]] std::vector<Shard*> all();

 private:
  struct alignas(64) Part {
    Part(const RecordLayout& layout, const KeyForm& form, std::span<Runner* const> originals);
    std::vector<Runner*> copy(std::span<Runner* const> originals);

    Call call;
    std::deque<Runner> runners;
    Relay relay;
    Shard shard;
    std::vector<Visit> visits;
  };

  /// By bits of the hash that no table reads.
  [[nodiscard]] static std::size_t part_of(std::uint64_t hash, std::size_t parts) {
    return (hash >> 40 & 0xFFFF) * parts >> 16;
  }

  std::span<Runner* const> members_;
  std::deque<Part> parts_;
  std::vector<Relay*> relays_;  ///< Those of the parts.
  run::Pace pace_;
  std::vector<Visit*> ends_;  ///< By part, of its visits in the batch.
};

}  // namespace vigil::jit

#include "vigil/jit/keys/shards.h"

#include <algorithm>
#include <utility>

#include "vigil/run/workers.h"

namespace vigil::jit {
namespace {

bool may_fail(const step::Unit& unit) {
  return std::ranges::any_of(unit.tools, &step::Tool::may_fail);
}

/// A count of triggers can be added up afterwards.
bool shares_state(const step::Unit& unit) {
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    if (unit.shares(i) && unit.triggers != i) return true;
  }
  return false;
}

}  // namespace

bool can_spread(const step::Program& program, const step::Unit& lookup,
                std::span<Runner* const> members) {
  // A tool that fails stops its property for every key.
  if (may_fail(lookup) || (program.common && may_fail(*program.common))) return false;
  return std::ranges::none_of(members, [](const Runner* member) {
    return may_fail(*member->code().source) || shares_state(*member->code().source);
  });
}

bool Gauge::says_spread(Clock::time_point start, Clock::time_point end, std::size_t rows) {
  // Below these, to deal the visits out and to wait for the threads costs what it saves.
  constexpr std::chrono::nanoseconds kLeastForRow{25};
  constexpr std::chrono::microseconds kLeastForBatch{30};
  constexpr int kEnough = 16;
  const Clock::duration inside = end - start;
  const Clock::duration outside = start - std::exchange(last_end_, end);
  const bool is_limit =
      inside >= kLeastForBatch && inside >= rows * kLeastForRow && inside > outside;
  score_ = std::max(score_ + (is_limit ? 1 : -2), 0);
  return score_ >= kEnough;
}

Shards::Part::Part(const RecordLayout& layout, const KeyForm& form,
                   std::span<Runner* const> originals)
    : relay(form), shard(layout, copy(originals), relay) {
  call.listener = &relay;
}

std::vector<Runner*> Shards::Part::copy(std::span<Runner* const> originals) {
  std::vector<Runner*> copies;
  copies.reserve(originals.size());
  for (const Runner* original : originals) {
    copies.push_back(&runners.emplace_back(original->code(), original->frame()->ranges, call));
  }
  return copies;
}

Shards::Shards(Shard& whole, std::size_t shards, const RecordLayout& layout, const KeyForm& form,
               std::span<Runner* const> members)
    : members_(members), ends_(shards) {
  for (std::size_t i = 0; i < shards; ++i) {
    relays_.push_back(&parts_.emplace_back(layout, form, members).relay);
  }
  whole.give_away(
      [&](std::uint64_t hash) -> Shard& { return parts_[part_of(hash, shards)].shard; });
}

void Shards::read(const trace::Batch& batch, std::span<const Visit> visits, const Call& call) {
  const std::size_t parts = parts_.size();
  for (std::size_t i = 0; i < parts; ++i) {
    std::vector<Visit>& room = parts_[i].visits;
    room.resize(std::max(room.size(), visits.size() + Shard::kLookAhead));
    ends_[i] = room.data();
  }
  Visit** const ends = ends_.data();
  for (const Visit& visit : visits) *ends[part_of(visit.hash, parts)]++ = visit;

  const auto read_part = [&](std::size_t i) {
    Part& part = parts_[i];
    part.call.sifted = call.sifted;
    part.call.common = call.common;
    for (std::size_t member = 0; member < members_.size(); ++member) {
      const Bulk& bulk = members_[member]->frame()->bulk;
      part.runners[member].begin(batch);
      part.runners[member].frame()->bulk = {bulk.from, bulk.rows};
    }
    part.shard.read(batch, {part.visits.data(), ends[i]}, 0, batch.size);
  };
  const auto start = Gauge::Clock::now();
  if (pace_.spreads() || call.workers->cores().eager) {
    call.workers->run(parts, read_part);
  } else {
    for (std::size_t i = 0; i < parts; ++i) read_part(i);
  }
  pace_.note(batch.size, start, Gauge::Clock::now());
  Relay::merge(relays_, *call.listener);
  for (Part& part : parts_) {
    for (std::size_t member = 0; member < members_.size(); ++member) {
      Bulk& bulk = part.runners[member].frame()->bulk;
      members_[member]->frame()->bulk.count += std::exchange(bulk, {}).count;
    }
  }
}

void Shards::advance(Ticks now, RowNumber row, run::Listener& listener) {
  for (Part& part : parts_) part.shard.advance(now, row);
  Relay::merge(relays_, listener);
}

std::vector<Shard*> Shards::all() {
  std::vector<Shard*> shards;
  shards.reserve(parts_.size());
  for (Part& part : parts_) shards.push_back(&part.shard);
  return shards;
}

std::int64_t Shards::triggers(std::size_t member) const {
  std::int64_t sum = 0;
  for (const Part& part : parts_) sum += part.runners[member].shared_triggers();
  return sum;
}

}  // namespace vigil::jit

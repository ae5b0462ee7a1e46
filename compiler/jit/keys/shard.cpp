#include "vigil/jit/keys/shard.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "vigil/jit/state.h"
#include "vigil/monitor/key_table.h"

namespace vigil::jit {
namespace {

bool has_grown(const Slot* ring) {
  decltype(Ring::mask) mask = 0;
  std::memcpy(&mask, reinterpret_cast<const char*>(ring) + offsetof(Ring, mask), sizeof mask);
  return mask != 0;
}

}  // namespace

RecordLayout::RecordLayout(std::span<Runner* const> members) {
  for (const Runner* runner : members) {
    const Layout& layout = runner->code().layout;
    const std::size_t offset = states.initial.size() - (layout.first_byte > 0 ? 1 : 0);
    offsets.push_back(offset);
    states.initial.resize(offset + layout.initial.size());
    initialise(layout, states.initial.data() + offset);
    for (const std::size_t slot : layout.kept) states.kept.push_back(offset + slot);
    for (const std::size_t slot : layout.queues) states.queues.push_back(offset + slot);
    const step::Expr& wake = runner->code().source->rest->wake;
    is_timed = is_timed || wake.op != step::Expr::Op::Integer || wake.id != kNever;
  }
  states.initial.resize(states.initial.size() + states.initial.size() % 2);
}

Shard::Shard(const RecordLayout& layout, std::span<Runner* const> runners, Relay& relay)
    : layout_(layout),
      relay_(relay),
      state_bytes_(layout.states.initial.size() * sizeof(Slot)),
      stride_(sizeof(Key) + state_bytes_ + (layout.is_timed ? sizeof(Timer) : 0)),
      records_(stride_ - sizeof(Key)) {
  for (std::size_t i = 0; i < runners.size(); ++i) {
    members_.push_back({&runners[i]->code(), runners[i]->frame(), layout.offsets[i]});
  }
}

Shard::~Shard() {
  if (layout_.states.kept.empty() && layout_.states.queues.empty()) return;
  records_.each([&](KeyId id) { release(layout_.states, states_of(id)); });
}

std::size_t Shard::heap_bytes() const {
  std::size_t bytes = records_.heap_bytes() + timers_.heap_bytes();
  records_.each([&](KeyId id) { bytes += jit::heap_bytes(layout_.states, states_of(id)); });
  return bytes;
}

template <bool kAlone>
[[gnu::always_inline]] inline Ticks Shard::run(HotEntry CompiledUnit::* entry, Slot* states,
                                               Ticks now, RowNumber row, std::int64_t extra) const {
  if (kAlone) return (members_[0].code->*entry)(states, members_[0].frame, now, row, extra);
  Ticks wake = kFresh;
  for (const auto& [code, frame, offset] : members_) {
    wake = wake_both(wake, (code->*entry)(states + offset, frame, now, row, extra));
  }
  return wake;
}

[[gnu::always_inline]] inline void Shard::set_timer(KeyId id, Ticks wake, Ticks now) {
  Entries all = entries();
  timers_.set(all, id, next_wake(wake, now));
}

[[gnu::always_inline]] inline void Shard::release_memory(Slot* states) const {
  bool has_any = !layout_.states.kept.empty();
  for (const std::size_t slot : layout_.states.queues) has_any |= has_grown(states + slot);
  if (has_any) release(layout_.states, states);
}

template <bool kTimed, bool kAlone>
[[gnu::always_inline]] inline void Shard::make(const Visit& visit, Ticks now, RowNumber row) {
  const auto step = [&](Slot* states) {
    return run<kAlone>(&CompiledUnit::step, states, now, row, visit.position);
  };
  relay_.name(visit.key);
  KeyId id = visit.guess;
  if (id == 0 || records_.key(id) != visit.key) id = records_.find(visit.key, visit.hash);
  if (id != 0) {
    Slot* const states = states_of(id);
    const Ticks wake = step(states);
    if (wake != kFresh) {
      if (kTimed) set_timer(id, wake, now);
      return;
    }
    if (kTimed) set_timer(id, kNever, now);
    release_memory(states);
    return records_.remove(id, visit.hash);
  }
  id = records_.spare();
  Slot* const states = states_of(id);
  const Slot* const initial = layout_.states.initial.data();
  for (std::size_t i = 0, size = state_bytes_ / sizeof(Slot); i < size; i += 2) {
    std::memcpy(states + i, initial + i, 2 * sizeof(Slot));
  }
  const Ticks wake = step(states);
  if (wake == kFresh) return release_memory(states);
  records_.add(visit.key, visit.hash);
  if (!kTimed) return;
  entries()[id].timer.due = kNever;
  set_timer(id, wake, now);
}

// A visit waits for memory twice, and no processor can foresee whether its key is new. So a block's
// buckets are fetched two blocks ahead, and read one block ahead in a loop with no branch. What
// that guesses says which record to fetch, and settles the branch at once.
template <bool kTimed, bool kAlone>
[[gnu::flatten]] void Shard::visit_all(const trace::Batch& batch, std::span<Visit> visits,
                                       std::size_t from, std::size_t end) {
  constexpr std::size_t kBlock = kLookAhead / 2;
  constexpr std::size_t kRecordsAhead = 12;
  const auto block = [&](std::size_t start) {
    const std::span<Visit> rest = visits.subspan(std::min(start, visits.size()));
    return rest.first(std::min(kBlock, rest.size()));
  };
  const auto guess = [&](std::size_t start) {
    // Among few keys, a guess would often be out of date.
    if (records_.size() < 8 * kBlock) return;
    for (Visit& visit : block(start)) visit.guess = records_.guess(visit.hash);
  };
  const Ticks* const times = batch.times;
  const RowNumber first = batch.first;
  guess(0);
  for (std::size_t start = 0; start < visits.size(); start += kBlock) {
    guess(start + kBlock);
    for (const Visit& visit : block(start)) {
      records_.prefetch_bucket((&visit)[kLookAhead].hash);
      records_.prefetch_record((&visit)[kRecordsAhead].guess);
      if (const Visit& soon = (&visit)[kRecordsAhead / 2]; soon.key.is_long()) {
        records_.prefetch_bytes(soon.guess);
      }
      const std::size_t position = visit.position;
      const Ticks now = times[position];
      if (kTimed) {
        if (timers_.may_be_due(now)) [[unlikely]]
          pass_time(batch, from, position + 1);
        from = position + 1;
      }
      make<kTimed, kAlone>(visit, now, first + visit.position);
    }
  }
  if (kTimed && from < end && timers_.may_be_due(times[end - 1])) pass_time(batch, from, end);
}

void Shard::read(const trace::Batch& batch, std::span<Visit> visits, std::size_t from,
                 std::size_t end) {
  const bool is_alone = members_.size() == 1;
  const auto loop =
      layout_.is_timed
          ? (is_alone ? &Shard::visit_all<true, true> : &Shard::visit_all<true, false>)
          : (is_alone ? &Shard::visit_all<false, true> : &Shard::visit_all<false, false>);
  (this->*loop)(batch, visits, from, end);
}

void Shard::give_away(const std::function<Shard&(std::uint64_t)>& shard_for) {
  records_.each([&](KeyId id) {
    const std::uint64_t hash = records_.key(id).hash();
    Shard& heir = shard_for(hash);
    const KeyId new_id = heir.records_.spare();
    std::ranges::copy(layout_.states.initial, heir.states_of(new_id));
    heir.records_.add(records_.key(id), hash);
    std::swap_ranges(records_.data(id), records_.data(id) + state_bytes_,
                     heir.records_.data(new_id));
    if (!layout_.is_timed) return;
    Entries theirs = heir.entries();
    theirs[new_id].timer = {};
    heir.timers_.set(theirs, new_id, entries()[id].timer.due);
  });
}

Ticks Shard::next_deadline(std::span<Entry* const> deadlines, Ticks now) {
  if (!layout_.is_timed) return kNever;
  // A timer may only be for a key to forget something. Among few keys, each can be asked.
  constexpr std::size_t kMostAsked = 256;
  Entries all = entries();
  if (records_.extent() > kMostAsked) return timers_.none_before(all, now);
  Ticks first = kNever;
  records_.each([&](KeyId id) {
    const Ticks due = all[id].timer.due;
    for (std::size_t i = 0; i < members_.size() && due < first; ++i) {
      if (deadlines[i] == nullptr) continue;
      const Ticks own =
          deadlines[i](states_of(id) + members_[i].offset, members_[i].frame, 0, 0, 0);
      first = std::min(first, std::max(own, due));
    }
  });
  return first;
}

Slot* Shard::admit(const Key& key, Ticks due) {
  const std::uint64_t hash = key.hash();
  if (records_.find(key, hash) != 0) return nullptr;
  const KeyId id = records_.spare();
  std::ranges::copy(layout_.states.initial, states_of(id));
  records_.add(key, hash);
  if (layout_.is_timed) entries()[id].timer = {due};
  return states_of(id);
}

void Shard::start_timers() {
  if (!layout_.is_timed) return;
  Entries all = entries();
  std::vector<std::pair<Ticks, KeyId>> order;
  order.reserve(size());
  records_.each(
      [&](KeyId id) { order.emplace_back(std::exchange(all[id].timer.due, kNever), id); });
  std::ranges::sort(order);
  for (const auto& [due, id] : order) timers_.set(all, id, due);
}

[[gnu::noinline]] void Shard::pass_time(const trace::Batch& batch, std::size_t from,
                                        std::size_t end) {
  for (std::size_t i = from; i < end; ++i) {
    advance(batch.times[i], batch.first + static_cast<RowNumber>(i));
  }
}

void Shard::expire(Ticks now, RowNumber row) {
  Entries all = entries();
  while (const KeyId id = timers_.first_due(all, now)) {
    const Key& key = records_.key(id);
    const std::uint64_t hash = key.hash();
    records_.prefetch_bucket(hash);
    relay_.set_due(all[id].timer.due);
    relay_.name(key);
    timers_.set(all, id, kNever);
    const Ticks wake = run<false>(&CompiledUnit::advance, states_of(id), now, row, 0);
    if (wake != kFresh) {
      set_timer(id, wake, now);
      continue;
    }
    release_memory(states_of(id));
    records_.remove(id, hash);
  }
  relay_.set_due(kNever);
}

}  // namespace vigil::jit

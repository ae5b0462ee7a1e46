#include "vigil/jit/key_group.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "vigil/jit/compiled.h"
#include "vigil/run/workers.h"
#include "vigil/step/walk.h"

namespace vigil::jit {
namespace {

/// While it lasts, the Call's units report through the relay.
class Relaying {
 public:
  Relaying(Call& call, Relay& relay)
      : call_(call), listener_(std::exchange(call.listener, &relay)) {
    relay.pass_to(listener_);
  }
  Relaying(const Relaying&) = delete;
  Relaying& operator=(const Relaying&) = delete;
  ~Relaying() { call_.listener = listener_; }

 private:
  Call& call_;
  run::Listener* listener_;
};

/// Notes the row that the first failure blames.
struct Probe : run::Listener {
  void failed(const run::Failure& failure) override { row = row.value_or(failure.row); }
  std::optional<RowNumber> row;
};

Visit visit_of(Key key, RowNumber position) {
  return {key, key.hash(), static_cast<std::uint32_t>(position), 0};
}

}  // namespace

KeyGroup::KeyGroup(const step::Program& program, const CompiledUnit& lookup,
                   std::span<Runner* const> members, const TickRange* ranges, Call& call)
    : call_(call),
      lookup_(lookup, ranges, call, this),
      lookup_state_(lookup.layout),
      members_(members.begin(), members.end()),
      layout_(members),
      form_(program, step::visit_of(*lookup.source)),
      relay_(form_),
      can_spread_(can_spread(program, *lookup.source, members)),
      whole_(std::make_unique<Shard>(layout_, members, relay_)),
      tables_{whole_.get()} {}

std::size_t KeyGroup::size() const {
  std::size_t keys = 0;
  for (const Shard* shard : tables_) keys += shard->size();
  return keys;
}

std::size_t KeyGroup::bytes() const {
  std::size_t bytes = lookup_state_.bytes();
  for (const Shard* shard : tables_) bytes += sizeof *shard + shard->heap_bytes();
  return bytes;
}

void KeyGroup::read(const trace::Batch& batch) {
  const std::span<Visit> visits = look_up(batch);
  for (Runner* member : members_) member->begin(batch);
  if (shards_) return shards_->read(batch, visits, call_);
  const Relaying relaying(call_, relay_);
  if (call_.workers == nullptr || !can_spread_) return visit_whole(batch, visits);
  const auto start = Gauge::Clock::now();
  visit_whole(batch, visits);
  const bool pays = gauge_.says_spread(start, Gauge::Clock::now(), batch.size);
  if (pays || call_.workers->cores().eager) spread();
}

void KeyGroup::spread() {
  // With two shards for each thread, one that is held up leaves work that another can take.
  constexpr std::size_t kMostShards = 16;
  const std::size_t shards = std::min(2 * call_.workers->cores().count, kMostShards);
  shards_ = std::make_unique<Shards>(*whole_, shards, layout_, form_, members_);
  whole_.reset();
  tables_ = shards_->all();
}

void KeyGroup::visit_whole(const trace::Batch& batch, std::span<Visit> visits) {
  std::size_t from = 0;
  if (gave_up_at_ != kNoRow) {
    const auto position = static_cast<std::size_t>(gave_up_at_ - batch.first);
    const auto rest = std::ranges::lower_bound(visits, position, {}, &Visit::position);
    from = position + 1;
    whole_->read(batch, {visits.begin(), rest}, 0, from);
    visits = {rest, visits.end()};
    for (Runner* member : members_) member->give_up(gave_up_at_, why_);
    gave_up_at_ = kNoRow;
  }
  whole_->read(batch, visits, from, batch.size);
}

std::span<Visit> KeyGroup::look_up(const trace::Batch& batch) {
  const std::size_t width = 1 + form_.parts() * sizeof(Value) / sizeof(Slot);
  if (visits_.size() < batch.size + Shard::kLookAhead) {
    visits_.resize(batch.size + Shard::kLookAhead);
    noted_.resize(batch.size * width);
  }
  form_.clear();
  visit_count_ = 0;
  first_row_ = batch.first;
  lookup_.begin(batch);
  Slot* end = noted_.data();
  Frame frame = *lookup_.frame();
  frame.noted = &end;
  lookup_.code().step(lookup_state_.slots(), &frame, 0, batch.first,
                      static_cast<std::int64_t>(batch.size));

  Visit* next = visits_.data() + visit_count_;
  const RowNumber first = batch.first;
  for (const Slot *noted = noted_.data(), *last = end; noted != last; noted += width) {
    *next++ = visit_of(form_.key_of(reinterpret_cast<const Value*>(noted + 1)), *noted - first);
  }
  return {visits_.data(), next};
}

void KeyGroup::note(const Value* parts, RowNumber row) {
  const Key key = form_.key_of(parts);
  visits_[visit_count_++] = visit_of(form_.kept(key), row - first_row_);
}

void KeyGroup::advance(Ticks now, RowNumber row) {
  if (shards_) return shards_->advance(now, row, *call_.listener);
  const Relaying relaying(call_, relay_);
  whole_->advance(now, row);
}

Ticks KeyGroup::next_deadline(std::span<Entry* const> deadlines, Ticks now) {
  deadlines_.clear();
  for (const Runner* member : members_) {
    const std::size_t property = member->code().source->property;
    deadlines_.push_back(member->has_stopped() ? nullptr : deadlines[property]);
  }
  Ticks first = kNever;
  if (std::ranges::all_of(deadlines_, std::logical_not())) return first;
  for (Shard* shard : tables_) first = std::min(first, shard->next_deadline(deadlines_, now));
  return first;
}

std::int64_t KeyGroup::spread_triggers(const Runner& member) const {
  return shards_ ? shards_->triggers(position_of(member)) : 0;
}

std::int64_t KeyGroup::try_ending(Runner& member, Ending ending, Ticks now, RowNumber row) {
  const std::size_t position = position_of(member);
  std::int64_t triggers = spread_triggers(member);
  if (member.code().finish == &do_nothing) return triggers;
  const Relaying relaying(call_, relay_);
  const auto finish = [&](const Key& key, const Slot* states) {
    relay_.name(key);
    return member.try_ending(states + layout_.offsets[position], ending, now, row);
  };
  // See Note [The order of keyed failures]. To finish a key twice takes less memory than to hold
  // its failures.
  Probe probe;
  call_.listener = &probe;
  std::vector<std::pair<RowNumber, const Key*>> failing;
  for (const Shard* shard : tables_) {
    shard->each([&](const Key& key, const Slot* states) {
      triggers += finish(key, states);
      if (probe.row) failing.emplace_back(*std::exchange(probe.row, std::nullopt), &key);
    });
  }
  std::ranges::sort(failing, [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : a.second->is_before(*b.second);
  });
  call_.listener = &relay_;
  for (const auto& [blamed, key] : failing) finish(*key, Shard::states_after(*key));
  return triggers;
}

void KeyGroup::refer(const Runner& member, RowNumber from) const {
  const std::size_t offset = layout_.offsets[position_of(member)];
  for (const Shard* shard : tables_) {
    shard->each([&](const Key& /*key*/, Slot* states) {
      member.code().refer(states + offset, member.frame(), 0, from, 0);
    });
  }
}

std::size_t KeyGroup::position_of(const Runner& member) const {
  return std::ranges::find(members_, &member) - members_.begin();
}

}  // namespace vigil::jit

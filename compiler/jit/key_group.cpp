#include "vigil/jit/key_group.h"

#include <algorithm>
#include <new>
#include <utility>

#include "vigil/monitor/key_text.h"
#include "vigil/step/walk.h"

namespace vigil::jit {
namespace {

bool is_cell(const step::Expr& value) {
  if (value.op != step::Expr::Op::Select) return value.op == step::Expr::Op::Field;
  return is_cell(value.operands[1]) && is_cell(value.operands[2]);
}

}  // namespace

KeyGroup::KeyGroup(const CompiledUnit& lookup, std::span<Runner* const> members,
                   const TickRange* ranges, Call& call)
    : call_(call), lookup_(lookup, ranges, call, this), lookup_state_(lookup.layout) {
  for (Runner* runner : members) {
    const Layout& layout = runner->code().layout;
    const std::size_t offset = initial_.size() - (layout.first_byte > 0 ? 1 : 0);
    members_.push_back({runner, offset});
    initial_.resize(offset + layout.initial.size());
    initialise(layout, initial_.data() + offset);
  }
  states_ = Slab<Slot>(initial_.size());
  const step::Visit& visit = step::visit_of(*lookup.source);
  key_is_cell_ = visit.parts.size() == 1 && is_cell(visit.parts[0].value);
  joins_ = visit.joins;
}

KeyGroup::~KeyGroup() {
  table_.each([&](KeyId id) { release_all(id); });
}

std::size_t KeyGroup::bytes() {
  std::size_t bytes =
      lookup_state_.bytes() + sizeof table_ + table_.heap_bytes() + states_.heap_bytes();
  table_.each([&](KeyId id) {
    for (const Member& member : members_) {
      bytes += heap_bytes(member.runner->code().layout, states_.all_of(id) + member.offset);
    }
  });
  return bytes;
}

void KeyGroup::read(const trace::Batch& batch) {
  keys_.clear();
  spelled_size_ = 0;
  lookup_.begin(batch);
  lookup_.code().step(lookup_state_.slots(), lookup_.frame(), 0, batch.first,
                      static_cast<std::int64_t>(batch.size));

  for (const Member& member : members_) member.runner->begin(batch);
  const char* next_spelled = spelled_.data();
  std::size_t passed = 0;
  const auto reach = [&](std::size_t end) {
    const bool is_due = table_.may_expire(batch.times[end - 1]) || gave_up_at_ != kNoRow;
    if (is_due) pass_time(batch, passed, end);
    passed = end;
  };
  for (std::size_t n = 0; n < keys_.size(); ++n) {
    prefetch(n);
    const auto [chars, size, hash, row] = keys_[n];
    const auto i = static_cast<std::size_t>(row - batch.first);
    reach(i + 1);
    const char* text = chars != nullptr ? chars : std::exchange(next_spelled, next_spelled + size);
    step({text, size}, hash, batch.times[i], row, static_cast<std::int64_t>(i));
  }
  reach(batch.size);
}

void KeyGroup::pass_time(const trace::Batch& batch, std::size_t from, std::size_t end) {
  for (std::size_t i = from; i < end; ++i) {
    const RowNumber row = batch.first + static_cast<RowNumber>(i);
    advance(batch.times[i], row);
    if (row != gave_up_at_) continue;
    for (const Member& member : members_) member.runner->give_up(row, why_);
  }
}

void KeyGroup::note(std::span<const Value> parts, RowNumber row) {
  const bool stays = key_is_cell_ && parts[0].tag == Tag::Text &&
                     (joins_ ? Joined{parts[0]}.is_plain() : parts[0].size != 0);
  const std::string_view text = stays ? parts[0].text() : spell(parts);
  keys_.emplace_back() = {stays ? text.data() : nullptr, static_cast<std::uint32_t>(text.size()),
                          hash_of(text), row};
}

std::string_view KeyGroup::spell(std::span<const Value> parts) {
  for (;;) {
    KeyText text(spelled_.data() + spelled_size_, spelled_.size() - spelled_size_);
    const auto add = [&](auto part) { parts.size() == 1 ? text.write(part) : text.add_part(part); };
    for (const Value part : parts) joins_ ? add(Joined{part}) : add(part);
    if (text.fits()) {
      spelled_size_ += text.size();
      return text.text();
    }
    spelled_.resize(2 * (spelled_size_ + text.size()));
  }
}

void KeyGroup::prefetch(std::size_t position) {
  constexpr std::size_t kAhead = 12;
  if (position + 2 * kAhead >= keys_.size()) return;
  table_.prefetch_bucket(keys_[position + 2 * kAhead].hash);
  const KeyId id = table_.prefetch_entry(keys_[position + kAhead].hash);
  if (id != 0) __builtin_prefetch(states_.all_of(id));
}

void KeyGroup::expire(Ticks now, RowNumber row) {
  table_.expire(now, [&](KeyId id) {
    call_.key = table_.text(id);
    return run(&CompiledUnit::advance, id, now, row, 0);
  });
}

void KeyGroup::step(std::string_view key, std::uint32_t hash, Ticks now, RowNumber row,
                    std::int64_t position) {
  call_.key = key;
  const bool has_room = table_.visit(key, hash, now, [&](KeyId id, bool is_new) {
    if (is_new) {
      states_.reach(id);
      std::ranges::copy(initial_, states_.all_of(id));
    }
    return run(&CompiledUnit::step, id, now, row, position);
  });
  if (!has_room) throw std::bad_alloc();
}

Ticks KeyGroup::run(HotEntry CompiledUnit::* entry, KeyId id, Ticks now, RowNumber row,
                    std::int64_t extra) {
  Slot* const states = states_.all_of(id);
  Ticks wake = kFresh;
  for (const auto& [runner, offset] : members_) {
    wake =
        wake_both(wake, (runner->code().*entry)(states + offset, runner->frame(), now, row, extra));
  }
  if (wake == kFresh) release_all(id);
  return wake;
}

void KeyGroup::release_all(KeyId id) {
  for (const auto& [runner, offset] : members_) {
    release(runner->code().layout, states_.all_of(id) + offset);
  }
}

}  // namespace vigil::jit

#include "vigil/jit/key_group.h"

#include <algorithm>
#include <new>

#include "vigil/monitor/key_text.h"

namespace vigil::jit {

KeyGroup::KeyGroup(const CompiledUnit& lookup, std::span<Runner* const> members,
                   const TickRange* ranges, Call& call)
    : call_(call), lookup_(lookup, ranges, call, this), lookup_state_(lookup.layout) {
  for (Runner* runner : members) {
    members_.push_back({runner, initial_.size()});
    const std::vector<Slot>& own = runner->code().layout.initial;
    initial_.insert(initial_.end(), own.begin(), own.end());
  }
  states_ = Slab<Slot>(initial_.size());
}

KeyGroup::~KeyGroup() {
  table_.each([&](KeyId id) { release_all(id); });
}

void KeyGroup::read(const trace::Batch& batch) {
  lookup_.begin(batch);
  for (const Member& member : members_) member.runner->begin(batch);
  lookup_.code().step(lookup_state_.slots(), lookup_.frame(), 0, batch.first,
                      static_cast<std::int64_t>(batch.size));
}

void KeyGroup::expire(Ticks now, RowNumber row) {
  table_.expire(now, [&](KeyId id) {
    call_.key = table_.text(id);
    return run(&CompiledUnit::advance, id, now, row, 0);
  });
}

void KeyGroup::step(std::span<const Value> parts, Ticks now, RowNumber row, std::int64_t position) {
  const bool is_plain = parts.size() == 1 && parts[0].tag == Tag::Text;
  const std::string_view key = call_.key = is_plain ? parts[0].text() : text_of(parts);
  const bool has_room = table_.visit(key, now, [&](KeyId id, bool is_new) {
    if (is_new) {
      states_.reach(id);
      std::ranges::copy(initial_, states_.all_of(id));
    }
    return run(&CompiledUnit::step, id, now, row, position);
  });
  if (!has_room) throw std::bad_alloc();
}

void KeyGroup::give_up(RowNumber row) {
  for (const Member& member : members_) member.runner->give_up(row);
}

std::string_view KeyGroup::text_of(std::span<const Value> parts) {
  for (;;) {
    KeyText text(buffer_.data(), buffer_.size());
    if (parts.size() == 1) {
      text.write(parts[0]);
    } else {
      for (const Value part : parts) text.add_part(part);
    }
    if (text.fits()) return text.text();
    buffer_.grow_to(text.size());
  }
}

Ticks KeyGroup::run(Entry* CompiledUnit::* entry, KeyId id, Ticks now, RowNumber row,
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

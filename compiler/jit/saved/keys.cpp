#include "vigil/jit/saved/keys.h"

#include <algorithm>
#include <array>
#include <vector>

#include "vigil/jit/saved/contents.h"

namespace vigil::jit::saved {
namespace {

using Kind = Key::Kind;

/// By their stored numbers.
constexpr std::array kKinds{Kind::Text, Kind::Integer, Kind::Spelled};

struct Member {
  const Parts* parts;
  std::size_t offset;
};

std::vector<Member> members_of(const KeyGroup& group, std::span<const Parts> parts) {
  std::vector<Member> members;
  for (const Runner* runner : group.members()) {
    members.push_back(
        {&parts[runner->code().source->property], group.layout().offsets[members.size()]});
  }
  return members;
}

void write_key(Writer& out, const Key& key) {
  KeyForm::each_part(key, [&](const KeyForm::Part& part) {
    out.number(std::ranges::find(kKinds, part.kind) - kKinds.begin());
    part.kind == Kind::Integer ? out.integer(part.number) : out.text(part.text);
  });
}

KeyForm::Part read_key_part(Reader& in) {
  const Kind kind = kKinds[in.below(kKinds.size())];
  if (kind == Kind::Integer) return {kind, {}, in.integer()};
  return {kind, in.text()};
}

Ticks read_due(Reader& in, Ticks now) {
  const std::uint64_t wait = in.number();
  Ticks due = kNever;
  if (wait != 0 && __builtin_add_overflow(now, wait, &due)) refuse("a timer is out of range");
  return due;
}

}  // namespace

void write_keys(Writer& out, KeyGroup& group, std::span<const Parts> parts, Ticks now) {
  const std::vector<Member> members = members_of(group, parts);
  out.number(members.size());
  out.number(group.form().parts());
  out.number(group.size());
  for (const Shard* shard : group.tables()) {
    shard->each([&](const Key& key, const Slot* states) {
      write_key(out, key);
      const Ticks due = shard->due(states);
      out.number(due == kNever ? 0 : static_cast<std::uint64_t>(due) - now);
      for (const auto& [own, offset] : members) write(out, *own, states + offset);
    });
  }
}

void read_keys(Reader& in, KeyGroup& group, std::span<const Parts> parts, Ticks now) {
  const std::vector<Member> members = members_of(group, parts);
  KeyForm& form = group.form();
  if (in.number() != members.size()) refuse("other monitors shared it");
  if (in.number() != form.parts()) refuse("it had another number of parts");
  Shard& shard = *group.tables().front();
  std::vector<KeyForm::Part> key(form.parts());
  for (std::size_t left = in.count(); left > 0; --left) {
    for (KeyForm::Part& part : key) part = read_key_part(in);
    form.clear();
    Slot* const states = shard.admit(form.key_from(key), read_due(in, now));
    if (states == nullptr) refuse("a key comes twice");
    for (const auto& [own, offset] : members) read(in, *own, states + offset);
  }
  shard.start_timers();
}

}  // namespace vigil::jit::saved

#include "vigil/jit/state.h"

#include <new>

#include "vigil/jit/slots.h"

namespace vigil::jit {
namespace {

/// The ring at `place`, with its entries copied to the start of new cells. Only the entries are
/// copied, so that the pages of a ring that has emptied stay untouched.
Ring moved(const void* place, std::size_t capacity) {
  const auto ring = get<Ring>(place);
  const Slot* from = ring.mask != 0
                         ? ring.cells
                         : static_cast<const Slot*>(place) + offsetof(Ring, cells) / sizeof(Slot);
  auto* cells = new Slot[capacity * ring.width];
  for (std::size_t n = 0; n < ring.size; ++n) {
    std::copy_n(from + ((ring.head + n) & ring.mask) * ring.width, ring.width,
                cells + n * ring.width);
  }
  return {0, ring.size, static_cast<std::uint32_t>(capacity - 1), ring.width, cells};
}

}  // namespace

void grow(Ring* ring) {
  const auto old = get<Ring>(ring);
  if (old.mask >= INT32_MAX) throw std::bad_alloc();
  put(ring, moved(ring, old.mask == 0 ? 4 : 2 * (std::size_t{old.mask} + 1)));
  if (old.mask != 0) delete[] old.cells;
}

void release(const Layout& layout, Slot* state) {
  for (const std::size_t slot : layout.kept) delete get<KeptSlot>(state + slot).owner;
  for (const std::size_t slot : layout.queues) {
    const auto ring = get<Ring>(state + slot);
    if (ring.mask != 0) delete[] ring.cells;
  }
}

std::size_t heap_bytes(Value value) {
  if (!value.has_items()) return value.tag == Tag::Text ? value.size : 0;
  std::size_t bytes = value.size * sizeof(Value);
  for (std::uint32_t i = 0; i < value.size; ++i) bytes += heap_bytes(value.items[i]);
  return bytes;
}

std::size_t heap_bytes(const Layout& layout, const Slot* state) {
  std::size_t bytes = 0;
  for (const std::size_t slot : layout.kept) {
    const auto kept = get<KeptSlot>(state + slot);
    if (kept.owner != nullptr) bytes += sizeof(Kept) + heap_bytes(kept.value);
  }
  for (const std::size_t slot : layout.queues) {
    const auto ring = get<Ring>(state + slot);
    if (ring.mask != 0) bytes += (std::size_t{ring.mask} + 1) * ring.width * sizeof(Slot);
  }
  return bytes;
}

void duplicate(const Layout& layout, const Slot* from, Slot* to) {
  std::copy_n(from, layout.initial.size(), to);
  for (const std::size_t slot : layout.kept) {
    const auto original = get<KeptSlot>(from + slot);
    if (original.owner == nullptr) continue;
    auto* owner = new Kept(original.value);
    put(to + slot, KeptSlot{owner->value(), owner});
  }
  for (const std::size_t slot : layout.queues) {
    const std::size_t mask = get<Ring>(from + slot).mask;
    if (mask != 0) put(to + slot, moved(from + slot, mask + 1));
  }
}

State::State(const Layout& layout) : layout_(layout), slots_(layout.initial) {
  // Code for a unit with no key takes it that no entry lies in place.
  for (const std::size_t slot : layout.queues) put(&slots_[slot], moved(&slots_[slot], 8));
}

State::State(const Layout& layout, const Slot* original)
    : layout_(layout), slots_(layout.initial.size()) {
  duplicate(layout, original, slots());
}

}  // namespace vigil::jit

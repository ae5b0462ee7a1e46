// The memory of one unit, as generated code expects it.
#pragma once

#include <algorithm>
#include <vector>

#include "vigil/jit/abi.h"

namespace vigil::jit {

void grow(Ring* ring);

inline void initialise(const Layout& layout, Slot* state) {
  std::copy(reinterpret_cast<const char*>(layout.initial.data()) + layout.first_byte,
            reinterpret_cast<const char*>(layout.initial.data()) + layout.end_byte,
            reinterpret_cast<char*>(state) + layout.first_byte);
}

/// Frees what the state points to.
void release(const Layout& layout, Slot* state);

/// Those of a text, or of a list and all that is in it.
std::size_t heap_bytes(Value value);
/// Those of all that the state points to.
std::size_t heap_bytes(const Layout& layout, const Slot* state);

/// Gives `to`, which points to nothing, copies of all that `from` points to.
void duplicate(const Layout& layout, const Slot* from, Slot* to);

/// The state of a unit that has no key, or a copy of any.
class State {
 public:
  /// The layout must outlive it.
  explicit State(const Layout& layout);
  State(const Layout& layout, const Slot* original);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { release(layout_, slots()); }

  Slot* slots() { return slots_.data(); }
  [[nodiscard]] std::size_t bytes() const {
    return slots_.size() * sizeof(Slot) + heap_bytes(layout_, slots_.data());
  }

 private:
  const Layout& layout_;
  std::vector<Slot> slots_;
};

}  // namespace vigil::jit

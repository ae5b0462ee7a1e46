// The memory of one unit, as generated code expects it.
#pragma once

#include <memory>
#include <vector>

#include "vigil/jit/abi.h"

namespace vigil::jit {

class State {
 public:
  /// Both must outlive it.
  State(const step::Unit& unit, const Layout& layout);
  State(const State& other);
  State(State&& other) noexcept = default;
  State& operator=(const State&) = delete;
  State& operator=(State&&) = delete;
  ~State();

  Slot* slots() { return slots_.data(); }
  [[nodiscard]] Slot variable(std::size_t id) const { return slots_[layout_.variables[id]]; }

 private:
  template <class T>
  [[nodiscard]] T get(std::size_t slot) const;
  template <class T>
  void put(std::size_t slot, const T& part);
  void own(std::size_t variable, Value value);

  const step::Unit& unit_;
  const Layout& layout_;
  std::vector<Slot> slots_;
  std::vector<std::unique_ptr<Kept>> owners_;
};

}  // namespace vigil::jit

// The tasks' stacks: mapped once, each above a guard, and used again on each path.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace vigil::runner::child {

class Stacks {
 public:
  /// One of them is for signal handlers.
  explicit Stacks(std::size_t count);

  /// So that `take` makes no system call. It slows a fork.
  void open_all();

  /// Empty if all are in use.
  std::span<std::byte> take();
  void give_back(std::span<std::byte> stack);

  [[nodiscard]] std::span<std::byte> reserved() const { return reserved_; }
  [[nodiscard]] std::span<std::byte> for_signals() const { return for_signals_; }
  [[nodiscard]] bool is_guard(const void* address) const;

 private:
  std::span<std::byte> reserved_;
  std::span<std::byte> for_signals_;
  std::vector<std::byte*> free_;
  bool all_open_ = false;
};

}  // namespace vigil::runner::child

// Note [Fresh state]
// Each path must start as the first did, or what one left behind could hide the next one's fault.
// A fork gives that, but is slow. So once the libraries are loaded, the child copies all its
// writable memory (their data, libc's, thread-local storage, the heap, its own), and copies it back
// after each path.
//
// That restores nothing in the kernel. So a seccomp filter stops any system call that could change
// something there, before it takes effect. The parent then starts a child that forks for each path,
// and runs that path again. The filter is no sandbox: it only picks the method.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace vigil::runner::child {

struct Survey {
  std::vector<std::span<std::byte>> regions;  ///< Private and writable, without the heap.
  std::size_t bytes = 0;                      ///< With the heap.
  bool shares_memory = false;                 ///< Some writable mapping is not the child's alone.
};

/// Leaves out the main stack, the board and `stacks`. Has no regions if /proc cannot be read.
Survey survey_memory(std::span<std::byte> stacks);

/// Must live on the main stack, which it does not restore.
class Snapshot {
 public:
  explicit Snapshot(const Survey& survey);
  void restore() const;

 private:
  std::span<const std::span<std::byte>> regions_;
  const std::byte* copy_;
  std::size_t heap_size_;
};

/// The `si_errno` of a SIGSYS from this filter, as against one that the system has set.
constexpr int kTrapMark = 0x7667;

/// From now on, a system call that a snapshot could not undo raises SIGSYS. False if it cannot.
bool trap_system_calls();

}  // namespace vigil::runner::child

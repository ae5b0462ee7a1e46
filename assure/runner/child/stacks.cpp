#include "stacks.h"

#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <cstring>

#include "heap.h"

namespace vigil::runner::child {
namespace {

constexpr std::size_t kStacksAddress = std::size_t{0x30} << 32;
constexpr std::size_t kStackSize = std::size_t{1} << 20;
/// Wide, so that a large local array does not reach over it into another stack.
constexpr std::size_t kGuardSize = std::size_t{15} << 20;
constexpr std::size_t kStackStride = kGuardSize + kStackSize;

bool open_stack(std::byte* stack) {
  return mprotect(stack, kStackSize, PROT_READ | PROT_WRITE) == 0;
}

}  // namespace

Stacks::Stacks(std::size_t count)
    : reserved_(reserve(kStacksAddress, count * kStackStride + kGuardSize, PROT_NONE),
                count * kStackStride + kGuardSize) {
  for (std::size_t i = count; i-- > 0;) {
    free_.push_back(reserved_.data() + i * kStackStride + kGuardSize);
  }
  for_signals_ = take();
}

void Stacks::open_all() {
  std::erase_if(free_, [](std::byte* stack) { return !open_stack(stack); });
  all_open_ = true;
}

std::span<std::byte> Stacks::take() {
  if (free_.empty() || (!all_open_ && !open_stack(free_.back()))) return {};
  const std::span stack(free_.back(), kStackSize);
  free_.pop_back();
  // Clears what an earlier task left, down to the first stretch that it did not touch. Only a read
  // of an uninitialised variable can tell, and to clear it all would take most of a path's time.
  static constexpr std::array<std::byte, 4096> kUntouched{};
  for (std::size_t end = stack.size(); end > 0; end -= kUntouched.size()) {
    std::byte* const part = stack.data() + end - kUntouched.size();
    if (std::memcmp(part, kUntouched.data(), kUntouched.size()) == 0) break;
    std::memset(part, 0, kUntouched.size());
  }
  return stack;
}

void Stacks::give_back(std::span<std::byte> stack) { free_.push_back(stack.data()); }

bool Stacks::is_guard(const void* address) const {
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(address) -
                             reinterpret_cast<std::uintptr_t>(reserved_.data());
  return offset < reserved_.size() - kGuardSize && offset % kStackStride < kGuardSize;
}

}  // namespace vigil::runner::child

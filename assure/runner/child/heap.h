// The child's malloc: one arena, which can be put back as it was by copying.
#pragma once

#include <cstddef>
#include <span>

namespace vigil::runner::child {

/// All that it may ever use, and the start of that, which it has handed out so far.
std::span<std::byte> heap_reserved();
std::span<std::byte> heap_used();

/// Zeroes memory within the arena, by whichever way is faster.
void clear_heap(std::span<std::byte> part);

/// Anonymous memory, at `hint` if that is free, so that addresses are alike from run to run.
std::byte* reserve(std::size_t hint, std::size_t size, int protection);

}  // namespace vigil::runner::child

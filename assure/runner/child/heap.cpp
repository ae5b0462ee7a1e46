#include "heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "log.h"

namespace vigil::runner::child {
namespace {

constexpr std::size_t kHeapAddress = std::size_t{0x20} << 32;
constexpr std::size_t kHeapSize = std::size_t{1} << 30;
constexpr std::size_t kLargestPage = std::size_t{64} << 10;

/// So much of a block is filled when it is given and when it is freed, so that misuse tends to
/// show.
constexpr std::size_t kPoisoned = 256;

/// Stands before each block. It is never zero, nor what fills a block that is freed.
struct BlockHeader {
  std::uint64_t next_free;  ///< An offset into the arena.
  std::uint32_t size_class;
  std::uint32_t state;
};
constexpr std::uint32_t kInUse = 0x600d'b10c;
constexpr std::uint32_t kFreed = 0xdead'b10c;

std::byte* arena = nullptr;
std::size_t arena_used = 0;
std::array<std::uint64_t, 128> free_blocks{};

// Four sizes to each power of two, from 64 bytes on; below that, multiples of 16.
constexpr std::uint32_t class_of(std::size_t size) {
  const std::size_t units = size == 0 ? 0 : (size - 1) / 16;
  if (units < 8) return static_cast<std::uint32_t>(units);
  const auto shift = static_cast<std::uint32_t>(std::bit_width(units)) - 3;
  return 4 * shift + static_cast<std::uint32_t>(units >> shift);
}

constexpr std::size_t size_of_class(std::uint32_t size_class) {
  if (size_class < 8) return (size_class + 1) * std::size_t{16};
  return (std::size_t{size_class % 4 + 5} << (size_class / 4 - 1)) * 16;
}
static_assert(size_of_class(class_of(129)) == 160 && size_of_class(class_of(4096)) == 4096);
static_assert(class_of(kHeapSize) < std::tuple_size_v<decltype(free_blocks)>);

[[noreturn]] void heap_fault(std::string_view what) {
  end_path(EndingKind::Crash, {what}, SIGABRT);
}

BlockHeader& header_at(std::size_t offset) {
  return *reinterpret_cast<BlockHeader*>(arena + offset - sizeof(BlockHeader));
}

BlockHeader& header_of_live(void* block) {
  const std::size_t offset =
      reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(arena);
  if (offset >= sizeof(BlockHeader) && offset < arena_used && offset % 16 == 0) {
    BlockHeader& header = header_at(offset);
    if (header.state == kInUse && header.size_class < free_blocks.size()) return header;
    if (header.state == kFreed) heap_fault("memory is freed twice");
  }
  heap_fault("free of memory that malloc did not give, or whose neighbour was overrun");
}

void* allocate(std::size_t size, std::size_t alignment) {
  if (arena == nullptr) arena = reserve(kHeapAddress, kHeapSize, PROT_READ | PROT_WRITE);
  // No machine could give this much, so to refuse it is true to life.
  if (size > std::size_t{1} << 47) {
    errno = ENOMEM;
    return nullptr;
  }
  const std::uint32_t size_class = class_of(std::min(size, kHeapSize));
  std::size_t offset = free_blocks[size_class];
  if (offset != 0 && offset % alignment == 0) {
    if (offset >= arena_used || header_at(offset).state != kFreed) {
      heap_fault("the heap is corrupt: a block was overrun");
    }
    free_blocks[size_class] = header_at(offset).next_free;
  } else {
    offset = (arena_used + sizeof(BlockHeader) + alignment - 1) & ~(alignment - 1);
    if (alignment > kHeapSize || offset + size_of_class(size_class) > kHeapSize - kLargestPage) {
      end_path(EndingKind::SizeBound, {"it needs over 1 GiB of heap"});
    }
    arena_used = offset + size_of_class(size_class);
  }
  header_at(offset) = {0, size_class, kInUse};
  std::memset(arena + offset, 0xaa, std::min(size, kPoisoned));
  return arena + offset;
}

void* allocate_aligned(std::size_t alignment, std::size_t size) {
  if (std::has_single_bit(alignment)) return allocate(size, std::max<std::size_t>(alignment, 16));
  errno = EINVAL;
  return nullptr;
}

void release(void* block) {
  if (block == nullptr) return;
  BlockHeader& header = header_of_live(block);
  std::memset(block, 0xdd, std::min(size_of_class(header.size_class), kPoisoned));
  header.state = kFreed;
  header.next_free = free_blocks[header.size_class];
  free_blocks[header.size_class] = static_cast<std::byte*>(block) - arena;
}

}  // namespace

std::byte* reserve(std::size_t hint, std::size_t size, int protection) {
  void* const memory = mmap(reinterpret_cast<void*>(hint), size, protection,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory != MAP_FAILED) return static_cast<std::byte*>(memory);
  constexpr std::string_view kComplaint = "cannot reserve address space; is it limited?\n";
  quit(write(STDERR_FILENO, kComplaint.data(), kComplaint.size()) < 0 ? 2 : 1);
}

std::span<std::byte> heap_reserved() { return {arena, kHeapSize}; }

std::span<std::byte> heap_used() { return {arena, arena_used}; }

void clear_heap(std::span<std::byte> part) {
  constexpr std::size_t kMostToFill = std::size_t{4} << 20;
  if (part.size() > kMostToFill) {
    const std::size_t filled = kMostToFill - (part.data() - arena) % kLargestPage;
    if (madvise(part.data() + filled, part.size() - filled, MADV_DONTNEED) == 0) {
      part = part.first(filled);
    }
  }
  std::memset(part.data(), 0, part.size());
}

}  // namespace vigil::runner::child

// What glibc's manual asks of a replacement, in "Replacing malloc".
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility push(default)
extern "C" {

void* malloc(std::size_t size) noexcept { return vigil::runner::child::allocate(size, 16); }

void free(void* block) noexcept { vigil::runner::child::release(block); }

void* calloc(std::size_t count, std::size_t each) noexcept {
  std::size_t size = 0;
  if (__builtin_mul_overflow(count, each, &size)) size = SIZE_MAX;
  void* const block = vigil::runner::child::allocate(size, 16);
  return block != nullptr ? std::memset(block, 0, size) : nullptr;
}

std::size_t malloc_usable_size(void* block) noexcept {
  namespace child = vigil::runner::child;
  return block != nullptr ? child::size_of_class(child::header_of_live(block).size_class) : 0;
}

void* realloc(void* block, std::size_t size) noexcept {
  if (block == nullptr) return malloc(size);
  const std::size_t had = malloc_usable_size(block);
  if (size > 0 && size <= had) return block;
  void* const moved = size > 0 ? malloc(size) : nullptr;
  if (moved != nullptr) std::memcpy(moved, block, had);
  if (moved != nullptr || size == 0) free(block);
  return moved;
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  return vigil::runner::child::allocate_aligned(alignment, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return memalign(alignment, size);
}

int posix_memalign(void** result, std::size_t alignment, std::size_t size) noexcept {
  void* const block = memalign(alignment, size);
  if (block == nullptr) return errno;
  *result = block;
  return 0;
}

void* valloc(std::size_t size) noexcept { return memalign(getpagesize(), size); }

void* pvalloc(std::size_t size) noexcept {
  const std::size_t page = getpagesize();
  return valloc(std::max(size, (size + page - 1) / page * page));
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

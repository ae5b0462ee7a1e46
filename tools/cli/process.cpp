#include "process.h"

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)
#include <link.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

/// As it is loaded, Highway's library spends 3 ms on measuring this for its own benchmarks. The
/// loader gives it the program's definition instead.
namespace hwy::platform {
std::uint64_t TimerResolution() { return 1; }  // NOLINT(readability-identifier-naming)
}  // namespace hwy::platform

namespace vigil::cli {
namespace {

/// To compile a specification touches some megabytes of heap, and a fault for each small page of
/// them would take a tenth of the run. So this leaves two huge pages at the top of glibc's heap.
/// With another allocator it does no good, and no harm.
[[gnu::constructor(101)]] void start_heap_on_huge_pages() {
  constexpr std::size_t kPage = std::size_t{2} << 20;
  // Once a mapped block has been freed, smaller ones come from the heap, and stay in it.
  void* volatile block = std::malloc(3 * kPage + (kPage >> 2));
  std::free(block);
  block = std::malloc(3 * kPage);
  if (block == nullptr) return;
  const std::size_t before = kPage - reinterpret_cast<std::uintptr_t>(block) % kPage;
  madvise(static_cast<char*>(block) + before, 2 * kPage, MADV_HUGEPAGE);
  // What lies before them stays taken, and untouched.
  if (void* shrunk = std::realloc(block, before)) block = shrunk;
}

std::uint64_t libraries_loaded() noexcept {
  std::uint64_t count = 0;
  const auto read = [](dl_phdr_info* first, std::size_t /*size*/, void* result) {
    *static_cast<std::uint64_t*>(result) = first->dlpi_adds;
    return 1;
  };
  dl_iterate_phdr(read, &count);
  return count;
}

const std::uint64_t kLibrariesAtStart = libraries_loaded();

}  // namespace

void exit_quickly(int status) {
  if (libraries_loaded() != kLibrariesAtStart) return;
  std::fflush(nullptr);
  std::_Exit(status);
}

}  // namespace vigil::cli
#else
void vigil::cli::exit_quickly(int /*status*/) {}
#endif

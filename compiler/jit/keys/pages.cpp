#include "vigil/jit/keys/pages.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace vigil::jit {
namespace {

constexpr std::size_t kLeastMapped = std::size_t{128} << 10;
constexpr std::align_val_t kLine{64};

char* checked(void* mapping, [[maybe_unused]] std::size_t size) {
  if (mapping == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  // Else each look-up among a million keys also misses the TLB. It is only advice, and may fail.
  if (size >= std::size_t{4} << 20) madvise(mapping, size, MADV_HUGEPAGE);
#endif
  return static_cast<char*>(mapping);
}

char* allocate(std::size_t size) {
  if (size < kLeastMapped) return new (kLine) char[size]();
  return checked(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                 size);
}

}  // namespace

Pages::~Pages() {
  if (size_ < kLeastMapped) {
    operator delete[](data_, kLine);
  } else {
    munmap(data_, size_);
  }
}

void Pages::grow_to(std::size_t size) {
#ifdef MREMAP_MAYMOVE
  if (size_ >= kLeastMapped) {
    data_ = checked(mremap(data_, size_, size, MREMAP_MAYMOVE), size);
    size_ = size;
    return;
  }
#endif
  Pages larger;
  larger.data_ = allocate(size);
  larger.size_ = size;
  std::copy_n(data_, size_, larger.data_);
  *this = std::move(larger);
}

}  // namespace vigil::jit

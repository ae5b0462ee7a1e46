// Memory for a table that is read at random, and may grow large.
#pragma once

#include <cstddef>
#include <utility>

namespace vigil::jit {

/// It starts on a cache line, and holds zeros at first. Once it is large it grows without a copy,
/// costs nothing until it is written, and lies in huge pages where the system has them.
class Pages {
 public:
  Pages() = default;
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Pages();

  [[nodiscard]] char* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Keeps the contents, which may move.
  void grow_to(std::size_t size);

 private:
  char* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace vigil::jit

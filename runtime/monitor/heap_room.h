// Storage for any number of keys. See key_table.h.
#ifndef VIGIL_MONITOR_HEAP_ROOM_H
#define VIGIL_MONITOR_HEAP_ROOM_H

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "timers.h"

namespace vigil {

/// An element for each key. It grows by small blocks, so it never holds two copies of itself.
template <class T>
class Slab {
 public:
  T& operator[](KeyId id) { return blocks_[id / kBlock][id % kBlock]; }
  const T& operator[](KeyId id) const { return blocks_[id / kBlock][id % kBlock]; }

  /// `id` is at most 1 more than any before.
  void reach(KeyId id) {
    if (id / kBlock == blocks_.size()) blocks_.emplace_back(kBlock);
  }

 private:
  static constexpr KeyId kBlock = 64;
  std::vector<std::vector<T>> blocks_;
};

struct HeapRoom {
  static constexpr std::size_t kMostKeys = UINT32_MAX - 2;
  static constexpr std::size_t kMostBytes = UINT32_MAX;

  template <class T>
  using Array = Slab<T>;

  /// Half the size of a std::string, and as much in place.
  class Text {
   public:
    Text() = default;
    Text(const Text& other) { assign(other.view()); }
    Text(Text&& other) noexcept { std::swap(bytes_, other.bytes_); }
    Text& operator=(Text other) noexcept {
      std::swap(bytes_, other.bytes_);
      return *this;
    }
    ~Text() { assign({}); }

    void assign(std::string_view text) {
      if (bytes_[kInPlace] == kElsewhere) delete[] view().data();
      bytes_[kInPlace] = 0;
      const bool fits = text.size() <= kInPlace;
      char* const place = fits ? bytes_ : new char[text.size()];
      if (!text.empty()) std::memcpy(place, text.data(), text.size());
      bytes_[kInPlace] = fits ? static_cast<char>(text.size()) : kElsewhere;
      if (fits) return;
      const auto size = static_cast<std::uint32_t>(text.size());
      std::memcpy(bytes_, &size, sizeof size);
      std::memcpy(bytes_ + sizeof size, static_cast<const void*>(&place), sizeof place);
    }

    [[nodiscard]] std::string_view view() const {
      if (bytes_[kInPlace] != kElsewhere)
        return {bytes_, static_cast<std::size_t>(bytes_[kInPlace])};
      std::uint32_t size = 0;
      const char* place = nullptr;
      std::memcpy(&size, bytes_, sizeof size);
      std::memcpy(static_cast<void*>(&place), bytes_ + sizeof size, sizeof place);
      return {place, size};
    }

   private:
    static constexpr std::size_t kInPlace = 15;
    static constexpr char kElsewhere = 16;
    char bytes_[kInPlace + 1]{};  ///< The last is the size of a text that is in place.
  };

  class Buckets {
   public:
    KeyId& operator[](std::size_t position) { return first_[position]; }
    [[nodiscard]] std::size_t size() const { return first_.size(); }

    /// True if it grew, and is empty again. A small table can afford shorter chains.
    bool grow_for(std::size_t keys) {
      constexpr std::size_t kSmall = 1 << 18;
      if (keys * (size() < kSmall ? 4 : 1) <= size()) return false;
      const std::size_t larger = 2 * size();
      first_ = std::vector<KeyId>();
      first_.resize(larger);
      return true;
    }

   private:
    std::vector<KeyId> first_ = std::vector<KeyId>(16);
  };

  /// Where a key's text is put together.
  class Buffer {
   public:
    char* data() { return bytes_.data(); }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    bool grow_to(std::size_t size) {
      if (size > bytes_.size()) bytes_.resize(size);
      return true;
    }

   private:
    std::vector<char> bytes_;
  };
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_HEAP_ROOM_H

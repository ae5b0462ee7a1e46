// Storage for a fixed number of keys of a limited length. See key_table.h.
#ifndef VIGIL_MONITOR_FIXED_ROOM_H
#define VIGIL_MONITOR_FIXED_ROOM_H

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "timers.h"

namespace vigil {

template <std::size_t kKeys, std::size_t kBytes>
struct FixedRoom {
  static constexpr std::size_t kMostKeys = kKeys;
  static constexpr std::size_t kMostBytes = kBytes;

  /// It has one to spare, in which a new key's first row is read even if the table is full.
  template <class T>
  class Array {
   public:
    T& operator[](KeyId id) { return items_[id - 1]; }
    const T& operator[](KeyId id) const { return items_[id - 1]; }
    void reach(KeyId) {}

   private:
    T items_[kKeys + 1]{};
  };

  class Text {
   public:
    void assign(std::string_view text) {
      size_ = static_cast<std::uint16_t>(text.size());
      for (std::size_t i = 0; i < size_; ++i) bytes_[i] = text[i];
    }
    [[nodiscard]] std::string_view view() const { return {bytes_, size_}; }

   private:
    std::uint16_t size_ = 0;
    char bytes_[kBytes]{};
  };

  class Buckets {
   public:
    KeyId& operator[](std::size_t position) { return first_[position]; }
    [[nodiscard]] static constexpr std::size_t size() { return kKeys; }
    static constexpr bool grow_for(std::size_t) { return false; }

   private:
    KeyId first_[kKeys]{};
  };

  class Buffer {
   public:
    char* data() { return bytes_; }
    [[nodiscard]] static constexpr std::size_t size() { return kBytes; }
    static constexpr bool grow_to(std::size_t size) { return size <= kBytes; }

   private:
    char bytes_[kBytes]{};
  };
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_FIXED_ROOM_H

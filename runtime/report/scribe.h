// Joins texts and numbers with no allocation for each, since `--all` words millions of violations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace vigil::report {

/// A part is anything that has these two functions: the most that it can take, and its writing.
namespace part {

inline std::size_t room_for(std::string_view text) { return text.size(); }
inline std::size_t room_for(std::int64_t /*number*/) { return sizeof "-9223372036854775808"; }
std::size_t room_for(char) = delete;

/// Parts are mostly short, and for those a call of memcpy costs more than the copying.
[[gnu::always_inline]] inline char* put(char* out, std::string_view text) {
  const std::size_t size = text.size();
  const auto copy_ends = [&](std::size_t width) {
    std::memcpy(out, text.data(), width);
    std::memcpy(out + size - width, text.data() + size - width, width);
  };
  if (size > 32) {
    std::memcpy(out, text.data(), size);
  } else if (size >= 16) {
    copy_ends(16);
  } else if (size >= 8) {
    copy_ends(8);
  } else if (size >= 4) {
    copy_ends(4);
  } else if (size > 0) {
    copy_ends(1);
    out[size / 2] = text[size / 2];
  }
  return out + size;
}
char* put(char* out, std::int64_t number);

template <class... Parts>
[[gnu::always_inline]] inline std::size_t room_for_all(const Parts&... parts) {
  return (room_for(parts) + ...);
}
template <class... Parts>
[[gnu::always_inline]] inline char* put_all(char* out, const Parts&... parts) {
  ((out = put(out, parts)), ...);
  return out;
}

}  // namespace part

/// Makes texts that last until it is cleared.
class Scribe {
 public:
  template <class... Parts>
  [[gnu::always_inline]] std::string_view join(const Parts&... parts) {
    const std::size_t room = part::room_for_all(parts...);
    if (static_cast<std::size_t>(end_ - next_) < room) add_block(room);
    const char* first = next_;
    next_ = part::put_all(next_, parts...);
    return {first, next_};
  }
  void clear();

 private:
  void add_block(std::size_t room);

  std::vector<std::vector<char>> blocks_;  ///< Each is larger than the one before.
  char* next_ = nullptr;
  char* end_ = nullptr;
};

/// One text that grows.
class Page {
 public:
  template <class... Parts>
  [[gnu::always_inline]] void add(const Parts&... parts) {
    const std::size_t room = part::room_for_all(parts...);
    if (chars_.size() - size_ < room) grow(room);
    size_ =
        static_cast<std::size_t>(part::put_all(chars_.data() + size_, parts...) - chars_.data());
  }
  [[nodiscard]] std::string_view text() const { return {chars_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  void grow(std::size_t room);

  std::vector<char> chars_;
  std::size_t size_ = 0;
};

}  // namespace vigil::report

// The text of a `per` key. Two keys are the same if their texts are.
//
// A text stands as it is, an integer in decimal, and a Boolean as `true` or `false`. A float with a
// whole value below 2^63 is that integer; another has the shortest digits that read back as it. A
// list is `[a,b]` and a record `{key,value,...}`, with each text inside in double quotes, and any
// quote in it doubled. The parts of a key that has several are joined by commas, and one that holds
// a comma or a quote is quoted likewise.
//
// The parts of a claim's key must be the same just if they are equal by `==`. So there a Boolean is
// 1 or 0, a missing part is `null`, a record is `{key:value,...}` in the order of its keys, and a
// text is quoted if it could be taken for something else.
#ifndef VIGIL_MONITOR_KEY_TEXT_H
#define VIGIL_MONITOR_KEY_TEXT_H

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "compare.h"
#include "value.h"

namespace vigil {

/// A part of a claim's key.
struct Joined {
  Value value;

  /// Whether it is a text that stands as it is.
  [[nodiscard]] constexpr bool is_plain() const {
    if (value.tag != Tag::Text || value.size == 0) return false;
    const std::string_view text = value.text();
    if (text[0] == '"' || text[0] == '[' || text[0] == '{') return false;
    if (text == "null" || text == "inf" || text == "-inf") return false;
    for (const char c : text) {
      if ((c < '0' || c > '9') && c != '-' && c != '+' && c != '.' && c != 'e') return true;
    }
    return text[0] == 'e';
  }
};

/// Writes into a buffer of the caller's. What does not fit is counted, and not written.
class KeyText {
 public:
  KeyText(char* buffer, std::size_t capacity) : buffer_(buffer), capacity_(capacity) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool fits() const { return size_ <= capacity_; }
  /// Requires `fits()`.
  [[nodiscard]] std::string_view text() const { return {buffer_, size_}; }

  /// Writes a whole key. Each part is a text, an int64, a bool, a Value that is not missing, or
  /// a Joined.
  template <class Part>
  void write(Part only) {
    put(only);
  }
  template <class... Parts>
  void write(Parts... parts) {
    (add_part(parts), ...);
  }

  /// Appends one of several parts.
  template <class Part>
  void add_part(Part part) {
    if (parts_++ > 0) put_char(',');
    const std::size_t start = size_;
    special_ = false;
    put(part);
    if (!special_) return;
    size_ = start;
    quoted([&] { put(part); });
  }

 private:
  void put_char(char c) {
    special_ = special_ || c == ',' || c == '"';
    const std::size_t copies = c == '"' ? std::size_t{1} << quotes_ : 1;
    for (std::size_t i = 0; i < copies; ++i, ++size_) {
      if (size_ < capacity_) buffer_[size_] = c;
    }
  }

  template <class Write>
  void quoted(Write write_inside) {
    put_char('"');
    ++quotes_;
    write_inside();
    --quotes_;
    put_char('"');
  }

  void put(std::string_view text) {
    for (const char c : text) put_char(c);
  }
  void put(bool truth) { put(std::string_view(truth ? "true" : "false")); }
  void put(std::int64_t number) { put_digits(number); }

  template <class Number>
  void put_digits(Number number) {
    char digits[32];
    const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
    const auto count = static_cast<std::size_t>(end - digits);
    if (size_ + count <= capacity_) __builtin_memcpy(buffer_ + size_, digits, count);
    size_ += count;
  }

  void put(Joined part) {
    joins_ = true;
    if (part.value.tag != Tag::Text || part.is_plain()) return put(part.value);
    quoted([&] { put(part.value.text()); });
  }

  void put(Value value) {
    value = detail::whole_as_integer(joins_ ? detail::bool_as_number(value) : value);
    if (value.tag == Tag::Text) return put(value.text());
    if (value.tag == Tag::Int) return put(value.integer);
    if (value.is_bool()) return put(value.tag == Tag::True);
    if (value.is_missing()) return put(std::string_view("null"));
    if (value.has_items()) return put_items(value);
    put_digits(value.real);
  }

  void put_items(Value value) {
    if (joins_ && value.tag == Tag::Record) return put_members(value);
    put_char(value.tag == Tag::List ? '[' : '{');
    for (std::uint32_t i = 0; i < value.size; ++i) {
      if (i > 0) put_char(',');
      put_item(value.items[i]);
    }
    put_char(value.tag == Tag::List ? ']' : '}');
  }

  void put_members(Value record) {
    put_char('{');
    for (const Value* key = detail::next_member(record, nullptr); key != nullptr;) {
      put_item(key[0]);
      put_char(':');
      put_item(key[1]);
      key = detail::next_member(record, key);
      if (key != nullptr) put_char(',');
    }
    put_char('}');
  }

  void put_item(Value item) {
    if (item.tag != Tag::Text) return put(item);
    quoted([&] { put(item.text()); });
  }

  char* buffer_;
  std::size_t capacity_;
  std::size_t size_ = 0;
  unsigned parts_ = 0;
  unsigned quotes_ = 0;   ///< How many pairs of quotes are open.
  bool special_ = false;  ///< Whether this part has needed quoting so far.
  bool joins_ = false;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_KEY_TEXT_H

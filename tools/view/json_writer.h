// Writes compact JSON that can stand in a script element.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace vigil::view {

/// It puts in the commas. Each call writes the next item, or the value of the last key.
class JsonWriter {
 public:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& key(std::string_view name);

  /// Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& text(std::string_view value);
  JsonWriter& integer(std::int64_t value);
  /// Null unless it is finite.
  JsonWriter& number(double value);
  JsonWriter& raw(std::string_view json);

  template <class Items, class Write>
  JsonWriter& list(const Items& items, Write write) {
    open('[');
    for (const auto& item : items) write(item);
    return close(']');
  }
  template <class Items>
  JsonWriter& texts(const Items& items) {
    return list(items, [&](std::string_view item) { text(item); });
  }

  [[nodiscard]] std::size_t size() const { return json_.size(); }
  std::string take() && { return std::move(json_); }

 private:
  void separate();

  std::string json_;
};

}  // namespace vigil::view

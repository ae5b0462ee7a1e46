// Saves and restores a value that owns its text and items. See archive.h.
#ifndef VIGIL_MONITOR_KEPT_ARCHIVE_H
#define VIGIL_MONITOR_KEPT_ARCHIVE_H

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "archive.h"
#include "kept.h"

namespace vigil {
namespace detail {

inline void save_value(Archive& archive, Value value) {
  if (value.tag != Tag::Text && !value.has_items()) {
    archive(value);
    return;
  }
  archive.word(static_cast<std::uint64_t>(value.tag));
  archive.length(value.size);
  for (std::uint32_t i = 0; i < value.size; ++i) {
    if (value.has_items()) {
      save_value(archive, value.items[i]);
    } else {
      archive.byte(static_cast<std::uint8_t>(value.chars[i]));
    }
  }
}

inline Kept read_value(Archive& archive, int depth) {
  constexpr int kDeepest = 256;
  const std::uint64_t tag = archive.word(0);
  if (tag > static_cast<std::uint64_t>(Tag::Record) || depth > kDeepest) {
    archive.fail(Status::Damaged);
    return {};
  }
  Value value;
  value.tag = static_cast<Tag>(tag);
  if (value.tag == Tag::Text) {
    std::string text(archive.length(0), '\0');
    for (char& c : text) c = static_cast<char>(archive.byte(0));
    return Kept(std::string_view(text));
  }
  if (!value.has_items()) {
    const std::uint64_t bits = archive.word(0);
    __builtin_memcpy(&value.integer, &bits, sizeof bits);
    return Kept(value);
  }
  std::vector<Kept> owners;
  std::vector<Value> items;
  for (std::size_t left = archive.length(0); left > 0 && archive.status() == Status::Ok; --left) {
    items.push_back(owners.emplace_back(read_value(archive, depth + 1)).value());
  }
  return Kept((value.tag == Tag::List ? Value::list : Value::record)(items.data(), items.size()));
}

}  // namespace detail

inline void transfer(Archive& archive, Kept& kept) {
  if (archive.mode() == Archive::Mode::Save) {
    detail::save_value(archive, kept.value());
    return;
  }
  const Kept read = detail::read_value(archive, 0);
  if (archive.mode() == Archive::Mode::Load) kept = read;
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_KEPT_ARCHIVE_H

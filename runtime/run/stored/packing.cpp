#include "vigil/run/stored/packing.h"

#include <bit>

#include "vigil/run/monitor.h"

namespace vigil::run {
namespace {

constexpr int kDeepest = 2048;  // More than any reader allows.

std::uint64_t bits(std::int64_t number) { return static_cast<std::uint64_t>(number); }

}  // namespace

void require_sound(bool is_so) {
  if (!is_so) throw BadState("the saved state is damaged");
}

void pack_number(std::int64_t number, Bytes& bytes) {
  std::uint64_t rest = bits(number) << 1 ^ bits(number >> 63);
  for (; rest >= 0x80; rest >>= 7) bytes.push_back(static_cast<std::uint8_t>(rest | 0x80));
  bytes.push_back(static_cast<std::uint8_t>(rest));
}

void pack_value(Value value, Bytes& bytes) {
  const auto add = [&](char letter, std::int64_t number) {
    bytes.push_back(static_cast<std::uint8_t>(letter));
    pack_number(number, bytes);
  };
  switch (value.tag) {
    case Tag::Missing: return bytes.push_back('m');
    case Tag::False: return bytes.push_back('f');
    case Tag::True: return bytes.push_back('t');
    case Tag::Int: return add('i', value.integer);
    case Tag::Float: return add('d', std::bit_cast<std::int64_t>(value.real));
    case Tag::Text:
      add('s', value.size);
      bytes.insert(bytes.end(), value.chars, value.chars + value.size);
      return;
    case Tag::List:
    case Tag::Record:
      add(value.tag == Tag::List ? 'l' : 'r', value.size);
      for (std::uint32_t i = 0; i < value.size; ++i) pack_value(value.items[i], bytes);
  }
}

Bytes packed_series(std::span<const std::int64_t> numbers) {
  Bytes bytes;
  for (std::uint64_t last = 0; const std::int64_t number : numbers) {
    pack_number(static_cast<std::int64_t>(bits(number) - last), bytes);
    last = bits(number);
  }
  return bytes;
}

std::vector<std::int64_t> series_in(const Bytes& bytes) {
  std::vector<std::int64_t> numbers;
  std::uint64_t last = 0;
  for (Unpacker in(bytes); !in.is_done();) {
    last += bits(in.number());
    numbers.push_back(static_cast<std::int64_t>(last));
  }
  return numbers;
}

std::uint8_t Unpacker::byte() {
  require_sound(!rest_.empty());
  const std::uint8_t first = rest_.front();
  rest_ = rest_.subspan(1);
  return first;
}

std::int64_t Unpacker::number() {
  std::uint64_t all = 0;
  for (int shift = 0;; shift += 7) {
    require_sound(shift < 64);
    const std::uint64_t next = byte();
    all |= (next & 0x7f) << shift;
    if (next < 0x80) return static_cast<std::int64_t>(all >> 1 ^ (0 - (all & 1)));
  }
}

std::size_t Unpacker::count() {
  const std::uint64_t size = bits(number());
  require_sound(size <= rest_.size() && size <= UINT32_MAX);
  return size;
}

Kept Unpacker::value(int depth) {
  const std::uint8_t letter = byte();
  if (letter == 'm') return {};
  if (letter == 'f' || letter == 't') return Kept(letter == 't');
  if (letter == 'i') return Kept(number());
  if (letter == 'd') return Kept(std::bit_cast<double>(number()));
  const std::size_t size = count();
  if (letter == 's') {
    const std::string_view text(reinterpret_cast<const char*>(rest_.data()), size);
    rest_ = rest_.subspan(size);
    return Kept(text);
  }
  const bool is_record = letter == 'r';
  require_sound(depth < kDeepest && (is_record ? size % 2 == 0 : letter == 'l'));
  std::vector<Kept> owners;
  std::vector<Value> items;
  for (std::size_t i = 0; i < size; ++i) {
    items.push_back(owners.emplace_back(value(depth + 1)).value());
    require_sound(!is_record || i % 2 == 1 || items.back().tag == Tag::Text);
  }
  return Kept(is_record ? Value::record(items.data(), size) : Value::list(items.data(), size));
}

}  // namespace vigil::run

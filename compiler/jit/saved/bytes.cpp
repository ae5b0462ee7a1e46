#include "vigil/jit/saved/bytes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "vigil/run/monitor.h"

namespace vigil::jit::saved {
namespace {

/// By their stored numbers.
constexpr std::array kTags{Tag::Missing, Tag::False, Tag::True, Tag::Int,
                           Tag::Float,   Tag::Text,  Tag::List, Tag::Record};

/// More than a trace and a specification together can nest.
constexpr int kDeepest = 2048;

constexpr const char* kCutShort = "it is cut short";
constexpr const char* kOutOfRange = "a number is out of range";

}  // namespace

void Writer::word(std::uint64_t bits) {
  char* const start = room(sizeof bits);
  for (std::size_t i = 0; i < sizeof bits; ++i) start[i] = static_cast<char>(bits >> 8 * i);
  size_ += sizeof bits;
}

void Writer::value(Value value) {
  number(std::ranges::find(kTags, value.tag) - kTags.begin());
  if (value.tag == Tag::Int) return integer(value.integer);
  if (value.tag == Tag::Float) return word(std::bit_cast<std::uint64_t>(value.real));
  if (value.tag == Tag::Text) return text(value.text());
  if (!value.has_items()) return;
  number(value.size);
  for (std::uint32_t i = 0; i < value.size; ++i) this->value(value.items[i]);
}

std::string Writer::take() && {
  bytes_.resize(size_);
  return std::move(bytes_);
}

void refuse(const std::string& why) { throw run::BadState(why); }

std::string_view Reader::take(std::size_t size) {
  if (size > rest_.size()) refuse(kCutShort);
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

std::uint64_t Reader::number() {
  std::uint64_t n = 0;
  for (unsigned shift = 0;; shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(take(1)[0]);
    if (shift == 63 && byte > 1) refuse(kOutOfRange);
    n |= (byte & 0x7F) << shift;
    if (byte < 0x80) return n;
  }
}

std::size_t Reader::below(std::size_t limit) {
  const std::uint64_t n = number();
  if (n >= limit) refuse(kOutOfRange);
  return n;
}

std::size_t Reader::count() {
  const std::size_t n = below(UINT32_MAX);
  if (n > rest_.size()) refuse(kCutShort);
  return n;
}

std::uint64_t Reader::word() {
  std::uint64_t bits = 0;
  const std::string_view bytes = take(sizeof bits);
  for (std::size_t i = 0; i < sizeof bits; ++i) {
    bits |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
  }
  return bits;
}

Value Reader::value_at(int depth) {
  const Tag tag = kTags[below(kTags.size())];
  switch (tag) {
    case Tag::Missing: return {};
    case Tag::False:
    case Tag::True: return tag == Tag::True;
    case Tag::Int: return integer();
    case Tag::Float: return std::bit_cast<double>(word());
    case Tag::Text: return text();
    case Tag::List:
    case Tag::Record: break;
  }
  if (depth == kDeepest) refuse("a value is nested too deeply");
  std::vector<Value> items;
  for (std::size_t left = count(); left > 0; --left) items.push_back(value_at(depth + 1));
  for (std::size_t i = 0; tag == Tag::Record && i < items.size(); i += 2) {
    if (items[i].tag != Tag::Text || i + 1 == items.size()) refuse("a record is ill-formed");
  }
  const std::vector<Value>& own = items_.emplace_back(std::move(items));
  return (tag == Tag::List ? Value::list : Value::record)(own.data(), own.size());
}

}  // namespace vigil::jit::saved

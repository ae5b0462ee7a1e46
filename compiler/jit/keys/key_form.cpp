#include "vigil/jit/keys/key_form.h"

#include <bit>
#include <charconv>
#include <cstring>

#include "vigil/monitor/key_text.h"

namespace vigil::jit {
namespace {

using Kind = Key::Kind;

// Each of several parts starts with a byte. Up to 8, it is how many bytes an integer has. After the
// last two of these comes a size, in four bytes.
constexpr unsigned kShortText = 9;  // Plus the size.
constexpr unsigned kLongText = 254;
constexpr unsigned kSpelled = 255;

bool is_never_text(const step::Program& program, const step::Expr& value) {
  using trace::FieldType;
  switch (value.op) {
    case step::Expr::Op::Missing: return true;
    case step::Expr::Op::Box: return value.operands[0].type != step::Type::Choice;
    case step::Expr::Op::Select:
      return is_never_text(program, value.operands[1]) && is_never_text(program, value.operands[2]);
    case step::Expr::Op::Field: {
      const FieldType type = program.fields[value.id].type;
      return type == FieldType::Int || type == FieldType::Number || type == FieldType::Float;
    }
    default: return false;
  }
}

std::vector<bool> parts_never_text(const step::Program& program, const step::Visit& visit) {
  std::vector<bool> never;
  never.reserve(visit.parts.size());
  for (const auto& part : visit.parts) never.push_back(is_never_text(program, part.value));
  return never;
}

template <class Write>
std::string_view spell(std::string& room, Write write) {
  for (;;) {
    KeyText text(room.data(), room.size());
    write(text);
    if (text.fits()) return text.text();
    room.resize(2 * text.size());
  }
}

}  // namespace

KeyForm::KeyForm(const std::vector<bool>& is_never_text, bool joins)
    : joins_(joins),
      is_single_(is_never_text.size() == 1),
      is_single_integer_(is_single_ && (joins || is_never_text[0])) {
  for (const bool never : is_never_text) keeps_integers_.push_back(joins || never ? 1 : 0);
}

KeyForm::KeyForm(const step::Program& program, const step::Visit& visit)
    : KeyForm(parts_never_text(program, visit), visit.joins) {}

Key KeyForm::kept(Key key) {
  if (key.is_long()) key.low = reinterpret_cast<std::uintptr_t>(arena_.copy(key.bytes()).data());
  return key;
}

[[gnu::always_inline]] inline KeyForm::Part KeyForm::canonical(Value value, bool keeps_integers) {
  if (value.tag == Tag::Text) return {Kind::Text, value.text()};
  const Value number = detail::whole_as_integer(joins_ ? detail::bool_as_number(value) : value);
  if (keeps_integers && number.tag == Tag::Int) return {Kind::Integer, {}, number.integer};
  // In a claim's key, a text is quoted if it could be taken for anything else.
  if (joins_)
    return {Kind::Spelled, spell(spelled_, [&](KeyText& to) { to.write(Joined{value}); })};
  return {Kind::Text, spell(spelled_, [&](KeyText& to) { to.write(value); })};
}

Key KeyForm::key_of_other(Value value) {
  const Part part = canonical(value, is_single_integer_);
  return part.kind == Kind::Integer ? Key::of(part.number) : kept(Key::of(part.kind, part.text));
}

template <class PartAt>
[[gnu::always_inline]] inline Key KeyForm::packed(PartAt part_at) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < keeps_integers_.size(); ++i) {
    const Part part = part_at(i);
    const std::size_t most = size + 1 + sizeof(Key) + part.text.size();
    if (most > packed_.size()) packed_.resize(2 * most);
    char* const head = &packed_[size++];
    if (part.kind == Kind::Integer) {
      const auto bytes = (std::bit_width(static_cast<std::uint64_t>(part.number)) + 7) / 8;
      *head = static_cast<char>(bytes);
      std::memcpy(head + 1, &part.number, sizeof part.number);
      size += bytes;
      continue;
    }
    const auto bytes = static_cast<std::uint32_t>(part.text.size());
    if (part.kind == Kind::Text && bytes <= Key::kMostInPlace) {
      // A copy of a fixed size takes no call.
      const Key words = Key::of(Kind::Text, part.text);
      *head = static_cast<char>(kShortText + bytes);
      std::memcpy(head + 1, &words.low, sizeof words.low);
      std::memcpy(head + 1 + sizeof words.low, &words.high, sizeof words.high);
      size += bytes;
      continue;
    }
    if (part.kind == Kind::Text && bytes < kLongText - kShortText) {
      *head = static_cast<char>(kShortText + bytes);
    } else {
      *head = static_cast<char>(part.kind == Kind::Text ? kLongText : kSpelled);
      std::memcpy(head + 1, &bytes, sizeof bytes);
      size += sizeof bytes;
    }
    size += part.text.copy(packed_.data() + size, bytes);
  }
  const Key key = Key::of(Kind::Parts, {packed_.data(), size});
  return key.is_long() ? kept(key) : key;
}

Key KeyForm::key_of_several(const Value* parts) {
  return packed([&](std::size_t i) { return canonical(parts[i], keeps_integers_[i] != 0); });
}

Key KeyForm::key_from(std::span<const Part> parts) {
  const auto part_at = [&](std::size_t i) -> Part {
    const Part& part = parts[i];
    const bool keeps_integers = keeps_integers_[i] != 0;
    if (part.kind == Kind::Integer) return canonical(part.number, keeps_integers);
    if (joins_ || !keeps_integers) return part;
    std::int64_t number = 0;
    std::from_chars(part.text.data(), part.text.data() + part.text.size(), number);
    return std::to_string(number) == part.text ? Part{Kind::Integer, {}, number} : part;
  };
  if (!is_single_) return packed(part_at);
  const Part part = part_at(0);
  return part.kind == Kind::Integer ? Key::of(part.number) : kept(Key::of(part.kind, part.text));
}

KeyForm::Part KeyForm::take_part(std::string_view& bytes) {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
  };
  const auto take_number = [&](std::size_t size) {
    std::int64_t number = 0;
    std::memcpy(&number, take(size).data(), size);
    return number;
  };
  const auto head = static_cast<unsigned>(take_number(1));
  if (head < kShortText) return {Kind::Integer, {}, take_number(head)};
  if (head < kLongText) return {Kind::Text, take(head - kShortText)};
  return {head == kLongText ? Kind::Text : Kind::Spelled, take(take_number(4))};
}

std::string_view KeyForm::text_of(const Key& key, std::string& room) const {
  const Kind kind = key.kind();
  if (kind == Kind::Spelled || (kind == Kind::Text && !joins_)) return key.bytes();
  return spell(room, [&](KeyText& to) {
    if (kind == Kind::Integer) return to.write(static_cast<std::int64_t>(key.low));
    if (kind == Kind::Text) return to.write(Joined{key.bytes()});
    for (std::string_view bytes = key.bytes(); !bytes.empty();) {
      const Part part = take_part(bytes);
      if (part.kind == Kind::Integer) {
        to.add_part(part.number);
      } else if (part.kind == Kind::Text && joins_) {
        to.add_part(Joined{part.text});
      } else {
        to.add_part(part.text);
      }
    }
  });
}

}  // namespace vigil::jit

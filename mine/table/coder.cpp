#include "vigil/mine_table/coder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>

#include "vigil/mine_table/typing.h"

namespace vigil::mine {
namespace {

constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

bool fits_a_double(std::int64_t integer) {
  constexpr std::int64_t kMost = std::int64_t{1} << 53;
  return integer >= -kMost && integer <= kMost;
}

/// Text of under eight bytes is its own hash, so it needs no comparing.
std::uint64_t short_text_word(std::string_view text) {
  const char* const chars = text.data();
  const std::size_t size = text.size();
  std::uint64_t word = std::uint64_t{size} << 56;
  if (size >= 4) {
    std::uint32_t head = 0;
    std::uint32_t tail = 0;
    std::memcpy(&head, chars, 4);
    std::memcpy(&tail, chars + size - 4, 4);
    return word | head | (std::uint64_t{tail} >> (8 * (8 - size))) << 32;
  }
  for (std::size_t i = 0; i < size; ++i) {
    word |= std::uint64_t{static_cast<unsigned char>(chars[i])} << (8 * i);
  }
  return word;
}

}  // namespace

Coder::Coder(const Column& column)
    : has_compounds_(column.role == Role::Unusable && column.values.size() == 1) {
  std::vector<Code> own;
  own.reserve(column.values.size());
  for (const Datum& value : column.values) own.push_back(code(to_value(value)));
  codes_.reserve(column.codes.size());
  for (const Code old : column.codes) codes_.push_back(own[old]);
  keeps_numbers_ = !column.is_coded();
  numbers_ = column.numbers;
}

Code Coder::enter(Datum value) {
  values_.push_back(std::move(value));
  return static_cast<Code>(values_.size() - 1);
}

Code Coder::text_code(std::string_view text) {
  const bool is_short = text.size() < 8;
  const std::uint64_t word =
      is_short ? short_text_word(text) : std::hash<std::string_view>()(text) | 1ULL << 63;
  const std::uint32_t number = texts_.index.number(word, [&](std::uint32_t known) {
    return is_short || std::get<std::string>(values_[texts_.codes[known]]) == text;
  });
  if (number == texts_.codes.size()) texts_.codes.push_back(enter(std::string(text)));
  return texts_.codes[number];
}

Code Coder::code(Value value) {
  const auto find = [&](Dictionary& dictionary, std::uint64_t word, auto datum) {
    const std::uint32_t number = dictionary.index.number(word);
    if (number == dictionary.codes.size()) dictionary.codes.push_back(enter(datum));
    return dictionary.codes[number];
  };
  switch (value.tag) {
    case Tag::Missing: break;
    case Tag::False:
    case Tag::True:
      return find(truths_, static_cast<std::uint64_t>(value.tag), value.tag == Tag::True);
    case Tag::Int:
      has_long_integers_ |= !fits_a_double(value.integer);
      return find(integers_, static_cast<std::uint64_t>(value.integer), value.integer);
    case Tag::Float: return find(reals_, std::bit_cast<std::uint64_t>(value.real), value.real);
    case Tag::Text: return text_code(value.text());
    case Tag::List:
    case Tag::Record: has_compounds_ = true;
  }
  return kMissing;
}

void Coder::add_as_number(Value value) {
  if (value.tag == Tag::Float) {
    numbers_.push_back(value.real + 0.0);  // That turns -0 into 0.
  } else if (value.tag == Tag::Int && fits_a_double(value.integer)) {
    numbers_.push_back(static_cast<double>(value.integer));
  } else {
    if (const Code other = code(value); other != kMissing)
      others_.emplace_back(numbers_.size(), other);
    numbers_.push_back(kNoNumber);
  }
}

void Coder::add(Value value) {
  if (keeps_numbers_) return add_as_number(value);
  codes_.push_back(code(value));
  if (integers_.codes.size() + reals_.codes.size() > Column::kMostCodedNumbers &&
      !has_long_integers_) {
    turn_to_numbers();
  }
}

__attribute__((flatten)) void Coder::add(const trace::Column& column, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) add(column[row]);
}

void Coder::pad(std::size_t rows) {
  if (keeps_numbers_) {
    numbers_.resize(rows, kNoNumber);
  } else {
    codes_.resize(rows, kMissing);
  }
}

void Coder::reserve(std::size_t rows) {
  if (keeps_numbers_) {
    numbers_.reserve(rows);
  } else {
    codes_.reserve(rows);
  }
}

void Coder::turn_to_numbers() {
  const Coder old = std::exchange(*this, {});
  keeps_numbers_ = true;
  has_compounds_ = old.has_compounds_;
  numbers_.reserve(old.codes_.capacity());
  for (const Code known : old.codes_) add_as_number(to_value(old.values_[known]));
}

void Coder::turn_to_codes() {
  codes_.reserve(numbers_.size());
  for (const double number : numbers_) codes_.push_back(code(to_value(from_number(number))));
  for (const auto& [row, other] : others_) codes_[row] = other;
  numbers_ = {};
  keeps_numbers_ = false;
}

bool Coder::needs_spellings() const {
  const bool has_scalars = keeps_numbers_ || values_.size() > texts_.codes.size() + 1;
  if (has_compounds_ || !has_scalars) return false;
  std::vector<Datum> with_number;
  if (keeps_numbers_) (with_number = values_).emplace_back(0.5);
  const Type type = type_of(keeps_numbers_ ? with_number : values_);
  return type == Type::Text;
}

Column Coder::finish(std::string name) && {
  Column column{.name = std::move(name)};
  if (has_compounds_) {
    column.role = Role::Unusable;
    column.reason = "it holds lists or objects";
    column.missing = keeps_numbers_ ? numbers_.size() : codes_.size();
    column.values.resize(1);
    column.counts = {column.missing};
    column.codes.resize(column.missing);
    return column;
  }
  if (keeps_numbers_ && std::ranges::all_of(values_, stands_for_no_number)) {
    column.type = Type::Number;
    column.role = Role::Number;
    column.is_whole = true;
    for (const double number : numbers_) {
      column.missing += std::isnan(number) ? 1 : 0;
      column.is_whole =
          column.is_whole &&
          (std::isnan(number) || (std::abs(number) < 0x1p63 && number == std::trunc(number)));
    }
    column.numbers = std::move(numbers_);
    return column;
  }
  if (keeps_numbers_) turn_to_codes();
  integers_ = reals_ = texts_ = {};
  column.values = std::move(values_);
  column.codes = std::move(codes_);
  settle_type(column);
  return column;
}

}  // namespace vigil::mine

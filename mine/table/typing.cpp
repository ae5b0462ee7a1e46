#include "vigil/mine_table/typing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "vigil/trace/fields/convert.h"
#include "vigil/trace/utf8.h"

namespace vigil::mine {
namespace {

constexpr std::size_t kMostSortedTexts = 4096;

trace::Cell cell_of(std::string_view text) { return {trace::Cell::Kind::String, text}; }

Value read_as(trace::FieldType type, const std::string& text) {
  const trace::ItemRequest request{.type = type};
  return trace::convert_item(cell_of(text), &request, "");
}

/// A single letter is more often a grade or a sex, though a Boolean field would take it.
bool is_truth_word(const std::string& text) {
  return text.size() > 1 && text.size() < 6 && trace::reads_as_boolean(text) &&
         !trace::reads_as_number(text);
}

bool is_infinity(const std::string& text) {
  return trace::reads_as_number(text) && text.find_first_of("iI") != std::string::npos;
}

Datum as_type(Type type, Datum datum) {
  const auto* text = std::get_if<std::string>(&datum);
  Value value = to_value(datum);
  if (value.is_missing()) return {};
  if (type == Type::Text) {
    if (text != nullptr) return datum;
    if (value.is_bool()) return std::string(value.tag == Tag::True ? "true" : "false");
    return value.tag == Tag::Int ? std::to_string(value.integer) : fmt::format("{}", value.real);
  }
  if (text != nullptr) {
    value = read_as(type == Type::Bool ? trace::FieldType::Bool : trace::FieldType::Number, *text);
  }
  if (value.is_missing()) return {};
  if (value.is_bool()) return value.tag == Tag::True;
  const Datum number = value.tag == Tag::Int ? Datum(value.integer) : from_number(value.real);
  return type == Type::Bool ? Datum(to_number(number) != 0) : number;
}

bool comes_before(const Datum& a, const Datum& b) {
  if (a.index() == b.index() || a.index() == 0 || b.index() == 0) return a < b;
  // An integer and a double: a long double holds either exactly.
  const auto wide = [](const Datum& number) {
    const auto* integer = std::get_if<std::int64_t>(&number);
    return integer != nullptr ? static_cast<long double>(*integer) : to_number(number);
  };
  return wide(a) < wide(b);
}

}  // namespace

Value to_value(const Datum& datum) {
  if (const auto* text = std::get_if<std::string>(&datum)) return std::string_view(*text);
  if (const auto* integer = std::get_if<std::int64_t>(&datum)) return *integer;
  if (const auto* real = std::get_if<double>(&datum)) return *real;
  if (const auto* truth = std::get_if<bool>(&datum)) return *truth;
  return {};
}

bool stands_for_no_number(const Datum& datum) {
  const auto* text = std::get_if<std::string>(&datum);
  return text == nullptr ? datum.index() == 0 : trace::marks_missing(*text) || *text == "\\N";
}

Type type_of(std::span<const Datum> values) {
  bool has_truths = false;
  bool has_numbers = false;
  bool has_infinities = false;
  bool has_only_bits = true;
  std::size_t kinds = 0;
  std::array<std::size_t, 2> words = {};  // Spellings of false, and of true.
  for (const Datum& datum : values) {
    if (stands_for_no_number(datum)) continue;
    ++kinds;
    Value value = to_value(datum);
    if (const auto* text = std::get_if<std::string>(&datum)) {
      if (!trace::is_utf8(*text)) return Type::Text;
      value = read_as(trace::FieldType::Any, *text);
      if (value.tag == Tag::Text && is_infinity(*text)) {
        has_infinities = true;
        continue;
      }
      if (value.tag == Tag::Text) {
        if (!is_truth_word(*text)) return Type::Text;
        ++words.at(read_as(trace::FieldType::Bool, *text).tag == Tag::True ? 1 : 0);
        continue;
      }
    }
    has_truths |= value.is_bool();
    has_numbers |= value.is_number();
    const double number = value.tag == Tag::Int ? static_cast<double>(value.integer) : value.real;
    has_only_bits = has_only_bits && (value.is_bool() || number == 0 || number == 1);
  }
  if (kinds == 0) return Type::Text;
  if (has_infinities && (has_truths || words[0] + words[1] != 0 || !has_numbers)) return Type::Text;
  // `heater = "on"` reads better than `heater`, and says the same if there is one spelling of each.
  if (words[0] + words[1] == kinds) return words[0] > 1 || words[1] > 1 ? Type::Bool : Type::Text;
  if (!has_truths && words[0] + words[1] == 0) return Type::Number;
  return !has_numbers || has_only_bits ? Type::Bool : Type::Text;
}

void settle_type(Column& column) {
  std::vector<Datum> values = std::move(column.values);
  column.type = type_of(values);
  column.role = column.type == Type::Number ? Role::Number : Role::Category;
  const auto is_text = [](const Datum& value) {
    return std::holds_alternative<std::string>(value);
  };
  if (column.type == Type::Text && values.size() > kMostSortedTexts &&
      std::all_of(values.begin() + 1, values.end(), is_text)) {
    column.values = std::move(values);
  } else {
    for (Datum& value : values) value = as_type(column.type, std::move(value));
    std::vector<Code> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](Code a, Code b) { return comes_before(values[a], values[b]); });
    std::vector<Code> recoded(values.size());
    column.values.assign(1, {});
    for (const Code old : order) {
      if (values[old] != column.values.back()) column.values.push_back(std::move(values[old]));
      recoded[old] = static_cast<Code>(column.values.size() - 1);
    }
    for (Code& code : column.codes) code = recoded[code];
  }
  column.counts.assign(column.values.size(), 0);
  for (const Code code : column.codes) ++column.counts[code];
  column.missing = column.counts[kMissing];
  column.is_whole =
      column.type == Type::Number && std::ranges::none_of(column.values, [](const Datum& value) {
        return std::holds_alternative<double>(value);
      });
}

}  // namespace vigil::mine

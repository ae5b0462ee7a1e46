#include "vigil/trace/documents/fields.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "vigil/trace/fields/digits.h"

namespace vigil::trace {
namespace {

void write_string(std::string_view text, std::string& json) {
  json += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') json += '\\';
    if (static_cast<unsigned char>(c) < ' ') {
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      json += c;
    }
  }
  json += '"';
}

void write_json(const Datum& datum, std::string& json) {
  switch (datum.shape) {
    case Datum::Shape::Null: json += "null"; return;
    case Datum::Shape::Text: write_string(datum.text, json); return;
    case Datum::Shape::Literal: json += datum.text; return;
    case Datum::Shape::List:
    case Datum::Shape::Record: break;
  }
  const bool is_list = datum.shape == Datum::Shape::List;
  const std::vector<Datum>& parts = is_list ? datum.items : datum.members;
  json += is_list ? '[' : '{';
  for (const Datum& part : parts) {
    if (&part != parts.data()) json += ',';
    if (!is_list) {
      write_string(part.key, json);
      json += ':';
    }
    write_json(part, json);
  }
  json += is_list ? ']' : '}';
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

}  // namespace

Datum Datum::of_number(std::string_view text) {
  std::string_view number = trim(text);
  if (number.empty()) return {};
  const std::string sign = number.starts_with('-') ? "-" : "";
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  while (number.size() > 1 && number[0] == '0' && is_digit(number[1])) number.remove_prefix(1);

  // A plain decimal keeps all its digits, since it may be a time or an identifier.
  const std::size_t point = number.find('.');
  if (is_digits(number.substr(0, point)) &&
      (point == std::string_view::npos || is_digits(number.substr(point + 1)))) {
    return of_literal(sign + std::string(number));
  }
  double real = 0;
  const auto [end, error] =
      fast_float::from_chars(number.data(), number.data() + number.size(), real);
  if (error == std::errc::invalid_argument || end != number.data() + number.size() ||
      number.starts_with('-')) {
    return of_text(text);
  }
  if (std::isnan(real)) return {};
  return of_literal(sign + (std::isinf(real) ? "Infinity" : fmt::format("{}", real)));
}

void Fields::add(std::string_view name, const Datum& datum) {
  if (datum.shape == Datum::Shape::List || datum.shape == Datum::Shape::Record) {
    std::string json;
    write_json(datum, json);
    add(name, Cell::Kind::Compound, json);
  } else if (datum.shape == Datum::Shape::Null) {
    add(name, Cell::Kind::Null, "");
  } else {
    add(name, datum.shape == Datum::Shape::Text ? Cell::Kind::String : Cell::Kind::Literal,
        datum.text);
  }
  for (const Datum& member : datum.members) add(std::string(name) + '.' + member.key, member);
}

void Fields::add(std::string_view name, Cell::Kind kind, std::string_view text) {
  constexpr std::size_t kUsualFields = 8;
  const std::size_t begin = entries_.empty() ? 0 : entries_.back().end;
  const Entry entry{begin, begin + name.size(), begin + name.size() + text.size(), kind};
  if (entry.end > kLongestRow) {
    throw BadCell{
        fmt::format("the row's fields are longer than the limit of {} MiB", kLongestRow >> 20)};
  }
  if (text_.size() < entry.end + kPadding) text_.resize(2 * (entry.end + kPadding));
  name.copy(text_.data() + entry.name, name.size());
  text.copy(text_.data() + entry.value, text.size());
  if (entries_.empty()) entries_.reserve(kUsualFields);
  entries_.push_back(entry);
}

NamedCell Fields::operator[](std::size_t index) const {
  const auto& [name, value, end, kind] = entries_[index];
  const char* const text = text_.data();
  return {{text + name, text + value},
          kind == Cell::Kind::Null ? Cell::null() : Cell(kind, text + value, text + end)};
}

}  // namespace vigil::trace

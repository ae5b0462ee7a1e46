#include "vigil/trace/fields/convert.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <optional>

#include "vigil/monitor/key_text.h"
#include "vigil/trace/fields/digits.h"
#include "vigil/trace/fields/numeral.h"
#include "vigil/trace/json/parser.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil::trace {
namespace {

using Kind = Cell::Kind;

[[noreturn]] void refuse_cell(std::string_view text, std::string_view reason) {
  throw BadCell{fmt::format("{} {}", excerpt(text), reason)};
}

/// In any case; the words are in lower case.
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; };
  return std::ranges::any_of(
      words, [&](std::string_view word) { return std::ranges::equal(text, word, {}, lower); });
}

/// `\N` is how databases dump a null.
bool lacks_value(std::string_view text) { return marks_missing(text) || text == "\\N"; }

std::optional<bool> parse_truth(std::string_view text) {
  if (is_one_of(text, {"true", "yes", "on", "t", "y"})) return true;
  if (is_one_of(text, {"false", "no", "off", "f", "n"})) return false;
  return std::nullopt;
}

std::string_view without_plus(std::string_view text) {
  return text.size() > 1 && text[0] == '+' && text[1] != '-' ? text.substr(1) : text;
}

bool is_integer(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// Past the range of Real it gives an infinity, or zero.
template <class Real>
std::optional<Real> parse_real(std::string_view text) {
  text = without_plus(text);
  Real real = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), real);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  return real;
}

std::optional<Value> parse_number(std::string_view text) {
  if (is_integer(text)) {
    const std::string_view digits = without_plus(text);
    std::int64_t integer = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), integer).ec == std::errc()) {
      return integer;
    }
  }
  if (const std::optional<double> real = parse_real<double>(text)) return *real;
  return std::nullopt;
}

/// Judged from the digits, since a double would take 3.00000000000000001 for 3. Requires a number.
bool is_whole(std::string_view text) {
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  const std::string_view digits = text.substr(0, e);
  const std::size_t last = digits.find_last_of("123456789");
  if (last == std::string_view::npos) return true;
  const std::size_t point = std::min(digits.find('.'), e);
  const auto decimals = static_cast<std::int64_t>(last - point) + (last < point ? 1 : 0);
  return static_cast<double>(decimals) <=
         (e == text.size() ? 0 : *parse_real<double>(text.substr(e + 1)));
}

/// Text with spaces or apostrophes between its thousands, or a typeset minus, as a program would
/// write it. Commas are for a format to settle, since they can mean two things.
std::optional<std::string> plain_spelling(std::string_view text) {
  const Numeral numeral = classify_numeral(text);
  if (numeral != Numeral::Whole && numeral != Numeral::Point && numeral != Numeral::EitherPoint) {
    return std::nullopt;
  }
  std::string plain(text);
  plain.resize(write_plainly(text, '.', plain.data()) - plain.data());
  return plain;
}

std::string_view why_no_number(std::string_view text) {
  if (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?') || text == "#N/A")) {
    return "is a spreadsheet's error, not a number; mend the cell, or empty it";
  }
  if (text.ends_with('%')) return "is not a number; write it without the percent sign";
  return "is not a number";
}

Value to_number(std::string_view text) {
  if (const std::optional<Value> number = parse_number(text)) return *number;
  if (lacks_value(text)) return {};
  if (const std::optional<std::string> plain = plain_spelling(text)) {
    if (const std::optional<Value> number = parse_number(*plain)) return *number;
  }
  refuse_cell(text, why_no_number(text));
}

Value to_bool(std::string_view text) {
  if (const std::optional<bool> truth = parse_truth(text)) return *truth;
  if (lacks_value(text)) return {};
  const std::optional<double> number = parse_real<double>(text);
  if (!number) refuse_cell(text, "is not a Boolean (true/false, yes/no, on/off or a number)");
  return std::isnan(*number) ? Value() : Value(*number != 0);
}

Value to_int(std::string_view text, const FieldRequest& field) {
  const Value number = to_number(text);
  if (number.is_missing()) return number;
  std::optional<Int128> integer;
  if (number.tag == Tag::Int) {
    integer = number.integer;
  } else if (!is_whole(plain_spelling(text).value_or(std::string(text)))) {
    refuse_cell(text,
                classify_numeral(text) == Numeral::EitherPoint
                    ? "is not a whole number; if points group a CSV's digits, pass --decimal comma"
                    : "is not a whole number");
  } else if (const auto exact = parse_decimal(plain_spelling(text).value_or(std::string(text)))) {
    integer = exact->billionths / Decimal::kOne;
  }
  if (!integer || *integer < field.least || *integer > field.most) {
    refuse_cell(text,
                fmt::format("is outside the field's range, {} to {}", field.least, field.most));
  }
  return static_cast<std::int64_t>(*integer);
}

template <class Real>
Value to_float(std::string_view text) {
  const std::optional<Real> real = parse_real<Real>(text);
  if (real) return *real;
  const Value number = to_number(text);
  return number.is_missing() ? number : Value(*parse_real<Real>(*plain_spelling(text)));
}

Value to_text(const Cell& cell) {
  const std::string_view text = cell.kind == Kind::Bare ? trim(cell.text()) : cell.text();
  if (text.empty() && cell.kind != Kind::String) return {};
  if (cell.kind == Kind::Compound) refuse_cell(text, "is a list or an object, not text");
  // Text in another encoding would differ from the spec's without a word.
  if (!is_utf8(text)) refuse_cell(text, "is not UTF-8; save the trace as UTF-8");
  return text;
}

Value to_choice(const Cell& cell, const std::vector<std::string>& choices) {
  const Value value = to_text(cell);
  if (value.is_missing() || choices.empty()) return value;
  if (std::ranges::find(choices, value.text()) != choices.end()) return value;
  std::string list;
  for (const std::string& choice : choices) list += (list.empty() ? "" : ", ") + excerpt(choice);
  refuse_cell(value.text(), "is not one of " + list);
}

std::string_view key_text_of(Value compound, Arena& arena) {
  KeyText measure(nullptr, 0);
  measure.write(compound);
  KeyText key(arena.allocate(measure.size()), measure.size());
  key.write(compound);
  return key.text();
}

}  // namespace

bool marks_missing(std::string_view text) {
  return is_one_of(text, {"", "null", "na", "n/a", "nan"});
}

bool reads_as_number(std::string_view text) {
  return lacks_value(text) || parse_number(text) || plain_spelling(text);
}

bool reads_as_boolean(std::string_view text) {
  return lacks_value(text) || parse_truth(text).has_value() || parse_number(text);
}

Value convert_scalar(const Cell& cell) {
  const Value value = to_text(cell);
  if (value.is_missing()) return value;
  const std::string_view text = value.text();
  if (is_one_of(text, {"true", "false"})) return text.size() == 4;
  if (cell.kind != Kind::Literal && has_leading_zero(text)) return value;
  const std::optional<Value> number = parse_number(text);
  if (!number) return cell.kind != Kind::String && plain_spelling(text) ? to_number(text) : value;
  if (number->tag == Tag::Int) return *number;
  // Rounding would make long identifiers equal, and `INF` or `7e1234` may well be a name.
  if (is_integer(text)) return value;
  const bool finite = number->tag == Tag::Float && std::isfinite(number->real);
  return finite || cell.kind == Kind::Literal ? *number : value;
}

Value convert_item(const Cell& cell, const ItemRequest* request, std::string_view place) {
  if (request == nullptr) return cell.kind == Kind::String ? cell.text() : convert_scalar(cell);
  const std::string_view text = trim(cell.text());
  try {
    switch (request->type) {
      case FieldType::Bool: return to_bool(text);
      case FieldType::Text: return to_text(cell);
      case FieldType::Any: return convert_scalar(cell);
      case FieldType::List:
        if (!marks_missing(text)) refuse_cell(text, "is not a list, such as [1, 2]");
        return {};
      default: return to_number(text);
    }
  } catch (const BadCell& bad) {
    throw BadCell{fmt::format("at {}, {}", place, bad.complaint)};
  }
}

void check_compound_item(char opener, const ItemRequest& request, std::string_view place) {
  const bool takes_list = request.type == FieldType::List || request.or_list;
  if (request.type == FieldType::Any || (opener == '[' && takes_list)) return;
  std::string_view wanted = "a number";
  if (request.type == FieldType::Bool) wanted = "a Boolean";
  if (request.type == FieldType::Text) wanted = "text";
  if (takes_list) wanted = request.or_list ? "text or a list" : "a list";
  throw BadCell{
      fmt::format("at {}, {} is not {}", place, opener == '[' ? "a list" : "an object", wanted)};
}

Value convert(const Cell& cell, const FieldRequest& field, JsonParser& json, Arena& arena) {
  const std::string_view text = trim(cell.text());
  switch (field.type) {
    case FieldType::Bool: return to_bool(text);
    case FieldType::Number: return to_number(text);
    case FieldType::Int: return to_int(text, field);
    case FieldType::Float:
      return field.single_precision ? to_float<float>(text) : to_float<double>(text);
    case FieldType::Text:
      if (cell.kind != Kind::Compound || !field.any_as_text) return to_choice(cell, field.choices);
      return key_text_of(json.parse_compound(text, {}, arena), arena);
    case FieldType::List:
      if (marks_missing(text)) return {};
      if (!text.starts_with('[')) refuse_cell(text, "is not a list, such as [1, 2]");
      return json.parse_compound(text, field.items, arena);
    case FieldType::Any: break;
  }
  if (field.any_as_text && cell.kind == Kind::String) return cell.text();
  if (field.text_or_list) {
    const bool is_list = cell.kind != Kind::String && text.starts_with('[') && text.ends_with(']');
    return is_list ? json.parse_compound(text, field.items, arena) : to_text(cell);
  }
  return cell.kind == Kind::Compound ? json.parse_compound(text, field.items, arena)
                                     : convert_scalar(cell);
}

}  // namespace vigil::trace

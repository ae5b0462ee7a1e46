#include "vigil/check/constants.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <optional>

#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::check {
namespace {

using logic::Literal;
using syntax::Expr;

template <class Number, class... Base>
std::optional<Number> read_all(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, base...);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<Literal> parse_number(std::string_view text) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  if (const std::string_view base = text.substr(sign, 2); base == "0x" || base == "0X") {
    if (text.substr(sign + 2).starts_with('-')) return std::nullopt;
    return read_all<std::int64_t>(fmt::format("{}{}", text.substr(0, sign), text.substr(sign + 2)),
                                  16);
  }
  if (const auto integer = read_all<std::int64_t>(text)) return *integer;
  if (const auto real = read_all<double>(text); real && std::isfinite(*real)) return *real;
  return std::nullopt;
}

std::string digits_of(const Literal& number, std::string_view written) {
  const auto* integer = std::get_if<std::int64_t>(&number);
  return integer != nullptr ? std::to_string(*integer) : std::string(written);
}

ConstantValue text_of(std::string_view text) {
  const bool quoted =
      text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return {Literal(std::string(quoted ? text.substr(1, text.size() - 2) : text)), {}};
}

}  // namespace

Literal literal_of(const Expr& literal) {
  if (literal.kind == Expr::Kind::String) return literal.text;
  if (literal.kind == Expr::Kind::Boolean) return trace::fold_name(literal.text) == "true";
  const std::optional<Literal> number = parse_number(literal.text);
  if (!number) fail(literal.span, "this number is out of range");
  return *number;
}

ConstantValue constant_of(const syntax::Definition& definition) {
  const Expr& written = ungrouped(definition.value);
  if (written.kind == Expr::Kind::String || written.kind == Expr::Kind::Boolean) {
    return {literal_of(written), {}};
  }
  if (written.kind != Expr::Kind::Number) {
    fail(written.span, "a const is one number, duration, string, true or false",
         fmt::format("write 'let {} = ...' to name an expression", definition.name.text));
  }
  const Literal number = literal_of(written);
  std::string digits = digits_of(number, written.text);
  if (!written.unit) return {number, std::move(digits)};
  const std::optional<trace::Decimal> amount = trace::parse_decimal(digits);
  if (!amount) fail(written.span, "this duration is out of range");
  return {trace::Duration{*amount, written.unit}, std::move(digits)};
}

ConstantValue overridden(const ConstantValue& declared, std::string_view name,
                         std::string_view text) {
  const auto refuse = [&](std::string_view needed) {
    return Mistake(error_at(std::nullopt, fmt::format("--set {}: expected {}, found {}", name,
                                                      needed, trace::excerpt(text))));
  };
  const auto* literal = std::get_if<Literal>(&declared.value);
  if (literal != nullptr && std::holds_alternative<std::string>(*literal)) {
    return text_of(text);
  }
  if (literal != nullptr && std::holds_alternative<bool>(*literal)) {
    const std::string word = trace::fold_name(text);
    if (word != "true" && word != "false") throw refuse("true or false");
    return {Literal(word == "true"), {}};
  }

  const std::optional<trace::Duration> duration = trace::parse_duration(text);
  if (duration && duration->unit) return {*duration, to_string(duration->amount)};
  if (literal == nullptr) {
    // `--set deadline=2` for `5s` would silently be 2 of whatever the clock counts.
    if (!duration || duration->amount.billionths != 0) {
      throw refuse(fmt::format("a duration with its unit, such as {}",
                               to_string(std::get<trace::Duration>(declared.value))));
    }
    return {trace::Duration{{}, std::get<trace::Duration>(declared.value).unit}, "0"};
  }
  const std::optional<Literal> number = parse_number(text);
  if (!number) throw refuse("a number");
  return {*number, digits_of(*number, text)};
}

ConstantValue supplied(std::string_view text) {
  if (const std::string word = trace::fold_name(text); word == "true" || word == "false") {
    return {Literal(word == "true"), {}};
  }
  if (const std::optional<Literal> number = parse_number(text)) {
    return {*number, digits_of(*number, text)};
  }
  const std::optional<trace::Duration> duration = trace::parse_duration(text);
  if (duration && duration->unit) return {*duration, to_string(duration->amount)};
  ConstantValue value = text_of(text);
  value.is_guess = std::get<std::string>(std::get<Literal>(value.value)) == text;
  return value;
}

}  // namespace vigil::check

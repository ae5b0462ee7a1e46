#include "vigil/mine_rule/rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string_view>
#include <utility>

namespace vigil::mine {
namespace {

constexpr std::array<std::string_view, 7> kTestSigns = {"=", "!=", ">=", ">", "<=", "<", "becomes"};
constexpr std::array<std::string_view, 11> kFormTags = {
    "same",        "next", "response",     "precedence",   "after",     "before",
    "alternation", "once", "min-duration", "max-duration", "recurrence"};

/// Quoted, so that no text passes for a separator.
std::string canonical_text(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  return out + '"';
}

std::string canonical_conditions(Conditions conditions, bool with_numbers) {
  std::ranges::sort(conditions);
  std::string out;
  for (const Condition& condition : conditions) {
    if (!out.empty()) out += " & ";
    out += canonical_text(condition.field);
    out += sign_of(condition.test);
    if (!with_numbers && is_threshold(condition)) continue;
    const Literal& value = condition.value;
    out += value.kind == Literal::Kind::Text ? canonical_text(value.text) : value.text;
  }
  return out;
}

std::string canonical_rule(const Rule& rule, bool with_numbers) {
  std::string out = fmt::format(
      "{} {{{}}} {{{}}} {{{}}}", kFormTags.at(static_cast<std::size_t>(rule.form)),
      canonical_conditions(rule.when, with_numbers), canonical_conditions(rule.with, with_numbers),
      canonical_conditions(rule.then, with_numbers));
  for (const std::string& field : rule.key) out += " per " + canonical_text(field);
  if (!with_numbers) return out;
  if (rule.excuse != Excuse::None) out += fmt::format(" excuse {}", static_cast<int>(rule.excuse));
  for (const std::optional<Bound>& each : {rule.least, rule.bound}) {
    if (!each) continue;
    Bound bound = *each;
    for (; bound.count != 0 && bound.count % 10 == 0; bound.count /= 10) ++bound.exponent;
    out += fmt::format(" {}e{}", bound.count, bound.count == 0 ? 0 : bound.exponent);
  }
  return out;
}

/// Integers are compared exactly, since doubles cannot tell the large ones apart.
std::partial_ordering order_of_numbers(const Literal& left, const Literal& right) {
  const auto integer = [](const std::string& text) -> std::optional<std::int64_t> {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
  };
  const auto a = integer(left.text);
  const auto b = integer(right.text);
  if (a && b) return *a <=> *b;
  return left.number() <=> right.number();
}

bool condition_implies(const Condition& strong, const Condition& weak) {
  if (strong.field != weak.field || strong.value.kind != weak.value.kind) return false;
  if (strong == weak) return true;
  if (strong.test == Test::Becomes) {
    return condition_implies({strong.field, Test::Is, strong.value}, weak);
  }
  if (strong.value.kind != Literal::Kind::Number) {
    return strong.test == Test::Is && weak.test == Test::IsNot && strong.value != weak.value;
  }
  const std::partial_ordering order = order_of_numbers(strong.value, weak.value);
  const bool from = strong.test == Test::Is || strong.test == Test::AtLeast;
  const bool up_to = strong.test == Test::Is || strong.test == Test::AtMost;
  const bool above =
      (from && std::is_gt(order)) || (strong.test == Test::Above && std::is_gteq(order));
  const bool below =
      (up_to && std::is_lt(order)) || (strong.test == Test::Below && std::is_lteq(order));
  switch (weak.test) {
    case Test::Is: return strong.test == Test::Is && std::is_eq(order);
    case Test::IsNot: return above || below;
    case Test::AtLeast: return above || (from && std::is_eq(order));
    case Test::Above: return above;
    case Test::AtMost: return below || (up_to && std::is_eq(order));
    case Test::Below: return below;
    case Test::Becomes: return false;
  }
  return false;
}

}  // namespace

Literal Literal::of_boolean(bool value) { return {Kind::Boolean, value ? "true" : "false"}; }
Literal Literal::of_integer(std::int64_t value) { return {Kind::Number, std::to_string(value)}; }
Literal Literal::of_real(double value) {
  return {Kind::Number, value == 0 ? "0" : fmt::format("{}", value)};
}
Literal Literal::of_text(std::string value) { return {Kind::Text, std::move(value)}; }

double Literal::number() const {
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

double Bound::amount() const {
  const double scale = std::pow(10.0, std::abs(exponent));
  return exponent < 0 ? static_cast<double>(count) / scale : static_cast<double>(count) * scale;
}

std::string_view sign_of(Test test) { return kTestSigns.at(static_cast<std::size_t>(test)); }

bool is_threshold(const Condition& condition) {
  return condition.test != Test::Is && condition.test != Test::IsNot &&
         condition.test != Test::Becomes;
}

std::string canonical(const Rule& rule) { return canonical_rule(rule, true); }
std::string outline(const Rule& rule) { return canonical_rule(rule, false); }

bool implies(const Conditions& strong, const Conditions& weak) {
  return std::ranges::all_of(weak, [&](const Condition& wanted) {
    return std::ranges::any_of(
        strong, [&](const Condition& given) { return condition_implies(given, wanted); });
  });
}

}  // namespace vigil::mine

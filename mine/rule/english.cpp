#include "vigil/mine_rule/english.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "vigil/mine_rule/names.h"
#include "vigil/mine_table/spelling.h"

namespace vigil::mine {
namespace {

/// `count` × 10^`exponent`, in full.
std::string plain_decimal(std::int64_t count, int exponent) {
  for (; count != 0 && count % 10 == 0; count /= 10) ++exponent;
  std::string digits = std::to_string(count);
  if (exponent >= 0) return digits.append(static_cast<std::size_t>(exponent), '0');
  const auto places = static_cast<std::size_t>(-exponent);
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  return digits.insert(digits.size() - places, ".");
}

std::string amount_of(const std::string& number, std::string_view unit) {
  return fmt::format("{} {}{}", number, unit, number == "1" ? "" : "s");
}

bool is_plain_name(std::string_view name) {
  return std::ranges::none_of(name, [](char c) { return static_cast<unsigned char>(c) > 127; });
}

std::string excuse_words(const Rule& rule) {
  switch (rule.excuse) {
    case Excuse::None: break;
    case Excuse::End: return " and time_left() > " + bound_words(*rule.bound);
    case Excuse::Start: return " and once(" + bound_words(*rule.bound) + ", inf) true";
    case Excuse::FirstRow: return " and previous true";
  }
  return "";
}

}  // namespace

Literal literal_of(const Datum& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return Literal::of_boolean(*truth);
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return Literal::of_integer(*integer);
  if (const auto* real = std::get_if<double>(&value)) return Literal::of_real(*real);
  return Literal::of_text(std::get<std::string>(value));
}

std::string bound_words(const Bound& bound) {
  if (bound.count == 0) return bound.in_seconds ? "0 seconds" : "0 time units";
  const std::string number = plain_decimal(bound.count, bound.exponent);
  if (!bound.in_seconds) return amount_of(number, "time unit");
  if (bound.amount() < 1e-6) return plain_decimal(bound.count, bound.exponent + 9) + " ns";
  if (bound.amount() < 1e-3) return plain_decimal(bound.count, bound.exponent + 6) + " us";
  if (bound.amount() < 1) return plain_decimal(bound.count, bound.exponent + 3) + " ms";
  if (number.find('.') == std::string::npos && bound.amount() < 1e18) {
    constexpr std::array<std::pair<std::int64_t, std::string_view>, 3> kUnits = {
        {{86400, "day"}, {3600, "hour"}, {60, "minute"}}};
    const std::int64_t seconds = std::stoll(number);
    for (const auto& [size, unit] : kUnits) {
      if (seconds % size == 0) return amount_of(std::to_string(seconds / size), unit);
    }
  }
  return amount_of(number, "second");
}

std::vector<std::string> fields_of(const Rule& rule) {
  std::vector<std::string> fields;
  for (const Conditions* conditions : {&rule.when, &rule.with, &rule.then}) {
    for (const Condition& condition : *conditions) {
      if (std::ranges::count(fields, condition.field) == 0) fields.push_back(condition.field);
    }
  }
  return fields;
}

const std::string& English::spelling(const std::string& field) {
  if (const auto known = spellings_.find(field); known != spellings_.end()) return known->second;
  std::optional<std::string> written = spell_field(field);
  if (!written) throw std::logic_error("a rule names a field that cannot be spelled");
  return spellings_[field] = std::move(*written);
}

std::string English::comparison(const Condition& condition) {
  const Literal& value = condition.value;
  if (condition.test == Test::Becomes) {
    return "rise(" + comparison({condition.field, Test::Is, value}) + ")";
  }
  const bool is_text = value.kind == Literal::Kind::Text;
  std::string literal = is_text ? spell_value(value.text) : value.text;
  if (condition.test == Test::Is) {
    if (is_text && table_->event && table_->columns[*table_->event].name == condition.field) {
      return literal;
    }
    // Its opposite stays a comparison, since `not` would also hold where the field is missing.
    if (value == Literal::of_boolean(true)) return spelling(condition.field);
  }
  return fmt::format("{} {} {}", spelling(condition.field), sign_of(condition.test), literal);
}

std::string English::condition(const Conditions& conditions) {
  std::string text;
  for (const Condition& each : conditions) text += (text.empty() ? "" : " and ") + comparison(each);
  return text.empty() ? "true" : text;
}

std::string English::trigger(const Rule& rule) {
  if (rule.form != Form::NextRow) return condition(rule.when);
  const std::string before = "previous (" + condition(rule.when) + ")";
  return rule.with.empty() ? before : before + " and " + condition(rule.with);
}

std::string English::sentence(const Rule& rule) {
  const std::string when = "{" + condition(rule.when) + excuse_words(rule) + "}";
  const std::string then = "{" + condition(rule.then) + "}";
  const std::string with = "{" + condition(rule.with) + "}";
  const std::string bound = rule.bound ? bound_words(*rule.bound) : "";
  std::string within = rule.bound ? " within " + bound : "";
  if (rule.least) within = fmt::format(" between {} and {}", bound_words(*rule.least), bound);
  switch (rule.form) {
    case Form::SameRow:
      if (rule.when.empty()) return fmt::format("It is always the case that {}.", then);
      [[fallthrough]];
    case Form::NextRow:
      return fmt::format("It is always the case that {{{} implies {}}}.", trigger(rule),
                         condition(rule.then));
    case Form::Response:
      return fmt::format("If {} then in response {} eventually holds{}{}.", when, then, within,
                         rule.with.empty() ? "" : " without " + with + " in between");
    case Form::Precedence:
      return fmt::format("If {} then it must be the case that {} has occurred{}.", when, then,
                         within);
    case Form::AbsenceAfter:
      return fmt::format("After {}{}, it is never the case that {}{}.", when,
                         rule.with.empty() ? "" : " until " + with, then, within);
    case Form::AbsenceBefore:
      return fmt::format("Before {}, it is never the case that {}.", when, then);
    case Form::Alternation:
      return fmt::format("After {0} until {1}, {0} holds on at most 1 row.", when, then);
    case Form::AtMostOnce: return fmt::format("{} holds on at most 1 row.", when);
    case Form::MinDuration:
      return fmt::format("Once {} becomes satisfied it remains so for at least {}.", when, bound);
    case Form::MaxDuration:
      return fmt::format("Once {} becomes satisfied it remains so for at most {}.", when, bound);
    case Form::Recurrence: return fmt::format("{} holds repeatedly every {}.", when, bound);
  }
  throw std::logic_error("a rule of no known form");
}

std::string English::per(const Rule& rule) {
  std::string text;
  for (const std::string& field : rule.key)
    text += (text.empty() ? " per " : ", ") + spelling(field);
  return text;
}

std::string English::requirement(const std::string& name, const Rule& rule) {
  return fmt::format("require {}{}:\n  {}\n", is_plain_name(name) ? name : spell_value(name),
                     per(rule), sentence(rule));
}

std::string English::declarations(std::span<const Rule> rules) {
  std::vector<bool> is_used(table_->columns.size());
  const auto use = [&](const std::string& field) {
    if (const auto column = table_->find(field)) is_used[*column] = true;
  };
  for (const Rule& rule : rules) {
    std::ranges::for_each(fields_of(rule), use);
    std::ranges::for_each(rule.key, use);
  }
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < is_used.size(); ++column) {
    if (is_used[column]) columns.push_back(column);
  }
  return mine::declarations(*table_, columns);
}

std::string English::specification(std::span<const Rule> rules) {
  std::string text = declarations(rules);
  const std::vector<std::string> names = names_of(*table_, rules);
  for (std::size_t i = 0; i < rules.size(); ++i) text += requirement(names[i], rules[i]);
  return text;
}

}  // namespace vigil::mine

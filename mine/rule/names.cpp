#include "vigil/mine_rule/names.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

constexpr auto kFormNames = std::to_array<std::string_view>(
    {"same-row", "next-row", "response", "precedence", "absence-after", "absence-before",
     "alternation", "once", "min-duration", "max-duration", "recurrence"});

constexpr std::size_t kLongestNamePart = 24;

bool is_name_digit(char c) { return c >= '0' && c <= '9'; }
bool is_name_byte(char c) {
  return is_name_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         static_cast<unsigned char>(c) > 127;
}

/// `Insert fine-notice` gives `InsertFineNotice`, and `NOT_OK` gives `NotOk`.
std::string camel_case(std::string_view text) {
  const bool keeps_unicode = trace::printable(text) == text;
  const auto is_kept = [&](char c) {
    return is_name_byte(c) && (keeps_unicode || static_cast<unsigned char>(c) < 128);
  };
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const bool shouts = std::ranges::none_of(text, is_lower);
  std::string name;
  bool starts_word = true;
  for (const char c : text) {
    const bool continues_letter = (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
    const std::size_t limit = starts_word ? kLongestNamePart - 4 : kLongestNamePart + 8;
    if (name.size() >= limit && !continues_letter) break;
    if (!is_kept(c)) {
      starts_word = true;
      continue;
    }
    const bool is_upper = c >= 'A' && c <= 'Z';
    name += static_cast<char>(starts_word && is_lower(c)           ? c - 'a' + 'A'
                              : !starts_word && shouts && is_upper ? c - 'A' + 'a'
                                                                   : c);
    starts_word = false;
  }
  return name;
}

/// `org:resource` and `http.status` are known by their last parts.
std::string field_word(std::string_view field) {
  const std::size_t mark = field.find_last_of(":.");
  const std::string last = mark == std::string_view::npos ? "" : camel_case(field.substr(mark + 1));
  return last.size() > 2 && !is_name_digit(last[0]) ? last : camel_case(field);
}

std::string value_word(const Literal& value) {
  if (value.kind != Literal::Kind::Number) return camel_case(value.text);
  std::string word = value.text;
  std::ranges::replace(word, '.', 'p');
  return (word.starts_with('-') ? "Minus" : "") + camel_case(word);
}

std::string conditions_word(const Table& table, const Conditions& conditions) {
  std::string words;
  for (auto each = conditions.begin(); each != conditions.end(); ++each) {
    const auto is_alike = [&](const Condition& other) {
      return other.field == each->field && is_threshold(other) && is_threshold(*each);
    };
    if (std::any_of(conditions.begin(), each, is_alike)) continue;
    const std::string field = field_word(each->field);
    const std::string value = value_word(each->value);
    const bool is_event = table.event && table.columns[*table.event].name == each->field &&
                          !value.empty() && !is_name_digit(value[0]);
    if (!words.empty()) words += '_';
    if (std::any_of(each + 1, conditions.end(), is_alike)) {
      words += field + "InRange";
    } else if (is_threshold(*each)) {
      words += field + (each->test == Test::AtLeast || each->test == Test::Above ? "High" : "Low");
    } else if (each->value.kind == Literal::Kind::Boolean) {
      words += ((value == "True") == (each->test != Test::IsNot) ? "" : "Not") + field;
    } else {
      words += (is_event ? "" : field) + (each->test == Test::IsNot ? "Not" : "") + value;
    }
  }
  return words;
}

std::string name_of_rule(const Table& table, const Rule& rule) {
  const std::string when = conditions_word(table, rule.when);
  const std::string then = conditions_word(table, rule.then);
  const std::string with = conditions_word(table, rule.with);
  switch (rule.form) {
    case Form::SameRow: return rule.when.empty() ? "Always_" + then : when + "_means_" + then;
    case Form::NextRow: return when + (with.empty() ? "" : "_on_" + with) + "_then_" + then;
    case Form::Response: return when + "_leads_to_" + then;
    case Form::Precedence: return when + "_needs_" + then;
    case Form::AbsenceAfter:
      return "No_" + then + "_after_" + when + (with.empty() ? "" : "_until_" + with);
    case Form::AbsenceBefore: return "No_" + then + "_before_" + when;
    case Form::Alternation: return "One_" + when + "_for_each_" + then;
    case Form::AtMostOnce: return when + "_only_once";
    case Form::MinDuration: return when + "_lasts";
    case Form::MaxDuration: return when + "_ends";
    case Form::Recurrence: return when + "_recurs";
  }
  return "Rule";
}

}  // namespace

std::string_view name_of(Form form) { return kFormNames.at(static_cast<std::size_t>(form)); }

std::vector<Form> forms_named(std::string_view word) {
  std::vector<Form> forms;
  for (std::size_t i = 0; i < kFormNames.size(); ++i) {
    const std::string_view name = kFormNames.at(i);
    if (word == name || word == (name.ends_with("-row") ? "rows" : "temporal") ||
        (word == "absence" && name.starts_with(word)) ||
        (word == "duration" && name.ends_with(word))) {
      forms.push_back(static_cast<Form>(i));
    }
  }
  return forms;
}

std::vector<std::string> names_of(const Table& table, std::span<const Rule> rules) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Rule& rule : rules) {
    std::string stem = name_of_rule(table, rule);
    if (is_name_digit(stem[0]) || stem[0] == '_') stem.insert(0, "Rule");
    std::string name = stem;
    for (int number = 2; !taken.insert(trace::fold_name(name)).second; ++number) {
      name = stem + "_" + std::to_string(number);
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace vigil::mine

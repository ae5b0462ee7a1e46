#include "vigil/solver/values/writing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "vigil/report/quoting.h"

namespace vigil::solver {
namespace {

/// Beside texts that mean something, `other`, `other2` and so on; else `a`, `b`, `c`.
std::string plain_name(const Place& place, std::size_t number) {
  constexpr std::size_t kLetters = 26;
  if (place.literals.empty() && number < kLetters) return {static_cast<char>('a' + number)};
  return number == 0 ? kOtherText : fmt::format("{}{}", kOtherText, number + 1);
}

}  // namespace

std::string ValueWriter::text(Term text, const Place& place) {
  if (text.sort() == Sort::String) {
    const bool is_open = text->op == TermNode::Op::Variable && !model_.has_value(text);
    return is_open ? kOtherText : model_.text(text);
  }
  const Int128 code = model_.number(text).numerator;
  if (const std::string* literal = context_.codes.text_of(code)) return *literal;
  std::map<Int128, std::string>& names = names_[&place];
  for (std::size_t number = 0; !names.contains(code); ++number) {
    const std::string name = plain_name(place, number);
    const auto has_it = [&](const auto& entry) { return entry.second == name; };
    const bool is_sampled = place.is_lowered || place.is_passed || !place.patterns.empty();
    const bool is_taken = place.literals.contains(name) ||
                          (context_.codes.has(name) && (is_sampled || name != kOtherText));
    if (!is_taken && std::ranges::none_of(names, has_it)) names[code] = name;
  }
  return names[code];
}

std::string ValueWriter::json(const Symbolic& value, const Place& place) {
  if (model_.holds(value.is_bool)) return model_.holds(value.truth) ? "true" : "false";
  if (model_.holds(value.is_number)) return to_string(model_.number(value.number));
  if (model_.holds(value.is_text)) return report::json_string(text(value.text, place));
  std::vector<std::string> parts;
  if (model_.holds(value.is_list)) {
    for (std::size_t i = 0; i < value.items.size() && model_.holds(value.has_item(i)); ++i) {
      parts.push_back(json(value.items[i], context_.places.part(place, Place::kItems)));
    }
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  if (!model_.holds(value.is_record)) return "null";
  for (std::size_t i = 0; i < value.names.size(); ++i) {
    parts.push_back(report::json_string(value.names[i]) + ": " +
                    json(value.members[i], context_.places.part(place, "." + value.names[i])));
  }
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

std::string json_object(const std::vector<std::pair<std::string, std::string>>& members) {
  std::vector<std::string> parts;
  std::set<std::string> nested;
  for (const auto& [name, json] : members) {
    const std::string head = name.substr(0, name.find('.'));
    const bool is_path =
        !head.empty() && !name.ends_with('.') && name.find("..") == std::string::npos;
    if (!is_path || std::ranges::any_of(members, [&](auto& one) { return one.first == head; })) {
      parts.push_back(report::json_string(name) + ": " + json);
    } else if (nested.insert(head).second) {
      std::vector<std::pair<std::string, std::string>> inner;
      for (const auto& [path, value] : members) {
        if (path.starts_with(head + ".")) inner.emplace_back(path.substr(head.size() + 1), value);
      }
      parts.push_back(report::json_string(head) + ": " + json_object(inner));
    }
  }
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

}  // namespace vigil::solver

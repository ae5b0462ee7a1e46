#include "vigil/emit/interface.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "vigil/emit/budget.h"
#include "vigil/emit/text.h"
#include "vigil/step/walk.h"
#include "vigil/trace/names.h"

namespace vigil::emit {
namespace {

using Form = RowField::Form;
using Op = step::Expr::Op;
using trace::FieldType;

/// The `k` keeps it clear of keywords, of digits at the start, and of macros such as `EOF`.
std::string enumerator(std::string_view word) {
  const std::string name = camel_case(word);
  return "k" + (name.empty() ? "Unnamed" : name);
}

Enum enum_of(std::string type, std::vector<std::string> words) {
  std::vector<std::string> enumerators = Names().claim_all(words, enumerator);
  return {std::move(type), std::move(words), std::move(enumerators)};
}

/// A type's name has a lower-case letter, so that it is no macro's.
std::string type_name(std::string_view words, std::string_view suffix) {
  const std::string name = camel_case(words);
  return (name.empty() || name[0] <= '9' ? "The" : "") + name + std::string(suffix);
}

RowField field_of(const trace::FieldRequest& field, bool presence_matters) {
  switch (field.type) {
    case FieldType::Bool: return {presence_matters ? Form::Optional : Form::Plain, "bool"};
    case FieldType::Number: return {Form::Tagged, "vigil::Number"};
    case FieldType::Float: return {Form::Optional, field.single_precision ? "float" : "double"};
    case FieldType::Text: return {Form::Optional, "std::string_view"};
    case FieldType::Int: {
      const step::Variable range{.type = step::Type::Int, .least = field.least, .most = field.most};
      return {Form::Optional, integer_type(bytes_of(range, {}), field.least < 0)};
    }
    default: return {Form::Tagged, "vigil::Value"};
  }
}

std::string interval_name(const logic::Spec& spec, const logic::Interval& interval) {
  const auto text = [&](const logic::Bound& bound) {
    return bound.constant ? spec.constants[logic::index(*bound.constant)].name
                          : trace::to_string(bound.length);
  };
  if (!interval.upper) return snake_case("after " + text(interval.lower));
  if (interval.starts_now()) return snake_case("within " + text(*interval.upper));
  return snake_case(fmt::format("from {} to {}", text(interval.lower), text(*interval.upper)));
}

std::string clock_name(const logic::Spec& spec) {
  return spec.clock.fields.size() == 1 ? spec.clock.fields[0] : "time";
}

void name_fields(const logic::Spec& spec, const std::set<std::size_t>& tested, Interface& names) {
  Names members;
  if (spec.clock.source != trace::ClockRequest::Source::Rows) {
    names.time = members.claim(snake_case(clock_name(spec)));
  }
  std::vector<std::string> words;
  words.reserve(spec.fields.size());
  for (const logic::Field& field : spec.fields) {
    const trace::FieldRequest& request = field.request;
    const auto is_namesake = [&](const logic::Field& other) {
      return other.request.name == request.name && other.request.events != request.events;
    };
    const bool needs_type =
        !request.events.empty() && std::ranges::any_of(spec.fields, is_namesake);
    words.push_back((needs_type ? request.events[0] + " " : "") + request.name +
                    (field.spells ? " text" : ""));
  }
  const std::vector<std::string> spelled = members.claim_all(words, snake_case);

  Names types;
  for (std::size_t i = 0; i < spec.fields.size(); ++i) {
    const trace::FieldRequest& request = spec.fields[i].request;
    RowField field = field_of(request, tested.contains(i));
    field.member = spelled[i];
    if (field.form == Form::Optional &&
        (request.type != FieldType::Text || !request.choices.empty())) {
      field.flag = members.claim("has_" + snake_case(field.member));
    }
    if (!request.choices.empty()) {
      field.type = types.claim(type_name(request.name, "Value"));
      names.enums.emplace(i, enum_of(field.type, request.choices));
    }
    names.fields.push_back(std::move(field));
  }
}

}  // namespace

std::optional<std::size_t> clock_field(const logic::Spec& spec) {
  if (spec.clock.source == trace::ClockRequest::Source::Rows) return std::nullopt;
  for (std::size_t i = 0; i < spec.fields.size(); ++i) {
    if (!spec.fields[i].spells &&
        trace::fold_name(spec.fields[i].request.name) == trace::fold_name(clock_name(spec)))
      return i;
  }
  return std::nullopt;
}

std::string words_of(const logic::Keying& keying) {
  std::string words;
  for (const logic::Condition& part : keying.parts)
    words += (words.empty() ? "" : ", ") + part.text;
  return words;
}

std::string integer_type(std::int64_t bytes, bool is_signed) {
  return fmt::format("std::{}int{}_t", is_signed ? "" : "u", 8 * bytes);
}

Interface interface_of(const logic::Spec& spec, const step::Program& program) {
  std::set<std::size_t> tested;
  std::set<std::size_t> intervals;
  for (const step::Unit* unit : step::all_units(program)) {
    step::for_each_expr(*unit, [&](const step::Expr& expr) {
      if (expr.op == Op::Present) tested.insert(expr.id);
      if (expr.op == Op::Lower || expr.op == Op::Upper) intervals.insert(expr.id);
    });
  }

  Interface names;
  name_fields(spec, tested, names);
  Names bounds;
  for (const std::size_t id : intervals) {
    names.bounds[id] = bounds.claim(interval_name(spec, spec.graph.intervals()[id]));
  }

  std::vector<std::string> words;
  words.reserve(spec.properties.size());
  for (const logic::Property& property : spec.properties) words.push_back(property.name);
  names.properties = enum_of("Property", words);
  Names classes;
  Names instances{"each", "each_property", "visit", "step", "common", "facts"};
  for (const std::string& word : words) {
    names.classes.push_back(classes.claim(type_name(word, "Automata")));
    names.instances.push_back(instances.claim(snake_case(word)));
  }
  for (const step::Group& group : program.groups) {
    const std::string key = "per " + words_of(*spec.properties[group.lookup.property].per);
    constexpr std::size_t kLongest = 40;
    names.group_classes.push_back(classes.claim(type_name(key.substr(0, kLongest), "Keys")));
    names.group_instances.push_back(instances.claim(snake_case(key.substr(0, kLongest))));
  }
  Names facts{"row"};
  for (const std::string& name : program.shared) {
    constexpr std::size_t kLongest = 32;
    names.shared.push_back(facts.claim(snake_case(snake_case(name).substr(0, kLongest))));
  }
  for (const std::string& name : names.shared) names.reasons.push_back(facts.claim("why_" + name));
  return names;
}

}  // namespace vigil::emit

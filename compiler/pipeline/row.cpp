#include "vigil/pipeline/row.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "vigil/monitor/compare.h"
#include "vigil/monitor/key_text.h"
#include "vigil/trace/input/size_limits.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil::pipeline {
namespace {

using trace::excerpt;
using trace::FieldRequest;
using trace::FieldType;
using trace::ItemRequest;
using Fault = std::optional<std::string>;

std::string value_words(Value value) {
  switch (value.tag) {
    case Tag::False: return "false";
    case Tag::True: return "true";
    case Tag::Int: return std::to_string(value.integer);
    case Tag::Float: return fmt::format("{}", value.real);
    case Tag::Text: return "the text " + excerpt(value.text());
    case Tag::List: return "a list";
    case Tag::Record: return "a record";
    case Tag::Missing: break;
  }
  return "a missing value";
}

Fault fault_in_keys(Value record) {
  if (record.size % 2 != 0) return "a record has a key with no value";
  std::vector<std::string_view> keys;
  for (std::uint32_t i = 0; i < record.size; i += 2) {
    const Value key = record.items[i];
    if (key.tag != Tag::Text) return "a record's key must be text, not " + value_words(key);
    keys.push_back(key.text());
  }
  std::ranges::sort(keys);
  const auto twice = std::ranges::adjacent_find(keys);
  if (twice != keys.end()) return "the key " + excerpt(*twice) + " appears twice";
  return std::nullopt;
}

/// What makes a value one that no reader would give, whatever its field.
Fault fault_in(Value value, int depth) {
  if (value.tag > Tag::Record) return "the value has no valid tag";
  if (value.tag == Tag::Float && std::isnan(value.real)) return "a NaN must be tagged as missing";
  if (value.tag == Tag::Text) {
    if (value.chars == nullptr && value.size != 0) return "the text is a null pointer";
    if (!trace::is_utf8(value.text())) return value_words(value) + " is not UTF-8";
  }
  if (!value.has_items()) return std::nullopt;

  if (value.items == nullptr && value.size != 0) return "the items are a null pointer";
  if (depth > trace::kDeepestNesting) {
    return fmt::format("the value is nested deeper than {} levels", trace::kDeepestNesting);
  }
  for (std::uint32_t i = 0; i < value.size; ++i) {
    if (Fault fault = fault_in(value.items[i], depth + 1)) return fault;
  }
  return value.tag == Tag::Record ? fault_in_keys(value) : std::nullopt;
}

/// What an item should have been, or null if it is that. Items are the host's, and not converted.
const char* wanted_of(Value item, const ItemRequest& request) {
  switch (request.type) {
    case FieldType::Bool: return item.is_bool() ? nullptr : "a Boolean";
    case FieldType::Text:
      if (item.tag == Tag::Text || (request.or_list && item.tag == Tag::List)) return nullptr;
      return request.or_list ? "text or a list" : "text";
    case FieldType::List: return item.tag == Tag::List ? nullptr : "a list";
    case FieldType::Any: return nullptr;
    default: return item.is_number() ? nullptr : "a number";
  }
}

/// Requires a value in which `fault_in` finds nothing. `place` holds the steps that led to it.
Fault fault_in_items(Value whole, std::span<const ItemRequest> requests, const std::string& place) {
  if (requests.empty() || !whole.has_items()) return std::nullopt;
  const bool is_list = whole.tag == Tag::List;
  for (std::uint32_t i = 0; i < whole.size; ++i) {
    const std::string step =
        is_list ? fmt::format("[{}]", i) : fmt::format(".{}", whole.items[i++].text());
    const Value item = whole.items[i];
    const auto request = std::ranges::find_if(requests, [&](const ItemRequest& candidate) {
      return candidate.step == step || (is_list && candidate.step == ItemRequest::kEach);
    });
    if (request == requests.end() || item.is_missing()) continue;
    if (const char* wanted = wanted_of(item, *request)) {
      return fmt::format("at {}{}, {} is not {}", place, step, value_words(item), wanted);
    }
    if (Fault fault = fault_in_items(item, request->items, place + step)) return fault;
  }
  return std::nullopt;
}

Fault to_int(Value& value, const FieldRequest& field) {
  if (value.tag == Tag::Float && std::trunc(value.real) != value.real) {
    return value_words(value) + " is not a whole number";
  }
  if (less(value, field.least) || greater(value, field.most)) {
    return fmt::format("{} is outside the field's range, {} to {}", value_words(value), field.least,
                       field.most);
  }
  if (value.tag == Tag::Float) value = static_cast<std::int64_t>(value.real);
  return std::nullopt;
}

template <class Real>
Value to_real(Value number) {
  return number.tag == Tag::Int ? static_cast<Real>(number.integer)
                                : static_cast<Real>(number.real);
}

Fault fault_in_choice(Value value, const std::vector<std::string>& choices) {
  if (choices.empty() || std::ranges::find(choices, value.text()) != choices.end()) {
    return std::nullopt;
  }
  std::string list;
  for (const std::string& choice : choices) list += (list.empty() ? "" : ", ") + excerpt(choice);
  return excerpt(value.text()) + " is not one of " + list;
}

/// A key of any type, as the text that it is compared by.
Value as_text(Value value, std::string& room) {
  if (value.is_missing() || value.tag == Tag::Text) return value;
  for (;;) {
    KeyText text(room.data(), room.size());
    text.write(value);
    if (text.fits()) return text.text();
    room.resize(text.size());
  }
}

Fault convert(Value& value, const FieldRequest& field) {
  if (Fault fault = fault_in(value, 1)) return fault;
  if (value.is_missing()) return std::nullopt;
  // An empty string_view may be null, which memcmp does not allow.
  if (value.tag == Tag::Text && value.size == 0) value = "";

  const auto is_not = [&](const char* kind) { return value_words(value) + " is not " + kind; };
  switch (field.type) {
    case FieldType::Bool:
      if (!value.is_bool() && !value.is_number()) return is_not("a Boolean");
      value = truth(value);
      break;
    case FieldType::Number:
      if (!value.is_number()) return is_not("a number");
      break;
    case FieldType::Int: return value.is_number() ? to_int(value, field) : is_not("a number");
    case FieldType::Float:
      if (!value.is_number()) return is_not("a number");
      value = field.single_precision ? to_real<float>(value) : to_real<double>(value);
      break;
    case FieldType::Text:
      return value.tag == Tag::Text ? fault_in_choice(value, field.choices) : is_not("text");
    case FieldType::List:
      if (value.tag != Tag::List) return is_not("a list");
      break;
    case FieldType::Any: break;
  }
  return fault_in_items(value, field.items, "");
}

}  // namespace

TypedRow::TypedRow(const trace::Schema& schema, std::span<const Source> sources)
    : fields_(schema.fields),
      sources_(sources),
      event_field_(schema.event_field),
      cells_(fields_.size()),
      spellings_(fields_.size()) {
  for (const Source& source : sources) size_ = std::max(size_, source.position + 1);
  for (const Cell& cell : cells_) columns_.push_back({&cell.tag, &cell.payload, &cell.size});
}

Fault TypedRow::load(std::span<const Value> values) {
  if (values.size() != size_) {
    return fmt::format("the row's size is {}, but must be {}: a value for each field",
                       values.size(), size_);
  }
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    Value value = values[sources_[i].position];
    if (sources_[i].only_text && value.tag != Tag::Text) value = {};
    if (fields_[i].any_as_text && !fault_in(value, 1)) value = as_text(value, spellings_[i]);
    if (const Fault fault = convert(value, fields_[i])) {
      // On another type of event, the same name may be of another kind.
      const std::vector<std::string>& events = fields_[i].events;
      const Value type = events.empty() ? Value() : values[sources_[event_field_].position];
      if (type.tag != Tag::Text || fault_in(type, 1) ||
          std::ranges::count(events, type.text()) > 0) {
        return "field " + excerpt(fields_[i].name) + ": " + *fault;
      }
      value = {};
    }
    cells_[i] = {value.tag, value.size};
    std::memcpy(&cells_[i].payload, &value.integer, sizeof value.integer);
  }
  return std::nullopt;
}

std::vector<TypedRow::Source> sources_of(const logic::Spec& spec, std::vector<std::string>& names) {
  std::vector<TypedRow::Source> sources;
  for (const logic::Field& field : spec.fields) {
    const auto position =
        static_cast<std::size_t>(std::ranges::find(names, field.request.name) - names.begin());
    sources.push_back({position, field.spells.has_value()});
    if (position == names.size() && !field.spells) names.push_back(field.request.name);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::optional<logic::FieldId> other = spec.fields[i].spells;
    if (other) sources[i].position = sources[logic::index(*other)].position;
  }
  return sources;
}

}  // namespace vigil::pipeline

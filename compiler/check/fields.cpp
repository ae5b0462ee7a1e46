// Gives the fields that are used their numbers and their requests.
//
// Note [Fields of events]. In a claim, a field has a kind for each type of event and each
// property, so that no property changes another's verdict, and Symbols has an entry for each. In
// the final pass, entries of one name that ask the same of a trace become one logic::Field, so that
// a cell is read once.
#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "vigil/check/lowering.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using logic::FieldId;
using logic::Kind;
using trace::FieldRequest;
using trace::ItemRequest;

bool is_same(const ItemRequest& a, const ItemRequest& b) {
  return a.step == b.step && a.type == b.type && a.or_list == b.or_list &&
         std::ranges::equal(a.items, b.items, is_same);
}

/// Both have one name, and so one declaration.
bool ask_the_same(const FieldRequest& a, const FieldRequest& b) {
  return std::tie(a.type, a.optional, a.fallback, a.any_as_text, a.text_or_list) ==
             std::tie(b.type, b.optional, b.fallback, b.any_as_text, b.text_or_list) &&
         std::ranges::equal(a.items, b.items, is_same);
}

}  // namespace

logic::NodeId Lowering::field(std::size_t index, Span use) {
  const Kind kind = pass_ == Pass::Draft || is_text_or_list(index)
                        ? Kind::Any
                        : environment_.kinds.kind_of(place_of_field(index));
  return spec_.graph.add({logic::Op::Field, kind, {}, field_id(index)}, use);
}

/// Whether it is a field of an event, and all that is known of it is that it has a length.
bool Lowering::is_text_or_list(std::size_t index) {
  const Kinds& kinds = environment_.kinds;
  const Place place = place_of_field(index);
  return !symbols().fields[index].request.events.empty() && kinds.kind_of(place) == Kind::Text &&
         kinds.allows(place, Need::List);
}

/// See Note [Fields of events].
FieldId Lowering::field_id(std::size_t index) {
  const auto [entry, is_new] = field_ids_.try_emplace(index, static_cast<FieldId>(fields_.size()));
  if (!is_new) return entry->second;
  logic::Field field = pass_ == Pass::Final ? settled_field(index) : logic::Field();
  if (pass_ == Pass::Final) {
    const FieldRequest& request = field.request;
    for (const FieldId id : namesakes_[request.name]) {
      FieldRequest& other = spec_.fields[logic::index(id)].request;
      if (!ask_the_same(request, other)) continue;
      other.compared = other.compared || request.compared;
      if (request.events.empty()) {
        other.events.clear();
        fields_[logic::index(id)] = index;
      } else if (!other.events.empty() &&
                 std::ranges::count(other.events, request.events[0]) == 0) {
        other.events.push_back(request.events[0]);
      }
      return entry->second = id;
    }
    namesakes_[request.name].push_back(entry->second);
  }
  fields_.push_back(index);
  spec_.fields.push_back(std::move(field));
  return entry->second;
}

logic::Field Lowering::settled_field(std::size_t index) {
  const Kinds& kinds = environment_.kinds;
  logic::Field field = environment_.symbols.fields[index];
  FieldRequest& request = field.request;
  const Place place = place_of_field(index);
  request.optional = symbols().fields[symbols().origin_of(index)].request.optional;
  request.text_or_list = is_text_or_list(index);
  if (request.type == trace::FieldType::Any && !request.text_or_list) {
    request.type = type_of(kinds.kind_of(place));
  }
  if (request.type == trace::FieldType::Any && !request.text_or_list && !field.hold &&
      kinds.is_exposed(place)) {
    request.any_as_text = true;
  }
  request.items = kinds.items_of(place);
  request.declared = field.declared;
  request.compared = kinds.is_compared(place) && !request.any_as_text;
  if (request.type == trace::FieldType::Number && kinds.allows(place, Need::Text)) {
    request.advice_if_refused = fmt::format("; to order it as text, declare 'field {}: string;'",
                                            trace::as_written(request.name));
  }
  return field;
}

logic::Spec Lowering::finish() && {
  for (std::size_t id = 0; id < fields_.size(); ++id) {
    spec_.fields[id].request.advice_if_absent =
        environment_.symbols.fields[fields_[id]].request.advice_if_absent;
  }
  for (const auto& [original, twin] : twins_) {
    logic::Field& field = spec_.fields[logic::index(twin)];
    field = spec_.fields[logic::index(original)];
    field.spells = original;
    field.request = {.name = field.request.name,
                     .type = trace::FieldType::Text,
                     .optional = field.request.optional,
                     .declared = field.declared,
                     .any_as_text = true};
  }
  return std::move(spec_);
}

}  // namespace vigil::check

// Tells Kinds how fields, and the parts of lists and records, are used.
#include <fmt/core.h>

#include <cmath>

#include "vigil/check/lowering.h"
#include "vigil/trace/fields/convert.h"

namespace vigil::check {
namespace {

/// Whether a field of no known kind equals this text just when a field of text does.
bool is_word(const std::string& text) {
  if (text.empty()) return true;
  if (trace::marks_missing(text) || text.ends_with("Infinity")) return false;
  try {
    return trace::convert_scalar({trace::Cell::Kind::String, text}).tag == Tag::Text;
  } catch (const trace::BadCell&) {
    return false;
  }
}

}  // namespace

using logic::Kind;
using logic::NodeId;
using logic::Op;

Place Lowering::place_of_field(std::size_t index) {
  const trace::FieldRequest& field = environment_.symbols.fields[index].request;
  return environment_.kinds.field(
      index, field.events.empty() ? field.name : field.events[0] + "." + field.name);
}

std::optional<Place> Lowering::place_of(Operand operand) {
  if (const std::optional<std::size_t> index = field_behind(operand.node)) {
    return place_of_field(*index);
  }
  const logic::Node& node = spec_.graph[operand.node];
  if (node.op == Op::Item) return items_.at(std::get<logic::VariableId>(node.detail));
  if (node.op != Op::Prev && node.op != Op::Index && node.op != Op::Member) return std::nullopt;
  const std::optional<Place> whole = place_of({node.operands[0], operand.span});
  if (!whole || node.op == Op::Prev) return whole;

  std::string step = trace::ItemRequest::kEach;
  if (node.op == Op::Member) {
    const auto& key = std::get<logic::Literal>(spec_.graph[node.operands[1]].detail);
    step = "." + std::get<std::string>(key);
  } else if (const std::optional<double> position = fixed_number(node.operands[1])) {
    step = fmt::format("[{}]", std::abs(*position));
  }
  return environment_.kinds.part(*whole, step, operand.span);
}

/// The place, which is written at `use`, is compared with `other`.
void Lowering::liken(Place place, Span use, Operand other, Span comparison) {
  Kinds& kinds = environment_.kinds;
  if (const std::optional<Place> twin = place_of(other)) {
    if (in_claim_) return kinds.join(place, *twin, comparison);
    return kinds.unite(place, *twin, comparison);
  }
  const auto* text = std::get_if<std::string>(fixed_value(other.node));
  if (in_claim_ && text != nullptr && is_word(*text)) return kinds.require_word(place, use);
  const logic::Node& node = spec_.graph[other.node];
  if (is_python(other.node)) kinds.expose(place);
  if (node.kind == Kind::Any) return;
  const Need need = need_like(node.kind);
  kinds.require(place, need == Need::Bool ? Need::Truth : need, use);
  if (node.op == Op::Prev) liken(place, use, {node.operands[0], other.span}, comparison);
  if (node.op != Op::List) return;
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    liken(kinds.part(place, fmt::format("[{}]", i), use), use, {node.operands[i], other.span},
          comparison);
  }
}

void Lowering::require_items(Operand list, Need need) {
  Kinds& kinds = environment_.kinds;
  if (const std::optional<Place> place = place_of(list)) {
    kinds.require(kinds.part(*place, trace::ItemRequest::kEach, list.span), need, list.span);
    return;
  }
  const logic::Node& node = spec_.graph[list.node];
  if (node.op == Op::Prev) require_items({node.operands[0], list.span}, need);
  if (node.op != Op::List) return;
  for (const NodeId item : node.operands) require({item, list.span}, need);
}

}  // namespace vigil::check

// Lowers `per`.
//
// Note [Keys are text]. Read as a number, `01` would be the key `1`. So a field with no declared
// type is read as text if it is only a key. If it has other uses too, they keep their kind, and the
// key is a twin: a second request for the same column, as text.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"

namespace vigil::check {
namespace {

using logic::Kind;
using logic::NodeId;
using logic::Op;

/// Whether `root`, or a node beneath it, passes the test.
template <class Test>
bool holds_any(const logic::Graph& graph, NodeId root, Test test) {
  // A node's id is greater than those of its operands, so each is met once.
  for (std::set<NodeId> pending{root}; !pending.empty();) {
    const NodeId id = pending.extract(*pending.rbegin()).value();
    if (test(id)) return true;
    pending.insert(graph[id].operands.begin(), graph[id].operands.end());
  }
  return false;
}

}  // namespace

logic::Keying Lowering::keying(const syntax::Keying& written) {
  logic::Keying per;
  for (const syntax::Word& name : written.keys) {
    const NodeId node = key(name);
    const auto same = std::ranges::find(per.parts, node, &logic::Condition::node);
    if (same != per.parts.end()) {
      fail(name.span, same->text == name.text
                          ? fmt::format("the key '{}' is given twice", name.text)
                          : fmt::format("'{}' is the same key as '{}'", name.text, same->text));
    }
    per.parts.push_back({node, name.text});
  }
  if (written.until) {
    per.until = condition(*written.until);
    if (spec_.graph.looks_ahead(per.until->node)) {
      fail(written.until->span, "the condition that ends a key cannot look ahead",
           "name the row that ends it, as in 'until {\"closed\"}'; for a time with no row, use "
           "'idle'");
    }
  }
  if (written.idle) {
    length(*written.idle);
    per.idle = interval({std::nullopt, written.idle, written.idle->span});
  }
  return per;
}

void Lowering::warn_of_keys_read_twice(const logic::Property& property) {
  const logic::Graph& graph = spec_.graph;
  const auto looks_back = [&](NodeId id) {
    return graph[id].op == Op::Prev || is_window(graph[id].op);
  };
  for (const logic::Condition& part : property.per->parts) {
    const auto is_key = [&](NodeId id) { return id == part.node; };
    const bool is_read = holds_any(graph, property.demand.node, is_key) ||
                         (property.trigger && holds_any(graph, property.trigger->node, is_key));
    if (!is_read || !holds_any(graph, part.node, looks_back)) continue;
    warn(property.span,
         fmt::format(
             "'{}' looks back over the whole trace as a key, but over the key's rows alone here",
             part.text),
         "the two values can differ; leave it out of the condition");
  }
}

NodeId Lowering::key(const syntax::Word& name) {
  const NodeId node = lower({Expr::Kind::Name, name.span, name.text});
  const logic::Graph& graph = spec_.graph;
  if (holds_any(graph, node, [&](NodeId id) { return graph.is_temporal(id); })) {
    fail(name.span, fmt::format("'{}' holds a temporal operator, so it cannot be a key", name.text),
         "a key is a field, or a let that is worked out from fields");
  }
  const auto varies = [&](NodeId id) {
    return graph[id].op == Op::Field || is_window(graph[id].op);
  };
  if (!holds_any(graph, node, varies)) {
    fail(name.span, fmt::format("'{}' is a constant, so it cannot be a key", name.text),
         "a key is a field, or a let that is worked out from fields");
  }
  return spelled(node, name.span);
}

/// See Note [Keys are text].
NodeId Lowering::spelled(NodeId value, Span use) {
  const logic::Node node = spec_.graph[value];
  if (node.op == Op::Prev) {
    const NodeId now = spelled(node.operands[0], use);
    return add(Op::Prev, kind_of(now), {now}, use);
  }
  const std::optional<std::size_t> index = field_behind(value);
  if (!index || environment_.symbols.fields[*index].request.type != trace::FieldType::Any) {
    return value;
  }
  if (pass_ == Pass::Draft) keys_.emplace(*index, use);
  if (pass_ == Pass::Draft || node.kind == Kind::Text || node.kind == Kind::List) return value;

  const auto [twin, is_new] =
      twins_.try_emplace(std::get<logic::FieldId>(node.detail), logic::FieldId(fields_.size()));
  if (is_new) {
    fields_.push_back(*index);
    spec_.fields.emplace_back();
  }
  const NodeId text = spec_.graph.add({Op::Field, Kind::Text, {}, twin->second}, use);
  return add(Op::Spelled, Kind::Any, {text, value}, use);
}

void Lowering::settle_keys() {
  for (std::size_t i = 0; i < spec_.graph.size(); ++i) {
    const logic::Node& node = spec_.graph[static_cast<NodeId>(i)];
    if (node.op == Op::Has || node.op == Op::Prev) continue;
    for (const NodeId operand : node.operands) {
      if (const std::optional<std::size_t> index = field_behind(operand)) keys_.erase(*index);
    }
  }
  for (const auto& [index, use] : keys_) {
    const Place place = place_of_field(index);
    if (environment_.kinds.kind_of(place) != Kind::Any) continue;
    environment_.kinds.require(place, Need::Text, use);
    environment_.symbols.fields[index].request.any_as_text = true;
  }
}

}  // namespace vigil::check

// Binds the variables of claims, and lowers the names in their expressions.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using logic::Kind;
using logic::NodeId;
using logic::Op;
using logic::VariableId;

bool reads_rows(const logic::Graph& graph, NodeId root) {
  // A node's id is greater than those of its operands, so each is met once.
  for (std::set<NodeId> pending{root}; !pending.empty();) {
    const NodeId id = pending.extract(*pending.rbegin()).value();
    const Op op = graph[id].op;
    if (op == Op::Field || op == Op::Prev || is_window(op) || graph.is_temporal(id)) return true;
    pending.insert(graph[id].operands.begin(), graph[id].operands.end());
  }
  return false;
}

Kind kind_of_declared(trace::FieldType type) {
  switch (type) {
    case trace::FieldType::Any: return Kind::Any;
    case trace::FieldType::Bool: return Kind::Bool;
    case trace::FieldType::Text: return Kind::Text;
    case trace::FieldType::List: return Kind::List;
    default: return Kind::Number;
  }
}

}  // namespace

VariableId Lowering::bind(logic::Variable variable) {
  const auto id = static_cast<VariableId>(spec_.variables.size());
  spec_.variables.push_back(std::move(variable));
  bindings_.push_back({id});
  return id;
}

VariableId Lowering::bind_row(const syntax::Event::Member& member) {
  const auto& [type, span] = member.type;
  if (type.empty()) fail(span, "an event's type cannot be empty");
  const NodeId is_of_type = is_event({literal(type, span), span});
  const syntax::Word name = member.name.value_or(syntax::Word{"", span});
  return bind({name.text, type, is_of_type, name.span});
}

std::pair<VariableId, NodeId> Lowering::bind_item(const syntax::Word& name, const Expr& list) {
  const Override in_claim(in_claim_, true);
  const Override premises(premises_, {});
  Kinds& kinds = environment_.kinds;
  const NodeId node = value(list, Need::List);
  const std::optional<Place> whole = place_of({node, list.span});
  const Place place =
      whole ? kinds.part(*whole, trace::ItemRequest::kEach, list.span) : kinds.add(name.text);
  if (is_python(node)) kinds.expose(place);
  if (spec_.graph[node].op == Op::List) {
    for (const NodeId choice : spec_.graph[node].operands) {
      liken(place, list.span, {choice, list.span}, list.span);
    }
  }
  const VariableId variable = bind({.name = name.text, .span = name.span});
  items_.emplace(variable, place);
  return {variable, node};
}

void Lowering::withhold_from(std::size_t first) {
  for (Binding& binding : std::span(bindings_).subspan(first)) binding.withheld = true;
}

NodeId Lowering::where(const Expr& condition) {
  const Override in_claim(in_claim_, true);
  const Override premises(premises_, {});
  return formula(condition);
}

logic::ClaimId Lowering::add(logic::Claim claim) {
  spec_.claims.push_back(std::move(claim));
  return static_cast<logic::ClaimId>(spec_.claims.size() - 1);
}

void Lowering::require_constant(const syntax::Word& name, std::string_view example) {
  if (const Binding* binding = binding_of(name.text)) {
    fail(name.span,
         fmt::format("'{}' is a variable, and only a constant can stand here", name.text), "",
         {{spec_[binding->variable].span, "it is bound here"}});
  }
  environment_.symbols.take_offer(name.text);
  if (!symbols().find(name)) fail_unbound(name, example);
}

const Lowering::Binding* Lowering::binding_of(std::string_view name, bool withheld) const {
  for (std::size_t i = bindings_.size(); i-- > 0;) {
    const std::string& own = spec_[bindings_[i].variable].name;
    if (bindings_[i].withheld == withheld && !own.empty() && name.starts_with(own) &&
        (name.size() == own.size() || name[own.size()] == '.')) {
      return &bindings_[i];
    }
  }
  return nullptr;
}

NodeId Lowering::name_in_claim(const Expr& expr) {
  if (const Binding* binding = binding_of(expr.text)) {
    const VariableId variable = binding->variable;
    const std::string path = expr.text.substr(spec_[variable].name.size());
    if (spec_[variable].event.empty())
      return members_of(item(variable, expr.span), path, expr.span);
    if (path.empty()) fail_bare_row(variable, expr.span);
    return field_of(variable, {path.substr(1), expr.span});
  }
  const syntax::Word name{expr.text, expr.span};
  environment_.symbols.take_offer(name.text);
  const std::optional<Symbol> symbol = symbols().find(name);
  if (!symbol || symbol->kind == Symbol::Kind::Field) fail_unbound(name, {});
  return symbol->kind == Symbol::Kind::Let ? let_in_claim(symbol->index, expr.span)
                                           : constant(symbol->index, expr.span);
}

NodeId Lowering::let_in_claim(std::size_t index, Span use) {
  const Override in_claim(in_claim_, false);
  const NodeId node = let(index, use);
  if (reads_rows(spec_.graph, node)) {
    const syntax::Word& name = file().lets[index].name;
    fail(use, fmt::format("'{}' is about the current row, and ParTraP has none", name.text),
         "write it out with a variable's fields, as in 'a.x'", {{name.span, "it is defined here"}});
  }
  return node;
}

NodeId Lowering::field_of(VariableId row, const syntax::Word& name, bool for_python) {
  const std::vector<std::string>& clock = environment_.clock.fields;
  const bool is_clock =
      trace::fold_name(name.text) == trace::fold_name(clock.size() == 1 ? clock[0] : "time");
  std::size_t index = environment_.symbols.field_of(spec_[row].event, name, is_clock);
  const logic::Field& entry = symbols().fields[index];
  if (const Kind declared = kind_of_declared(entry.request.type); declared != Kind::Any) {
    environment_.kinds.require(place_of_field(index), need_like(declared), entry.span, true);
  }
  if (for_python && pass_ == Pass::Final && !entry.hold &&
      environment_.kinds.kind_of(place_of_field(index)) == Kind::Any) {
    index = environment_.symbols.with_json_type(index);
  }
  const NodeId column = field(index, name.span);
  const NodeId node = spec_.graph.add({Op::Of, kind_of(column), {column}, row}, name.span);
  mentions_.emplace(node, index);
  return node;
}

NodeId Lowering::item(VariableId variable, Span use) {
  return spec_.graph.add({Op::Item, Kind::Any, {}, variable}, use);
}

void Lowering::refuse_withheld(const syntax::Word& name) const {
  const Binding* binding = binding_of(name.text, true);
  if (binding == nullptr) return;
  const logic::Variable& variable = spec_[binding->variable];
  fail(name.span,
       fmt::format("'{}' is not bound here, since the event after 'until' may never come",
                   variable.name),
       "'between A and B' judges only the stretches that close, and can use both events",
       {{variable.span, "it is named here"}});
}

/// `example` is a value for the name, if only a constant can stand there.
void Lowering::fail_unbound(const syntax::Word& name, std::string_view example) const {
  refuse_withheld(name);
  if (trace::fold_name(name.text) == "null" || name.text == "None") {
    fail(name.span, "a missing value is not equal or unequal to anything, so there is no 'null'",
         "test with 'has(a.x)' or 'not has(a.x)'");
  }
  std::vector<std::string> names;
  std::string row;
  for (const Binding& binding : bindings_) {
    const logic::Variable& variable = spec_[binding.variable];
    if (binding.withheld || variable.name.empty() || !example.empty()) continue;
    if (!variable.event.empty()) row = variable.name;
    if (variable.event.empty() || name.text.find('.') != std::string::npos) {
      names.push_back(variable.name);
    }
  }

  if (const std::size_t dot = name.text.find('.'); dot != std::string::npos) {
    const std::string head = name.text.substr(0, dot);
    std::optional<std::string> meant = trace::nearest_name(head, names);
    if (!meant && names.size() == 1) meant = names[0];
    fail(name.span, fmt::format("the variable '{}' is not bound here", head),
         meant ? fmt::format("did you mean '{}'?", *meant)
               : fmt::format("name an event after its type, as in 'Temp {0} where {1} ...'", head,
                             name.text));
  }

  std::ranges::copy(symbols().constants_at(name.span), std::back_inserter(names));
  std::ranges::copy(symbols().names_on_offer(), std::back_inserter(names));
  for (const auto& property : environment_.properties) {
    if (example.empty() && property.first != name.text) names.push_back(property.first);
  }
  const std::string written = trace::as_written(name.text);
  std::string help;
  if (const auto meant = trace::nearest_name(name.text, names)) {
    help = fmt::format("did you mean '{}'? Otherwise, ", *meant);
  }
  help += fmt::format("give it with --set {0}={1} or 'const {2} = {1};'", name.text,
                      example.empty() ? "..." : example, written);
  if (!row.empty())
    help += fmt::format("; a field is {}.{}, and text is \"{}\"", row, written, name.text);
  fail(name.span, fmt::format("'{}' has no value", name.text), help);
}

void Lowering::fail_bare_row(VariableId row, Span use) const {
  const logic::Variable& variable = spec_[row];
  fail(use, fmt::format("'{}' names a row, which is not a value", variable.name),
       fmt::format("name its fields, as in '{}.time'", variable.name),
       {{variable.span, "it is bound here"}});
}

void Lowering::refuse_in_claim(Span span, std::string_view what) const {
  if (!in_claim_) return;
  fail(span,
       fmt::format("{} cannot stand in ParTraP, whose conditions see only the rows that they name",
                   what),
       "bind the other row with a scope, such as 'after each A a,' or 'given last A a,'");
}

}  // namespace vigil::check

// Lowers a feature's `when`. The context is not the trace, so its names get kinds of their own.
#include <utility>

#include "vigil/check/features.h"
#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"

namespace vigil::check {
namespace {

void add_when_parts(const syntax::Expr& written, Lowering& lowering, When& when) {
  const syntax::Expr& inner = ungrouped(written);
  if (inner.kind != syntax::Expr::Kind::And) {
    when.parts.push_back({lowering.condition(written), inner.span});
    return;
  }
  for (const syntax::Expr& operand : inner.operands) add_when_parts(operand, lowering, when);
}

void refuse_what_needs_a_trace(const logic::Spec& spec, Span whole) {
  using logic::Op;
  for (std::size_t i = 0; i < spec.graph.size(); ++i) {
    const auto id = static_cast<logic::NodeId>(i);
    const logic::Node& node = spec.graph[id];
    const Span own = spec.graph.span(id);
    const Span span = own.begin == own.end ? whole : own;
    if (spec.graph.is_temporal(id) || is_window(node.op) || node.op == Op::Prev) {
      fail(span, "'when' is about the present context, so it cannot look ahead or back",
           "what must hold over time is a requirement: 'formula Name: ...;'");
    }
    if (node.op == Op::Call) {
      fail(span, "'when' cannot call an extern or Python", "give the result in the context");
    }
    // Only the field of events has a stand-in.
    const auto* field = std::get_if<logic::FieldId>(&node.detail);
    if (field != nullptr && !spec.fields[index(*field)].request.fallback.empty()) {
      fail(whole, "a string alone names an event, and the context has none",
           "write a name of the context without quotes, or compare one with the string");
    }
  }
}

When::Allowed allowed_for(const logic::Field& field, Environment& environment) {
  const std::string& name = field.request.name;
  Kinds& kinds = environment.kinds;
  const Place place = kinds.field(environment.symbols.field({name, field.span}), name);
  // `a < b` allows text too, but a number beside a text would be neither less nor more.
  const bool is_number = kinds.kind_of(place) == logic::Kind::Number;
  return {kinds.allows(place, Need::Bool), kinds.allows(place, Need::Number),
          kinds.allows(place, Need::Text) && !is_number, kinds.allows(place, Need::List)};
}

}  // namespace

When lower_when(const syntax::Expr& written, const syntax::File& definitions,
                const Environment& environment) {
  Environment own{definitions, environment.diagnostics,
                  Symbols(definitions, environment.diagnostics)};
  own.symbols.constants = environment.symbols.constants;
  own.symbols.constants.resize(definitions.constants.size());
  own.externs = environment.externs;
  own.allow_python = environment.allow_python;

  // See Note [Two passes].
  Lowering(own, Lowering::Pass::Draft).formula(written);
  Lowering lowering(own, Lowering::Pass::Final);
  When when;
  add_when_parts(written, lowering, when);
  when.spec = std::move(lowering).finish();
  refuse_what_needs_a_trace(when.spec, written.span);
  for (const logic::Field& field : when.spec.fields)
    when.allowed.push_back(allowed_for(field, own));
  for (std::size_t i = 0; i < definitions.constants.size(); ++i) {
    when.spec.constants.push_back(
        {definitions.constants[i].name.text, own.symbols.constants[i].value});
  }
  return when;
}

}  // namespace vigil::check

#include "vigil/check/properties.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/check/amounts.h"
#include "vigil/check/claims.h"
#include "vigil/check/patterns.h"
#include "vigil/syntax/parse.h"

namespace vigil::check {
namespace {

using logic::Property;
using syntax::Expr;
using Form = syntax::Expr::Kind;

bool is_invariant(const Expr& expr, Lowering& lowering) {
  return expr.kind == Form::Always && lowering.timing(expr).interval == logic::kUntimed;
}

void warn_of_joined_invariants(const Expr& formula, Lowering& lowering) {
  const auto holds_always = [&](const Expr& term) {
    return is_invariant(lowering.unfolded(term), lowering);
  };
  if (formula.kind != Form::And || !std::ranges::all_of(formula.operands, holds_always)) return;
  lowering.warn(formula.span, "this is one obligation, so a report can only blame the first row",
                "to be shown the rows that fail, write 'always (... and ...)', or a property for "
                "each part");
}

void lower_formula(const Expr& written, Lowering& lowering, Property& property) {
  const Expr* demand = &written;
  const Expr& outermost = lowering.unfolded(written);
  if (is_invariant(outermost, lowering)) {
    demand = &outermost.operands[0];
    if (const Expr& body = lowering.unfolded(*demand); body.kind == Form::Implies) {
      property.trigger = lowering.condition(body.operands[0]);
      demand = &body.operands[1];
    }
  } else {
    property.at = Property::At::FirstRow;
    warn_of_joined_invariants(outermost, lowering);
  }
  property.demand = lowering.condition(*demand);

  const Expr& search = lowering.unfolded(*demand);
  if (search.kind == Form::Eventually || search.kind == Form::Until || search.kind == Form::Once ||
      search.kind == Form::Since || search.kind == Form::Always) {
    property.sought = lowering.condition(search.operands.back());
  }
  if (property.at == Property::At::FirstRow &&
      !lowering.graph().looks_ahead(property.demand.node)) {
    lowering.warn(written.span, "this formula is checked at the first row only",
                  fmt::format("to check every row, write 'always ({})'", property.demand.text));
  }
}

logic::Scope lower_scope(const syntax::Scope& written, Lowering& lowering) {
  using From = syntax::Scope::Kind;
  using To = logic::Scope::Kind;
  logic::Scope scope;
  switch (written.kind) {
    case From::Globally: scope.kind = To::Globally; break;
    case From::Before: scope.kind = To::Before; break;
    case From::After: scope.kind = To::After; break;
    case From::Between: scope.kind = To::Between; break;
    case From::AfterUntil: scope.kind = To::AfterUntil; break;
  }
  if (written.opens) scope.opens = lowering.condition(*written.opens);
  if (written.closes) scope.closes = lowering.condition(*written.closes);
  return scope;
}

}  // namespace

Property lower_property(const syntax::Property& written, Lowering& lowering) {
  Property property;
  property.name = written.name ? written.name->text : "Property";
  property.text = one_line(lowering.file(), written.span);
  property.span = written.span;
  if (std::holds_alternative<syntax::Claim>(written.body)) {
    property.claim = lower_claim(written, lowering);
    property.demand = {lowering.formulas({}).constant(true), "true"};
    return property;
  }
  if (written.per) property.per = lowering.keying(*written.per);
  if (written.probability) {
    property.probability = share_bound_of(*written.probability, lowering.symbols());
  }
  if (const auto* sentence = std::get_if<syntax::Sentence>(&written.body)) {
    property.scope = lower_scope(sentence->scope, lowering);
    lower_pattern(*sentence, lowering, property);
  } else {
    lower_formula(std::get<Expr>(written.body), lowering, property);
  }
  if (property.per) lowering.warn_of_keys_read_twice(property);
  return property;
}

}  // namespace vigil::check

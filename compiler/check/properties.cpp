#include "vigil/check/properties.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/parse.h"

namespace vigil::check {
namespace {

using logic::Condition;
using logic::NodeId;
using logic::Property;
using syntax::Expr;
using Form = Expr::Kind;
using Pattern = syntax::Sentence::Pattern;

Condition condition(const Expr& expr, Lowering& lowering) {
  return {lowering.formula(expr), one_line(lowering.file(), ungrouped(expr).span)};
}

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
      property.trigger = condition(body.operands[0], lowering);
      demand = &body.operands[1];
    }
  } else {
    property.at = Property::At::FirstRow;
    warn_of_joined_invariants(outermost, lowering);
  }
  property.demand = condition(*demand, lowering);

  const Expr& search = lowering.unfolded(*demand);
  if (search.kind == Form::Eventually || search.kind == Form::Until || search.kind == Form::Once ||
      search.kind == Form::Since || search.kind == Form::Always) {
    property.sought = condition(search.operands.back(), lowering);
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
  if (written.opens) scope.opens = condition(*written.opens, lowering);
  if (written.closes) scope.closes = condition(*written.closes, lowering);
  return scope;
}

/// Builds the obligations of sentences, each with a formula in the user's terms for reports.
class Obligations {
 public:
  Obligations(const syntax::Sentence& sentence, Span span, Lowering& lowering)
      : sentence_(sentence), lowering_(lowering), make_(lowering.formulas(span)) {}

  /// The table of patterns.
  void fill(Property& property) {
    if (sentence_.trigger) property.trigger = braced(*sentence_.trigger);
    const Condition subject = braced(sentence_.subject);
    const logic::Timing time{sentence_.time ? lowering_.interval(*sentence_.time)
                                            : logic::kUntimed};
    switch (sentence_.pattern) {
      case Pattern::Always:
        property.window = time.interval;
        property.demand = subject;
        break;
      case Pattern::Never:
        property.window = time.interval;
        property.demand = {make_.negation(subject.node), "not " + operand(sentence_.subject)};
        property.sought = subject;
        break;
      case Pattern::Eventually: property.at = Property::At::FirstRow; [[fallthrough]];
      case Pattern::Response:
        property.demand = {make_.until(meanwhile(), subject.node, time),
                           search("eventually", "until")};
        property.sought = subject;
        break;
      case Pattern::Continually:
        property.demand = {make_.always(subject.node, time),
                           fmt::format("always{} {}", interval(), operand(sentence_.subject))};
        property.sought = subject;
        break;
      case Pattern::Precedence:
        property.demand = {make_.since(meanwhile(), subject.node, time), search("once", "since")};
        property.sought = subject;
        break;
    }
    // With no trigger to count from, a time counts from each opening of the scope.
    property.scope.every_opening =
        property.scope.kind == logic::Scope::Kind::After && sentence_.time && !sentence_.trigger;

    if (sentence_.repeated && braced(*sentence_.repeated).node != property.trigger->node) {
      fail(sentence_.repeated->span, "the closing 'before' must repeat the condition after 'if'",
           fmt::format("write 'before {{{}}}', or leave it out", property.trigger->text));
    }
  }

 private:
  Condition braced(const Expr& expr) {
    Condition inner = condition(expr, lowering_);
    inner.node = lowering_.formulas(expr.span).whole(inner.node);
    return inner;
  }

  /// What must hold on the way to the subject.
  NodeId meanwhile() {
    return sentence_.without ? make_.negation(braced(*sentence_.without).node)
                             : make_.constant(true);
  }

  [[nodiscard]] std::string operand(const Expr& braces) const {
    const Expr& inner = ungrouped(braces);
    const std::string text = one_line(lowering_.file(), inner.span);
    return inner.operands.empty() || inner.kind == Form::Call ? text : "(" + text + ")";
  }

  [[nodiscard]] std::string interval() const {
    if (!sentence_.time) return "";
    const auto text = [](const syntax::Bound& bound) {
      const std::string_view gap = bound.kind == syntax::Bound::Kind::Number ? "" : " ";
      return bound.unit ? fmt::format("{}{}{}", bound.text, gap, symbol(*bound.unit)) : bound.text;
    };
    const syntax::Interval& time = *sentence_.time;
    return fmt::format("[{}, {}", time.lower ? text(*time.lower) : "0",
                       time.upper ? text(*time.upper) + "]" : "inf)");
  }

  [[nodiscard]] std::string search(std::string_view prefix, std::string_view infix) const {
    const std::string rest = interval() + " " + operand(sentence_.subject);
    if (!sentence_.without) return fmt::format("{}{}", prefix, rest);
    return fmt::format("not {} {}{}", operand(*sentence_.without), infix, rest);
  }

  const syntax::Sentence& sentence_;
  Lowering& lowering_;
  logic::Formulas make_;
};

}  // namespace

Property lower_property(const syntax::Property& written, Lowering& lowering) {
  Property property;
  property.name = written.name ? written.name->text : "Property";
  property.text = one_line(lowering.file(), written.span);
  property.span = written.span;
  if (const auto* sentence = std::get_if<syntax::Sentence>(&written.body)) {
    property.scope = lower_scope(sentence->scope, lowering);
    Obligations(*sentence, written.span, lowering).fill(property);
  } else {
    lower_formula(std::get<Expr>(written.body), lowering, property);
  }
  return property;
}

}  // namespace vigil::check

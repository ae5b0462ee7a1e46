// Lowers connectives and temporal operators, and hands on the rest.
#include "vigil/check/lowering.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/check/intervals.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/parse.h"

namespace vigil::check {
namespace {

using logic::Kind;
using logic::NodeId;
using logic::Op;
using Form = syntax::Expr::Kind;

constexpr int kMostRecursion = 2 * kMostDepth;

}  // namespace

void fail_too_deep(Span span) {
  fail(span, "this is nested too deeply, counting the lets that it uses");
}

logic::Condition Lowering::condition(const Expr& expr) {
  return {formula(expr), one_line(file(), ungrouped(expr).span)};
}

NodeId Lowering::formula(const Expr& expr) {
  // Python has its own idea of what is true.
  const Expr& inner = ungrouped(expr);
  return as_formula(
      {inner.kind == Form::Python ? python(inner, Kind::Bool) : lower(expr), expr.span});
}

NodeId Lowering::lower(const Expr& expr) {
  if (recursion_ >= kMostRecursion) fail_too_deep(expr.span);
  struct Level {
    int& count;
    ~Level() { --count; }
  };
  const Level level{++recursion_};
  const NodeId node = dispatch(expr);
  limit_depth(node, expr.span);
  return node;
}

void Lowering::limit_depth(NodeId node, Span span) {
  if (depth_of(node) > kMostDepth) fail_too_deep(span);
}

int Lowering::depth_of(NodeId node) {
  while (depths_.size() < spec_.graph.size()) {
    int deepest = 0;
    for (const NodeId operand : spec_.graph[static_cast<NodeId>(depths_.size())].operands) {
      deepest = std::max(deepest, depths_[index(operand)]);
    }
    depths_.push_back(deepest + 1);
  }
  return depths_[index(node)];
}

// Operands are lowered in braces or in statements of their own, which fixes their order.
NodeId Lowering::dispatch(const Expr& expr) {
  const std::vector<Expr>& parts = expr.operands;
  const auto arithmetic = [&](Op op) {
    std::vector<NodeId> operands;
    operands.reserve(parts.size());
    for (const Expr& part : parts) operands.push_back(value(part, Need::Number));
    return add(op, Kind::Number, std::move(operands), expr.span);
  };
  switch (expr.kind) {
    case Form::Number:
      if (expr.unit) {
        fail(expr.span, "a duration can only be a time bound",
             "fields have no units: write the plain number, in the unit that the trace uses");
      }
      [[fallthrough]];
    case Form::String:
    case Form::Boolean: return literal(literal_of(expr), expr.span);
    case Form::Name: return in_claim_ ? name_in_claim(expr) : name(expr);
    case Form::Python: return python(expr, Kind::Any);
    case Form::Group: return lower(parts[0]);
    case Form::Call: return call(expr);
    case Form::Member: return member(expr);
    case Form::Index:
      if (parts[1].kind == Form::Number && parts[1].text.starts_with('-')) {
        fail(parts[1].span, "an index counts from 0, and cannot be negative",
             "the last item of v is 'v[len(v) - 1]'");
      }
      return add(Op::Index, Kind::Any, {value(parts[0], Need::List), value(parts[1], Need::Number)},
                 expr.span);
    case Form::List: {
      std::vector<NodeId> items;
      items.reserve(parts.size());
      for (const Expr& part : parts) items.push_back(value(part).node);
      return add(Op::List, Kind::List, std::move(items), expr.span);
    }

    case Form::Negate: return arithmetic(Op::Negate);
    case Form::Add: return arithmetic(Op::Add);
    case Form::Subtract: return arithmetic(Op::Subtract);
    case Form::Multiply: return arithmetic(Op::Multiply);
    case Form::Divide: return arithmetic(Op::Divide);
    case Form::Remainder: return arithmetic(Op::Remainder);

    case Form::Equal: return comparison(expr, Op::Equal);
    case Form::NotEqual: return comparison(expr, Op::NotEqual);
    case Form::Less: return comparison(expr, Op::Less);
    case Form::LessEqual: return comparison(expr, Op::LessEqual);
    case Form::Greater: return comparison(expr, Op::Greater);
    case Form::GreaterEqual: return comparison(expr, Op::GreaterEqual);
    case Form::In: return membership(expr);

    case Form::And:
    case Form::Or: return connective(expr);
    default: return temporal(expr);
  }
}

NodeId Lowering::connective(const Expr& expr) {
  std::vector<Operand> terms;
  terms.reserve(expr.operands.size());
  const std::size_t outer = premises_.size();
  for (const Expr& term : expr.operands) {
    terms.push_back({formula(term), term.span});
    premises_.push_back({terms.back().node, expr.kind == Form::And});
  }
  premises_.resize(outer);
  // `always a and always b` is as it seems, but in `always a and b`, b is left behind.
  if (expr.operands[0].interval.empty() && !spec_.graph.is_temporal(terms[1].node)) {
    warn_of_short_reach(expr, expr.operands[0]);
  }
  for (std::size_t i = 1; i < terms.size(); ++i) {
    const Expr& before = expr.operands[i - 1];
    const Expr& term = expr.operands[i];
    const bool compares = before.kind == Form::Equal || before.kind == Form::NotEqual;
    if (compares && (term.kind == Form::Number || term.kind == Form::String) &&
        before.operands[1].kind == term.kind) {
      const std::string subject = one_line(file(), before.operands[0].span);
      warn(term.span, fmt::format("this is a condition of its own, not a value for '{}'", subject),
           fmt::format("to compare with both, use '{} in [{}, {}]'", subject,
                       one_line(file(), before.operands[1].span), one_line(file(), term.span)));
    }
  }
  return chain(expr.kind, terms);
}

/// Balanced, so that thousands of terms make a shallow graph.
NodeId Lowering::chain(Form kind, std::span<const Operand> terms) {
  if (terms.size() == 1) return terms[0].node;
  const std::size_t half = (terms.size() + 1) / 2;
  const NodeId a = chain(kind, terms.first(half));
  const NodeId b = chain(kind, terms.subspan(half));
  logic::Formulas make = formulas({terms.front().span.begin, terms.back().span.end});
  return kind == Form::And ? make.both(a, b) : make.either(a, b);
}

NodeId Lowering::temporal(const Expr& expr) {
  if (expr.kind != Form::Not && expr.kind != Form::Implies && expr.kind != Form::Iff) {
    refuse_in_claim(expr.span, "a temporal operator");
  }
  const NodeId a = formula(expr.operands.front());
  const std::size_t outer = premises_.size();
  if (expr.kind == Form::Implies) premises_.push_back({a, true});
  const NodeId b = expr.operands.size() > 1 ? formula(expr.operands.back()) : a;
  premises_.resize(outer);
  const logic::Timing when = timing(expr);
  logic::Formulas make = formulas(expr.span);
  switch (expr.kind) {
    case Form::Not: return make.negation(a);
    case Form::Implies: warn_of_short_reach(expr, expr.operands[0]); return make.implies(a, b);
    case Form::Iff:
      if (!spec_.graph.is_temporal(b)) warn_of_short_reach(expr, expr.operands[0]);
      return make.iff(a, b);
    case Form::Always: return make.always(a, when);
    case Form::Eventually: return make.eventually(a, when);
    case Form::Historically: return make.historically(a, when);
    case Form::Once: return make.once(a, when);
    case Form::Next: return make.next(a, when.interval);
    case Form::Previous: return make.previous(a, when.interval);
    case Form::Until: return make.until(a, b, when);
    case Form::Since: return make.since(a, b, when);
    case Form::Unless: return make.unless(a, b);
    default: throw InternalError("an operator has no lowering");
  }
}

void Lowering::warn_of_short_reach(const Expr& whole, const Expr& first) {
  if (first.kind == Form::And || first.kind == Form::Or) {
    warn_of_short_reach(whole, first.operands[0]);
  }
  if (first.kind != Form::Always) return;
  const Span body = first.operands[0].span;
  const std::string always = one_line(file(), {first.span.begin, body.begin});
  warn(first.span, fmt::format("'always' applies only to '{}'", one_line(file(), body)),
       fmt::format("write '{} ({})' to cover it all, or '({})' if this is meant", always,
                   one_line(file(), {body.begin, whole.span.end}), one_line(file(), first.span)));
}

logic::IntervalId Lowering::interval(const syntax::Interval& written) {
  const logic::Interval exact = interval_of(written, environment_.symbols);
  return exact.is_untimed() ? logic::kUntimed : spec_.graph.add(exact);
}

logic::Timing Lowering::timing(const Expr& temporal) {
  return {temporal.interval.empty() ? logic::kUntimed : interval(temporal.interval[0]),
          temporal.strict};
}

trace::Duration Lowering::length(const syntax::Bound& written) {
  if (written.kind == syntax::Bound::Kind::Infinite) {
    fail(written.span, "this length of time cannot be infinite");
  }
  return interval_of({written, std::nullopt, written.span}, environment_.symbols).lower.length;
}

void Lowering::warn(Span span, std::string message, std::string help) {
  environment_.diagnostics.push_back(warning_at(span, std::move(message), std::move(help)));
}

}  // namespace vigil::check

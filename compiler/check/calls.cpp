// Lowers the built-in functions.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/check/externs.h"
#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/spellings.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using logic::Kind;
using logic::NodeId;
using logic::Op;
using syntax::Expr;

/// A function whose arguments all have one Need.
struct Signature {
  std::string_view name;
  Op op;
  std::size_t arguments;
  Need need;
  Kind result;
};

constexpr Signature kFunctions[] = {
    {"abs", Op::Abs, 1, Need::Number, Kind::Number},
    {"min", Op::Min, 2, Need::Number, Kind::Number},
    {"max", Op::Max, 2, Need::Number, Kind::Number},
    {"sqrt", Op::Sqrt, 1, Need::Number, Kind::Number},
    {"pow", Op::Pow, 2, Need::Number, Kind::Number},
    {"floor", Op::Floor, 1, Need::Number, Kind::Number},
    {"ceil", Op::Ceil, 1, Need::Number, Kind::Number},
    {"len", Op::Len, 1, Need::Length, Kind::Number},
    {"dist", Op::Dist, 2, Need::List, Kind::Number},
    {"norm", Op::Norm, 1, Need::List, Kind::Number},
    {"number", Op::Number, 1, Need::Text, Kind::Number},
    {"lower", Op::Lower, 1, Need::Text, Kind::Text},
    {"contains", Op::Contains, 2, Need::Text, Kind::Formula},
    {"starts_with", Op::StartsWith, 2, Need::Text, Kind::Formula},
    {"ends_with", Op::EndsWith, 2, Need::Text, Kind::Formula},
};

constexpr std::pair<std::string_view, Op> kWindows[] = {{"count", Op::Count},
                                                        {"sum", Op::Sum},
                                                        {"min", Op::Least},
                                                        {"max", Op::Greatest},
                                                        {"avg", Op::Average}};

/// Without an interval, `min` and `max` compare their arguments.
std::optional<Op> window_of(const Expr& call) {
  const bool compares = call.interval.empty() && (call.text == "min" || call.text == "max");
  if (compares && call.operands.size() == 1) {
    fail(call.span, fmt::format("'{}' takes at least 2 arguments, or an interval", call.text),
         fmt::format("write '{0}[0, 5s](...)' for the last 5 seconds, or '{0}[0, inf)(...)' for "
                     "all rows so far",
                     call.text));
  }
  for (const auto& [name, op] : kWindows) {
    if (name == call.text && !compares) return op;
  }
  return std::nullopt;
}

void check_count(const Expr& call, std::size_t count, bool or_more = false) {
  if (call.operands.size() == count || (or_more && call.operands.size() > count)) return;
  fail(call.span,
       fmt::format("'{}' takes {}{} argument{}, not {}", call.text, or_more ? "at least " : "",
                   count, count == 1 ? "" : "s", call.operands.size()));
}

std::vector<std::string> names_of_builtins() {
  std::vector<std::string> names{"has",     "prev",    "rise",  "fall", "time_left",
                                 "matches", "extract", "count", "sum",  "avg"};
  for (const Signature& function : kFunctions) names.emplace_back(function.name);
  return names;
}

/// Whether it is, or in a formula would be, about other rows than one.
bool spans_rows(const Expr& call) {
  constexpr std::string_view kNames[] = {"prev",        "rise",   "fall",       "time_left",
                                         "count",       "sum",    "avg",        "excess_runs",
                                         "excess_rows", "always", "eventually", "historically",
                                         "once",        "next",   "previous"};
  return !call.interval.empty() || std::ranges::count(kNames, call.text) > 0;
}

[[noreturn]] void fail_unknown(const Expr& call, const std::vector<logic::Function>& externs) {
  const Span name{
      call.span.begin,
      std::min(call.span.end, call.span.begin + static_cast<std::uint32_t>(call.text.size()))};
  std::vector<std::string> names = names_of_builtins();
  for (const logic::Function& function : externs) names.push_back(function.name);
  std::optional<std::string> meant = trace::nearest_name(call.text, names);
  if (!meant) meant = syntax::prefix_meant_by(call.text);
  if (!meant) meant = syntax::window_meant_by(call.text);
  std::string help = meant ? fmt::format("did you mean '{}'?", *meant) : "the functions are:";
  if (!meant) {
    std::ranges::sort(names);
    for (const std::string& known : names) help += " " + known;
  }
  fail(name, fmt::format("unknown function '{}'", call.text), help);
}

}  // namespace

bool is_builtin(const std::string& name) {
  return name == "excess_runs" || name == "excess_rows" ||
         std::ranges::count(names_of_builtins(), name) > 0;
}

NodeId Lowering::call(const Expr& expr) {
  const std::vector<logic::Function>& externs = environment_.externs;
  if (const auto declared = std::ranges::find(externs, expr.text, &logic::Function::name);
      declared != externs.end()) {
    check_count(expr, declared->parameters.size());
    return call_extern(expr, *declared);
  }
  if (spans_rows(expr)) refuse_in_claim(expr.span, fmt::format("'{}'", expr.text));
  if (expr.text == "has") return call_has(expr);
  if (expr.text == "prev") return call_prev(expr);
  if (expr.text == "rise" || expr.text == "fall") {
    check_count(expr, 1);
    const NodeId level = formula(expr.operands[0]);
    return expr.text == "rise" ? formulas(expr.span).rise(level) : formulas(expr.span).fall(level);
  }
  if (const std::optional<Op> op = window_of(expr)) {
    check_count(expr, 1);
    return window(expr, *op);
  }
  if (expr.text == "excess_runs" || expr.text == "excess_rows") {
    check_count(expr, 4);
    return excess(expr, expr.text == "excess_runs");
  }
  if (expr.text == "matches" || expr.text == "extract") {
    check_count(expr, 2);
    return search(expr, expr.text == "matches" ? Op::Matches : Op::Extract);
  }
  if (expr.text == "time_left") {
    fail(expr.span, "'time_left()' can only be compared with a time bound",
         "write 'time_left() > 5s'");
  }

  const auto* function = std::ranges::find(kFunctions, expr.text, &Signature::name);
  if (function == std::end(kFunctions)) fail_unknown(expr, externs);
  check_count(expr, function->arguments, function->op == Op::Min || function->op == Op::Max);
  std::vector<NodeId> arguments;
  for (const Expr& argument : expr.operands) {
    if (arguments.size() == function->arguments) {
      arguments = {add(function->op, function->result, arguments, {})};
    }
    arguments.push_back(value(argument, function->need));
    if (function->need == Need::List)
      require_items({arguments.back(), argument.span}, Need::Number);
  }

  // A cell of CSV that holds a list would pass for text.
  const std::optional<std::size_t> measured = field_behind(arguments[0]);
  if (function->op == Op::Len && pass_ == Pass::Final && measured && !is_text_or_list(*measured) &&
      environment_.kinds.allows(place_of_field(*measured), Need::Text) &&
      environment_.kinds.allows(place_of_field(*measured), Need::List)) {
    const std::string& name = environment_.symbols.fields[*measured].request.name;
    warn(expr.span, fmt::format("'{}' is taken to be text, so this counts its characters", name),
         fmt::format("declare 'field {0}: string;' or 'field {0}: list;'", name));
  }
  return add(function->op, function->result, std::move(arguments), expr.span);
}

NodeId Lowering::call_has(const Expr& expr) {
  check_count(expr, 1);
  const Operand tested = value(expr.operands[0]);
  if (kind_of(tested.node) == Kind::Formula || spec_.graph[tested.node].op == Op::Literal) {
    fail(tested.span, "this is never missing", "give 'has' a field, without quotes: 'has(x)'");
  }
  NodeId root = tested.node;
  while (spec_.graph[root].op == Op::Index || spec_.graph[root].op == Op::Member) {
    if (spec_.graph[root].op == Op::Member) {
      environment_.kinds.excuse(std::get<std::string>(*fixed_value(spec_.graph[root].operands[1])));
    }
    root = spec_.graph[root].operands[0];
  }
  if (const std::optional<std::size_t> index = field_behind(root)) {
    environment_.symbols.fields[symbols().origin_of(*index)].request.optional = true;
  }
  return add(Op::Has, Kind::Formula, {tested.node}, expr.span);
}

NodeId Lowering::call_prev(const Expr& expr) {
  check_count(expr, 1);
  const NodeId now = lower(expr.operands[0]);
  if (kind_of(now) == Kind::Formula) return formulas(expr.span).previous(now);
  return add(Op::Prev, kind_of(now), {now}, expr.span);
}

NodeId Lowering::time_left(const Expr& call, Op op, const Expr& bound, Span span) {
  refuse_in_claim(call.span, "'time_left'");
  check_count(call, 0);
  const bool is_number = bound.kind == Expr::Kind::Number;
  if (op == Op::Equal || op == Op::NotEqual || (!is_number && bound.kind != Expr::Kind::Name)) {
    fail(span, "'time_left()' is compared by >, >=, < or <= with a number or a const");
  }
  const bool beyond = op == Op::Greater || op == Op::LessEqual;
  const syntax::Bound lower{is_number ? syntax::Bound::Kind::Number : syntax::Bound::Kind::Name,
                            bound.text, bound.unit, beyond, bound.span};
  logic::Formulas make = formulas(span);
  const NodeId enough = make.time_left(interval({lower, std::nullopt, bound.span}));
  return op == Op::Greater || op == Op::GreaterEqual ? enough : make.negation(enough);
}

}  // namespace vigil::check

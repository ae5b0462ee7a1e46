// Lowers the calls of `extern` functions, and Python expressions.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/check/externs.h"
#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/python.h"

namespace vigil::check {

using logic::Function;
using logic::Kind;
using logic::NodeId;

NodeId Lowering::call_extern(const Expr& expr, const Function& function) {
  std::vector<NodeId> operands{formulas({}).constant(true)};
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    const Expr& argument = expr.operands[i];
    const Kind kind = function.parameters[i].kind;
    operands.push_back(kind == Kind::Any ? value(argument).node : value(argument, need_like(kind)));
    if (kind == Kind::Any) mark_as_read({operands.back(), argument.span});
  }
  return foreign_call(function, std::move(operands), expr.span);
}

NodeId Lowering::python(const Expr& expr, Kind result) {
  if (!in_claim_) {
    fail(
        expr.span, "Python can stand only in ParTraP, in a 'where' or as a quantifier's list",
        "declare an 'extern' function for code of your own; a name with a '$' stands in backticks");
  }
  if (!environment_.allow_python) throw Mistake(python_is_off(expr.span));
  if (expr.text.find_first_not_of(" \t\r\n") == std::string::npos) {
    fail(expr.span, "this Python expression is empty");
  }
  // Finding its scopes takes quadratic time at worst.
  constexpr std::size_t kLongest = 10'000;
  if (expr.text.size() > kLongest) {
    fail(expr.span, fmt::format("this Python expression is over {} bytes long", kLongest),
         "make it a function in a module, and import that");
  }
  Function function{.result = result, .python = expr.text, .span = expr.span};
  if (result == Kind::Bool) function.result_type = ValueType::Bool;
  std::vector<NodeId> operands{guard()};
  const auto span_of = [&](std::size_t begin, std::size_t end) {
    return Span{expr.span.begin + 1 + static_cast<std::uint32_t>(begin),
                expr.span.begin + 1 + static_cast<std::uint32_t>(end)};
  };

  for (const syntax::PythonName& use : syntax::free_names_in_python(expr.text)) {
    const syntax::Word name{use.name, span_of(use.begin, use.begin + use.name.size())};
    const Binding* binding = binding_of(use.name);
    // Any other name is Python's: an import, a builtin, or a mistake that it will report.
    if (binding == nullptr && !symbols().has_constant(name)) {
      refuse_withheld(name);
      continue;
    }
    const bool is_row = binding != nullptr && !spec_[binding->variable].event.empty();
    if (is_row && !use.member) fail_bare_row(binding->variable, name.span);
    const Span span = is_row ? span_of(use.begin, use.member_end) : name.span;
    const NodeId node = is_row ? field_of(binding->variable, {*use.member, span}, true)
                               : name_in_claim({Expr::Kind::Name, span, use.name});
    const std::string written = expr.text.substr(use.begin, span.end - span.begin);
    if (std::ranges::count(function.parameters, written, &Function::Parameter::name) > 0) continue;
    mark_as_read({node, span});
    function.parameters.push_back({written, kind_of(node)});
    operands.push_back(node);
  }
  return foreign_call(std::move(function), std::move(operands), expr.span);
}

/// What Python would have had to find before it came to this place in the condition.
NodeId Lowering::guard() {
  std::vector<Operand> terms;
  terms.reserve(premises_.size());
  for (const Premise& premise : premises_) {
    terms.push_back({premise.truth ? premise.node : formulas({}).negation(premise.node), {}});
  }
  return terms.empty() ? formulas({}).constant(true) : chain(Expr::Kind::And, terms);
}

NodeId Lowering::foreign_call(Function function, std::vector<NodeId> operands, Span span) {
  const auto is_same = [&](const Function& other) {
    return other.name == function.name && other.python == function.python &&
           other.result == function.result &&
           std::ranges::equal(
               other.parameters, function.parameters,
               [](const auto& a, const auto& b) { return a.name == b.name && a.kind == b.kind; });
  };
  std::vector<Function>& functions = spec_.functions;
  const auto known = std::ranges::find_if(functions, is_same);
  const auto id = static_cast<logic::FunctionId>(known - functions.begin());
  if (known == functions.end()) functions.push_back(std::move(function));
  const NodeId node = spec_.graph.add(
      {logic::Op::Call, functions[index(id)].result, std::move(operands), id}, span);
  limit_depth(node, span);
  return node;
}

bool Lowering::is_python(NodeId node) const {
  const auto* id = std::get_if<logic::FunctionId>(&spec_.graph[node].detail);
  return id != nullptr && !spec_.functions[index(*id)].python.empty();
}

/// Its value matters, though nothing is known of its kind.
void Lowering::mark_as_read(Operand operand) {
  if (const std::optional<Place> place = place_of(operand)) {
    environment_.kinds.unite(*place, *place, operand.span);
  }
}

}  // namespace vigil::check

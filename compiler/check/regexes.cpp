// Lowers `matches` and `extract`, whose patterns are checked here and not on the first row.
#include <fmt/core.h>

#include <string>

#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/monitor/regex.h"
#include "vigil/syntax/parse.h"

namespace vigil::check {
namespace {

using logic::Kind;
using logic::NodeId;
using logic::Op;

}  // namespace

NodeId Lowering::search(const Expr& expr, Op op) {
  const NodeId subject = value(expr.operands[0], Need::Text);
  const Expr& written = expr.operands[1];
  const std::string* fixed = std::get_if<std::string>(fixed_value(lower(written)));
  if (fixed == nullptr) {
    fail(written.span, "a regular expression is a string or a const",
         fmt::format("the text comes first: {}(message, '^error (\\d+)')", expr.text));
  }
  const std::string pattern = *fixed;
  const Regex regex(pattern);
  if (!regex.valid()) {
    const Expr& source = unfolded(written);
    fail(source.kind == Expr::Kind::String
             ? place_in_string(file(), source.span, regex.error_offset())
             : written.span,
         "this is not a regular expression: " + regex.error(),
         source.kind == Expr::Kind::String ? "" : fmt::format("its value is '{}'", pattern));
  }
  if (op == Op::Extract && regex.groups() == 0) {
    fail(written.span, "'extract' gives the first group, and this regular expression has none",
         "put the part to extract in parentheses");
  }
  return add(op, op == Op::Matches ? Kind::Formula : Kind::Text,
             {subject, literal(pattern, written.span)}, expr.span);
}

}  // namespace vigil::check

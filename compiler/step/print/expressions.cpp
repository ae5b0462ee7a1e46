#include "vigil/step/print/expressions.h"

#include <array>
#include <map>
#include <sstream>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/print.h"
#include "vigil/trace/printable.h"

namespace vigil::step::print {
namespace {

using Op = Expr::Op;

constexpr std::array kEndings{"closed", "best", "worst"};
constexpr std::array kTruths{"false", "false_so_far", "unknown", "true_so_far", "true"};

/// Null unless it stands between its operands.
const char* infix_of(const Expr& expr) {
  const bool by_bit = expr.type == Type::Mask;
  switch (expr.op) {
    case Op::And: return by_bit ? " & " : " and ";
    case Op::Or: return by_bit ? " | " : " or ";
    case Op::Xor: return by_bit ? " ^ " : " xor ";
    case Op::Add: return " + ";
    case Op::Subtract: return " - ";
    case Op::Multiply: return " * ";
    case Op::Remainder: return " % ";
    case Op::Equal: return " == ";
    case Op::Less: return " < ";
    case Op::LessEqual: return " <= ";
    default: return nullptr;
  }
}

std::string integer_text(const Scope& scope, const Expr& expr) {
  switch (expr.type) {
    case Type::Bool: return expr.id != 0 ? "true" : "false";
    case Type::Truth: return kTruths.at(expr.id);
    case Type::Location: return scope.unit.variables.at(expr.column).locations.at(expr.id);
    case Type::Choice:
      return literal_text(scope.program.fields.at(expr.column).choices.at(expr.id));
    case Type::Row: return expr.id == kNoRow ? "no_row" : std::to_string(expr.id);
    case Type::Time: return expr.id == kNever ? "never" : std::to_string(expr.id);
    case Type::Mask:
      return (std::ostringstream() << "0x" << std::hex << static_cast<std::uint64_t>(expr.id))
          .str();
    default: return std::to_string(expr.id);
  }
}

std::string operand_text(const Scope& scope, const Expr& operand, bool is_chained = false) {
  const std::string text = scope.text(operand);
  return infix_of(operand) != nullptr && !is_chained ? "(" + text + ")" : text;
}

std::string infix_text(const Scope& scope, const Expr& expr) {
  const bool chains = expr.op != Op::Equal && expr.op != Op::Less && expr.op != Op::LessEqual;
  std::string text;
  for (const Expr& operand : expr.operands) {
    const bool is_compared_negation = !chains && operand.op == Op::Not;
    if (!text.empty()) text += infix_of(expr);
    text += is_compared_negation
                ? "(" + scope.text(operand) + ")"
                : operand_text(scope, operand, chains && text.empty() && operand.op == expr.op);
  }
  return text;
}

}  // namespace

std::string name_of(Type type) {
  switch (type) {
    case Type::Bool: return "bool";
    case Type::Count: return "count";
    case Type::Time: return "time";
    case Type::Row: return "row";
    case Type::Int: return "int";
    case Type::Choice: return "choice";
    case Type::Location: return "location";
    case Type::Value: return "value";
    case Type::Kept: return "kept";
    case Type::Sum: return "sum";
    case Type::Truth: return "truth";
    case Type::Mask: return "mask";
  }
  throw InternalError("a type has no name");
}

std::string literal_text(const logic::Literal& literal) {
  logic::Spec alone;
  return to_string(alone, alone.graph.add({logic::Op::Literal, logic::Kind::Any, {}, literal}));
}

std::string field_name(const Program& program, std::size_t field) {
  const std::string& name = program.fields.at(field).name;
  int uses = 1;
  for (std::size_t i = 0; i < field; ++i) uses += program.fields[i].name == name ? 1 : 0;
  return "field." + logic::as_name(name) + (uses == 1 ? "" : "." + std::to_string(uses));
}

std::string joined(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts) text += (&part == parts.data() ? "" : ", ") + part;
  return text;
}

std::vector<std::string> distinct(const std::string& prefix, std::vector<std::string> names) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  std::map<std::string, int> uses;
  for (std::string& name : names) {
    const int use = ++uses[name];
    if (name.empty() || name.find_first_not_of(kPlain) != std::string::npos) {
      const bool has_braces = name.starts_with('{') && name.ends_with('}');
      name = trace::printable(has_braces ? name : "{" + name + "}");
    }
    name.insert(0, prefix);
    if (use > 1) name += "." + std::to_string(use);
  }
  return names;
}

std::string Scope::text(const std::vector<Expr>& list) const {
  std::vector<std::string> parts;
  parts.reserve(list.size());
  for (const Expr& expr : list) parts.push_back(text(expr));
  return joined(parts);
}

std::string Scope::text(const Expr& expr) const {
  const auto call = [&](std::string_view name) {
    return std::string(name) + "(" + text(expr.operands) + ")";
  };
  const auto at = [&](const std::vector<std::string>& names) {
    return names.at(expr.id) + "[" + text(expr.operands) + "]";
  };
  const auto interval = [&] { return to_string(spec, static_cast<logic::IntervalId>(expr.id)); };
  switch (expr.op) {
    case Op::Integer: return integer_text(*this, expr);
    case Op::Missing: return "missing";
    case Op::Literal: return literal_text(program.literals.at(expr.id));
    case Op::Local: return locals.at(expr.id);
    case Op::Variable: return variables.at(expr.id);
    case Op::Field: return field_name(program, expr.id);
    case Op::Present: return "present(" + field_name(program, expr.id) + ")";
    case Op::Now: return "now";
    case Op::Row: return "row";
    case Op::Lower: return "lower" + interval();
    case Op::Upper: return "upper" + interval();
    case Op::Ends: return std::string("ends(") + kEndings.at(expr.id) + ")";
    case Op::Size: return "size(" + queues.at(expr.id) + ")";
    case Op::Cell: return at(queues) + names_of(".", unit.queues[expr.id].columns).at(expr.column);
    case Op::Not:
      return (expr.type == Type::Mask ? "~" : "not ") + operand_text(*this, expr.operands.at(0));
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Remainder:
    case Op::Equal:
    case Op::Less:
    case Op::LessEqual: return infix_text(*this, expr);
    case Op::Select: return call("select");
    case Op::Box: return call("box");
    case Op::Unbox: return call("unbox");
    case Op::Call: return call(function_name(static_cast<Builtin>(expr.id)));
    case Op::Total: return "total(" + variables.at(expr.id) + ")";
    case Op::Average: return "average(" + variables.at(expr.id) + ")";
    case Op::Earlier: return call("earlier");
    case Op::After: return call("after");
    case Op::EntryRow: return at(tables) + ".row";
    case Op::EntryTime: return at(tables) + ".time";
    case Op::EntryCell: return at(tables) + "." + std::to_string(expr.column);
    case Op::Shared: return shared.at(expr.id);
    case Op::Lookup: return at(arrays);
    case Op::Rows: return "rows";
    case Op::Position: return "position";
    case Op::TimeAt: return call("time_at");
    case Op::Reach: return call("reach");
    case Op::Sifted: return "sieve." + std::to_string(expr.id);
    case Op::Spread: return call("spread");
    case Op::Bit: return call("bit");
    case Op::Below: return call("below");
    case Op::FirstBit: return call("first_bit");
    case Op::LastBit: return call("last_bit");
    case Op::BitCount: return call("bit_count");
    case Op::Since: return call(expr.id != 0 ? "strictly_since" : "since");
  }
  throw InternalError("an expression has no text");
}

}  // namespace vigil::step::print

#include "vigil/emit/expressions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/emit/budget.h"
#include "vigil/emit/text.h"

namespace vigil::emit {
namespace {

using Op = step::Expr::Op;
using step::Expr;
using step::Type;

/// How tightly a piece of text binds. Levels that compilers ask to have parenthesised are merged.
enum class Level : std::uint8_t { Select, Or, And, Compare, Sum, Product, Not, Atom };

struct Text {
  std::string text;
  Level level = Level::Atom;

  [[nodiscard]] std::string at_least(Level needed) const {
    return level < needed ? "(" + text + ")" : text;
  }
};

bool is_integer(const Expr& expr, std::int64_t value) {
  return expr.op == Op::Integer && expr.id == value;
}

bool tests_for_entries(const Expr& expr) {
  return expr.op == Op::Less && is_integer(expr.operands[0], 0) && expr.operands[1].op == Op::Size;
}

/// Whether C++ gives it 64 bits, as it does not a small literal.
bool is_wide(const Expr& expr) {
  if (expr.op == Op::Select) return is_wide(expr.operands[1]) || is_wide(expr.operands[2]);
  return expr.op != Op::Integer;
}

class Printer {
 public:
  explicit Printer(const Scope& scope) : scope_(scope) {}

  [[nodiscard]] Text print(const Expr& expr) const {
    const auto& operands = expr.operands;
    const bool is_truth = expr.type == Type::Truth;
    switch (expr.op) {
      case Op::Integer: return constant(expr);
      case Op::Missing: return {"vigil::Value()"};
      case Op::Literal: return {"vigil::Value(" + argument(expr) + ")"};
      case Op::Local: return {scope_.locals[expr.id]};
      case Op::Variable: return {variable(expr.id)};
      case Op::Field: return {field(expr)};
      case Op::Present: return {member(expr) + ".has_value()"};
      case Op::Shared: return {"facts." + scope_.names.shared[expr.id]};
      case Op::Now: return {"at.now"};
      case Op::Row: return {scope_.row};
      case Op::Lower: return {"at.bounds." + scope_.names.bounds.at(expr.id) + ".lower"};
      case Op::Upper: return {"at.bounds." + scope_.names.bounds.at(expr.id) + ".upper"};
      case Op::Ends: {
        constexpr std::array kEndings{"Closed", "Best", "Worst"};
        return {fmt::format("ending == vigil::Ending::{}", kEndings.at(expr.id)), Level::Compare};
      }
      case Op::Size: return {scope_.queues[expr.id] + ".size()"};
      case Op::Cell: return {entry(expr) + "." + scope_.columns[expr.id][expr.column]};
      case Op::EntryRow: return of_entry(expr, "row");
      case Op::EntryTime: return of_entry(expr, "time");
      case Op::EntryCell: return of_entry(expr, "cell");
      case Op::Not: return is_truth ? call("opposite", expr) : negation(operands[0]);
      case Op::And: return is_truth ? call("both", expr) : junction(expr, "&&", Level::And);
      case Op::Or: return is_truth ? call("either", expr) : junction(expr, "||", Level::Or);
      case Op::Select:
        return {fmt::format("{} ? {} : {}", print(operands[0]).at_least(Level::Or),
                            alternative(operands[1]), alternative(operands[2])),
                Level::Select};
      case Op::Add: return binary(expr, "+", Level::Sum);
      case Op::Subtract: return binary(expr, "-", Level::Sum);
      case Op::Multiply: return binary(expr, "*", Level::Product);
      case Op::Remainder: return binary(expr, "%", Level::Product);
      case Op::Equal: return comparison(operands[0], "==", operands[1]);
      case Op::Less:
        if (tests_for_entries(expr)) {
          return {"!" + scope_.queues[operands[1].id] + ".empty()", Level::Not};
        }
        return ordering(expr, "<", ">");
      case Op::LessEqual: return ordering(expr, "<=", ">=");
      case Op::Box:
        if (operands[0].type != Type::Choice)
          return {"vigil::Value(" + print(operands[0]).text + ")"};
        return {"vigil::Value(name_of(" + print(operands[0]).text + "))"};
      case Op::Unbox: return {"vigil::integer_of(" + print(operands[0]).text + ")"};
      case Op::Call: return call(step::function_name(static_cast<step::Builtin>(expr.id)), expr);
      case Op::Total: return {scope_.variables[expr.id] + ".sum()"};
      case Op::Average: return {scope_.variables[expr.id] + ".average()"};
      case Op::Earlier: return call("earlier", expr);
      case Op::After: return call("after", expr);
      case Op::Lookup: return {item(expr)};
      default: break;  // Those of Unit::words, which is not emitted.
    }
    throw InternalError("an expression that cannot be printed");
  }

 private:
  [[nodiscard]] Text constant(const Expr& expr) const {
    if (expr.type == Type::Bool) return {expr.id != 0 ? "true" : "false"};
    if (expr.type == Type::Row && expr.id == kNoRow) return {"vigil::kNoRow"};
    if (expr.type == Type::Time && expr.id == kNever) return {"vigil::kNever"};
    if (expr.type == Type::Truth) {
      constexpr std::array kTruths{"False", "FalseSoFar", "Unknown", "TrueSoFar", "True"};
      return {fmt::format("vigil::Truth::{}", kTruths.at(expr.id))};
    }
    if (expr.type == Type::Location) {
      const std::string& location = scope_.unit.variables[expr.column].locations[expr.id];
      return {scope_.location_types[expr.column] + "::k" + camel_case(location)};
    }
    if (expr.type == Type::Choice) {
      const Enum& choices = scope_.names.enums.at(expr.column);
      return {choices.type + "::" + choices.enumerators[expr.id]};
    }
    return {integer_literal(expr.id)};
  }

  [[nodiscard]] std::string variable(std::size_t id) const {
    const step::Variable& stored = scope_.unit.variables[id];
    const std::string& name = scope_.variables[id];
    if (stored.type == Type::Kept) return name + ".value()";
    const bool is_number = stored.type == Type::Int || stored.type == Type::Count;
    return is_number && bytes_of(stored, scope_.program) < 8 ? "std::int64_t{" + name + "}" : name;
  }

  [[nodiscard]] std::string item(const Expr& expr) const {
    std::string text = scope_.arrays[expr.id] + "[" + print(expr.operands[0]).text + "]";
    if (expr.type != Type::Location) return text;
    return "static_cast<" + scope_.location_types[expr.column] + ">(" + text + ")";
  }

  /// An operand of arithmetic.
  [[nodiscard]] Text number(const Expr& expr) const {
    if (expr.type != Type::Location) return print(expr);
    return {"static_cast<std::int64_t>(" + print(expr).text + ")"};
  }

  [[nodiscard]] std::string member(const Expr& expr) const {
    return "row." + scope_.names.fields[expr.id].member;
  }

  [[nodiscard]] std::string field(const Expr& expr) const {
    const RowField& stored = scope_.names.fields[expr.id];
    if (stored.form != RowField::Form::Optional) return member(expr);
    switch (expr.type) {
      case Type::Value: return "vigil::value_of(" + member(expr) + ")";
      case Type::Bool: return member(expr) + ".value_or(false)";
      case Type::Choice: return member(expr) + ".value_or(" + stored.type + "{})";
      default: break;
    }
    const std::string value = member(expr) + ".value_or(0)";
    return stored.type == "std::uint64_t" ? "static_cast<std::int64_t>(" + value + ")" : value;
  }

  [[nodiscard]] std::string entry(const Expr& cell) const {
    const std::string& queue = scope_.queues[cell.id];
    const Expr& position = cell.operands[0];
    if (is_integer(position, 0)) return queue + ".front()";
    const bool is_last = position.op == Op::Subtract && position.operands[0].op == Op::Size &&
                         position.operands[0].id == cell.id && is_integer(position.operands[1], 1);
    return is_last ? queue + ".back()" : queue + "[" + print(position).text + "]";
  }

  [[nodiscard]] Text of_entry(const Expr& expr, const char* part) const {
    return {fmt::format("{}.{}({}{})", scope_.tables[expr.id], part, print(expr.operands[0]).text,
                        expr.op == Op::EntryCell ? fmt::format(", {}", expr.column) : "")};
  }

  /// One of the two sides of `?:`, which must have one type. A row's vigil::Number is a subclass.
  [[nodiscard]] std::string alternative(const Expr& expr) const {
    const bool is_tagged =
        expr.op == Op::Field && scope_.names.fields[expr.id].form == RowField::Form::Tagged;
    return is_tagged ? "vigil::Value(" + print(expr).text + ")" : print(expr).at_least(Level::Or);
  }

  [[nodiscard]] Text negation(const Expr& operand) const {
    if (operand.op == Op::Equal) return comparison(operand.operands[0], "!=", operand.operands[1]);
    if (tests_for_entries(operand)) return {scope_.queues[operand.operands[1].id] + ".empty()"};
    return {"!" + print(operand).at_least(Level::Not), Level::Not};
  }

  [[nodiscard]] Text junction(const Expr& expr, const char* sign, Level level) const {
    const auto side = [&](const Expr& operand) {
      return print(operand).at_least(operand.op == expr.op ? level : Level::Compare);
    };
    return {fmt::format("{} {} {}", side(expr.operands[0]), sign, side(expr.operands[1])), level};
  }

  [[nodiscard]] Text binary(const Expr& expr, const char* sign, Level level) const {
    const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
    Text left = number(expr.operands[0]);
    if (!is_wide(expr.operands[0]) && !is_wide(expr.operands[1]))
      left = {"std::int64_t{" + left.text + "}"};
    return {fmt::format("{} {} {}", left.at_least(level), sign,
                        number(expr.operands[1]).at_least(tighter)),
            level};
  }

  [[nodiscard]] Text comparison(const Expr& left, const char* sign, const Expr& right) const {
    const Level needed = left.type == Type::Bool ? Level::Atom : Level::Sum;
    return {
        fmt::format("{} {} {}", print(left).at_least(needed), sign, print(right).at_least(needed)),
        Level::Compare};
  }

  /// With the constant on the right, as people write it.
  [[nodiscard]] Text ordering(const Expr& expr, const char* sign, const char* mirrored) const {
    const Expr& left = expr.operands[0];
    const Expr& right = expr.operands[1];
    const bool mirror = left.op == Op::Integer || (left.op == Op::Lower && right.op != Op::Upper) ||
                        left.op == Op::Upper;
    return mirror ? comparison(right, mirrored, left) : comparison(left, sign, right);
  }

  /// Something that converts to a vigil::Value.
  [[nodiscard]] std::string argument(const Expr& expr) const {
    if (expr.op == Op::Box && expr.operands[0].type != Type::Choice)
      return print(expr.operands[0]).text;
    if (expr.op != Op::Literal) return print(expr).text;
    const logic::Literal& literal = scope_.program.literals[expr.id];
    const auto* text = std::get_if<std::string>(&literal);
    return text != nullptr ? string_literal(*text) : float_literal(std::get<double>(literal));
  }

  [[nodiscard]] Text call(std::string_view function, const Expr& expr) const {
    std::vector<std::string> arguments;
    arguments.reserve(expr.operands.size());
    for (const Expr& operand : expr.operands) arguments.push_back(argument(operand));
    return {fmt::format("vigil::{}({})", function, fmt::join(arguments, ", "))};
  }

  const Scope& scope_;
};

}  // namespace

std::string print(const Scope& scope, const Expr& expr) { return Printer(scope).print(expr).text; }

std::string type_of(const Scope& scope, std::size_t variable) {
  const step::Variable& stored = scope.unit.variables[variable];
  switch (stored.type) {
    case Type::Bool: return "bool";
    case Type::Time: return "vigil::Ticks";
    case Type::Row: return "vigil::RowNumber";
    case Type::Choice: return scope.names.enums.at(stored.field).type;
    case Type::Location: return scope.location_types[variable];
    case Type::Value: return "vigil::Value";
    case Type::Kept: return "vigil::Kept";
    case Type::Sum: return "vigil::ExactSum";
    case Type::Truth: return "vigil::Truth";
    case Type::Mask: return "std::uint64_t";
    case Type::Count:
    case Type::Int: break;
  }
  const std::int64_t bytes = bytes_of(stored, scope.program);
  return integer_type(bytes, stored.least < 0 || bytes == 8);
}

}  // namespace vigil::emit

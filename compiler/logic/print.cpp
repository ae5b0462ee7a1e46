#include "vigil/logic/print.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "vigil/diagnostics/diagnostic.h"

namespace vigil::logic {
namespace {

/// How tightly a text binds, loosest first.
enum class Level : std::uint8_t {
  Iff,
  Implies,
  Or,
  And,
  Until,
  Prefix,
  Comparison,
  Sum,
  Product,
  Sign,
  Atom
};

Level above(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

struct Text {
  std::string text;
  Level level = Level::Atom;
};

bool is_plain_word(std::string_view word) {
  const auto is_letter = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  };
  constexpr std::string_view kReserved =
      " and or not implies iff in always eventually historically once next previous until since "
      "unless strictly true True TRUE false False FALSE inf null Null NULL ";
  return !word.empty() && is_letter(word[0]) && std::ranges::all_of(word, [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9');
  }) && kReserved.find(fmt::format(" {} ", word)) == std::string_view::npos;
}

std::string in_backticks(std::string_view word) {
  std::string text = "`";
  for (const char c : word) text.append(c == '`' ? 2 : 1, c);
  return text + "`";
}

std::string word_text(std::string_view word) {
  return is_plain_word(word) ? std::string(word) : in_backticks(word);
}

std::string name_text(std::string_view name) {
  for (std::size_t begin = 0; begin <= name.size();) {
    const std::size_t end = std::min(name.find('.', begin), name.size());
    if (!is_plain_word(name.substr(begin, end - begin))) return word_text(name);
    begin = end + 1;
  }
  return std::string(name);
}

std::string string_text(std::string_view value) {
  constexpr std::string_view kSpecial = "\\\"\n\r\t";
  constexpr std::string_view kEscapes = "\\\"nrt";
  std::string text = "\"";
  for (const char c : value) {
    const std::size_t special = kSpecial.find(c);
    if (special != std::string_view::npos) text += '\\';
    text += special == std::string_view::npos ? c : kEscapes[special];
  }
  return text + "\"";
}

Text literal_text(const Literal& literal) {
  if (const auto* truth = std::get_if<bool>(&literal)) return {*truth ? "true" : "false"};
  if (const auto* text = std::get_if<std::string>(&literal)) return {string_text(*text)};
  const auto* real = std::get_if<double>(&literal);
  std::string digits =
      real != nullptr ? fmt::format("{}", *real) : std::to_string(std::get<std::int64_t>(literal));
  if (real != nullptr && digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return {digits, digits[0] == '-' ? Level::Sign : Level::Atom};
}

/// In braces, a const and its unit would read as one name.
std::string bound_text(const Spec& spec, const Bound& bound, bool braced) {
  if (!bound.constant) {
    return bound.length.amount.billionths == 0 ? "0" : to_string(bound.length);
  }
  const Constant& constant = spec.constants[index(*bound.constant)];
  if (!bound.length.unit || std::holds_alternative<trace::Duration>(constant.value)) {
    return word_text(constant.name);
  }
  return fmt::format("{} {}", braced ? in_backticks(constant.name) : word_text(constant.name),
                     symbol(*bound.length.unit));
}

std::string interval_text(const Spec& spec, IntervalId interval, bool braced) {
  const auto& [lower, upper, span] = spec.graph[interval];
  return fmt::format("{}{}, {}{}", lower.open ? '(' : '[', bound_text(spec, lower, braced),
                     upper ? bound_text(spec, *upper, braced) : "inf",
                     upper && !upper->open ? ']' : ')');
}

class Printer {
 public:
  Printer(const Spec& spec, const Spellings& spellings, bool braced = false)
      : spec_(spec), graph_(spec.graph), spellings_(spellings), braced_(braced) {}

  /// In parentheses, if it binds more loosely than `least`.
  [[nodiscard]] std::string at(Level least, NodeId id) const {
    const Text printed = print(id);
    return printed.level < least ? "(" + printed.text + ")" : printed.text;
  }

 private:
  [[nodiscard]] Text print(NodeId id) const {
    if (const auto given = spellings_.find(id); given != spellings_.end()) return {given->second};
    const Node& node = graph_[id];
    const std::vector<NodeId>& parts = node.operands;
    switch (node.op) {
      case Op::Literal: return literal_text(std::get<Literal>(node.detail));
      case Op::Constant:
        return {word_text(spec_.constants[index(std::get<ConstantId>(node.detail))].name)};
      case Op::Field:
        return {name_text(spec_.fields[index(std::get<FieldId>(node.detail))].request.name)};
      case Op::List: return {"[" + arguments(node) + "]"};
      case Op::Index: return {at(Level::Atom, parts[0]) + "[" + at(Level::Iff, parts[1]) + "]"};
      case Op::Member:
        return {at(Level::Atom, parts[0]) + "." +
                word_text(std::get<std::string>(std::get<Literal>(graph_[parts[1]].detail)))};
      case Op::Negate: return {"-" + at(Level::Atom, parts[0]), Level::Sign};
      case Op::Add: return to_left(node, "+", Level::Sum);
      case Op::Subtract: return to_left(node, "-", Level::Sum);
      case Op::Multiply: return to_left(node, "*", Level::Product);
      case Op::Divide: return to_left(node, "/", Level::Product);
      case Op::Remainder: return to_left(node, "%", Level::Product);

      case Op::Prev: return call("prev", node);
      case Op::Abs: return call("abs", node);
      case Op::Min: return call("min", node);
      case Op::Max: return call("max", node);
      case Op::Sqrt: return call("sqrt", node);
      case Op::Pow: return call("pow", node);
      case Op::Floor: return call("floor", node);
      case Op::Ceil: return call("ceil", node);
      case Op::Len: return call("len", node);
      case Op::Dist: return call("dist", node);
      case Op::Norm: return call("norm", node);
      case Op::Has: return call("has", node);
      case Op::Contains: return call("contains", node);
      case Op::StartsWith: return call("starts_with", node);
      case Op::EndsWith: return call("ends_with", node);

      case Op::Lower: return call("lower", node);
      case Op::Matches: return call("matches", node);
      case Op::Number: return call("number", node);
      case Op::Extract: return call("extract", node);
      case Op::Spelled: return print(parts[1]);

      case Op::Of: return {variable(node) + "." + at(Level::Atom, parts[0])};
      case Op::Item: return {variable(node)};
      case Op::Call: return foreign_call(node);
      case Op::Pick: return call("pick", node);

      case Op::Count: return call(timed("count", node), node);
      case Op::Sum: return call(timed("sum", node), node);
      case Op::Least: return call("min" + interval_of(node), node);
      case Op::Greatest: return call("max" + interval_of(node), node);
      case Op::Average: return call(timed("avg", node), node);
      case Op::Excess: return excess(node);

      case Op::Truth: return print(parts[0]);
      case Op::Equal: return comparison(node, "==");
      case Op::NotEqual: return comparison(node, "!=");
      case Op::Less: return comparison(node, "<");
      case Op::LessEqual: return comparison(node, "<=");
      case Op::Greater: return comparison(node, ">");
      case Op::GreaterEqual: return comparison(node, ">=");
      case Op::In: return comparison(node, "in");

      case Op::Not: return negation(parts[0]);
      case Op::And: return infix(node, "and", Level::And, Level::And, Level::And);
      case Op::Or: return disjunction(node);
      case Op::Iff: return infix(node, "<->", Level::Implies, Level::Iff, Level::Implies);
      case Op::Until: return temporal(node, "until", "eventually", "next");
      case Op::Since: return temporal(node, "since", "once", "previous");
      case Op::TimeLeft: {
        const Bound& from = graph_[std::get<Timing>(node.detail).interval].lower;
        return {fmt::format("time_left() {} {}",
                            from.open ? ">" : ">=", bound_text(spec_, from, braced_)),
                Level::Comparison};
      }
      case Op::Whole:
        return {"{" + Printer(spec_, spellings_, true).at(Level::Iff, parts[0]) + "}"};
    }
    throw InternalError("a node has no text");
  }

  [[nodiscard]] std::string variable(const Node& node) const {
    return word_text(spec_[std::get<VariableId>(node.detail)].name);
  }

  [[nodiscard]] Text foreign_call(Node node) const {
    const Function& function = spec_.functions[index(std::get<FunctionId>(node.detail))];
    if (function.name.empty()) return {"$" + function.python + "$"};
    node.operands.erase(node.operands.begin());
    return call(word_text(function.name), node);
  }

  [[nodiscard]] std::string arguments(const Node& node) const {
    std::string text;
    for (const NodeId part : node.operands)
      text += (text.empty() ? "" : ", ") + at(Level::Iff, part);
    return text;
  }

  [[nodiscard]] Text call(std::string_view name, const Node& node) const {
    return {fmt::format("{}({})", name, arguments(node))};
  }

  [[nodiscard]] Text infix(const Node& node, std::string_view op, Level left, Level own,
                           Level right) const {
    return {fmt::format("{} {} {}", at(left, node.operands[0]), op, at(right, node.operands[1])),
            own};
  }

  [[nodiscard]] Text to_left(const Node& node, std::string_view op, Level level) const {
    return infix(node, op, level, level, above(level));
  }

  [[nodiscard]] Text comparison(const Node& node, std::string_view op) const {
    return infix(node, op, Level::Sum, Level::Comparison, Level::Sum);
  }

  [[nodiscard]] Text prefix(const std::string& op, NodeId operand) const {
    // A comparison needs no parentheses here, but reads better with them.
    const Text inner = print(operand);
    const bool bare = inner.level == Level::Prefix || inner.level == Level::Atom;
    return {bare ? op + " " + inner.text : op + " (" + inner.text + ")", Level::Prefix};
  }

  [[nodiscard]] bool is_literal(NodeId id, bool truth) const {
    const auto* literal = std::get_if<Literal>(&graph_[id].detail);
    return literal != nullptr && *literal == Literal(truth);
  }

  [[nodiscard]] std::string interval_of(const Node& node) const {
    return interval_text(spec_, std::get<Timing>(node.detail).interval, braced_);
  }

  [[nodiscard]] std::string timed(std::string_view op, const Node& node) const {
    const bool untimed = std::get<Timing>(node.detail).interval == kUntimed;
    return std::string(op) + (untimed ? "" : interval_of(node));
  }

  [[nodiscard]] Text excess(const Node& node) const {
    const std::vector<NodeId>& parts = node.operands;
    return {fmt::format("{}({}, {}, {}, {})",
                        timed(parts[0] == parts[1] ? "excess_rows" : "excess_runs", node),
                        at(Level::Iff, parts[4]), at(Level::Iff, parts[0]),
                        at(Level::Iff, parts[2]), at(Level::Iff, parts[3]))};
  }

  /// Whether `not node` is an `always` or a `historically`.
  [[nodiscard]] bool seeks_failure(NodeId id) const {
    const Node& node = graph_[id];
    return !spellings_.contains(id) && (node.op == Op::Until || node.op == Op::Since) &&
           !std::get<Timing>(node.detail).strict && is_literal(node.operands[0], true) &&
           graph_[node.operands[1]].op == Op::Not;
  }

  [[nodiscard]] Text negation(NodeId operand) const {
    const Node& inner = graph_[operand];
    if (!seeks_failure(operand)) return prefix("not", operand);
    return prefix(timed(inner.op == Op::Until ? "always" : "historically", inner),
                  graph_[inner.operands[1]].operands[0]);
  }

  [[nodiscard]] Text disjunction(const Node& node) const {
    const Node& left = graph_[node.operands[0]];
    if (left.op != Op::Not || seeks_failure(left.operands[0])) {
      return infix(node, "or", Level::Or, Level::Or, Level::Or);
    }
    std::string premise = at(Level::Or, left.operands[0]);
    if (premise.starts_with("always ") || premise.starts_with("always[") ||
        premise.starts_with("always(")) {
      premise = "(" + premise + ")";
    }
    return {premise + " -> " + at(Level::Implies, node.operands[1]), Level::Implies};
  }

  [[nodiscard]] Text temporal(const Node& node, std::string_view binary, std::string_view some,
                              std::string_view adjacent) const {
    const bool strict = std::get<Timing>(node.detail).strict;
    const std::string strictly = strict ? "strictly " : "";
    if (strict && is_literal(node.operands[0], false)) {
      return prefix(timed(adjacent, node), node.operands[1]);
    }
    if (is_literal(node.operands[0], true)) {
      return prefix(strictly + timed(some, node), node.operands[1]);
    }
    return infix(node, strictly + timed(binary, node), Level::Prefix, Level::Until, Level::Until);
  }

  const Spec& spec_;
  const Graph& graph_;
  const Spellings& spellings_;
  bool braced_;
};

}  // namespace

std::string to_string(const Spec& spec, NodeId node, const Spellings& spellings) {
  return Printer(spec, spellings).at(Level::Iff, node);
}

std::string to_string(const Spec& spec, const Bound& bound) {
  return bound_text(spec, bound, false);
}

std::string as_name(std::string_view name) { return name_text(name); }

std::string as_title(std::string_view name) {
  return is_plain_word(name) ? std::string(name) : string_text(name);
}

std::string to_string(const Spec& spec, IntervalId interval) {
  return interval_text(spec, interval, false);
}

}  // namespace vigil::logic

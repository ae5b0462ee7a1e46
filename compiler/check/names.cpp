// Lowers the names of fields, lets and consts.
#include <fmt/core.h>

#include <algorithm>

#include "vigil/check/lowering.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using logic::Kind;
using logic::NodeId;
using logic::Op;
using Form = syntax::Expr::Kind;

/// Takes the innermost let off the stack, however its lowering ends.
struct Closing {
  std::vector<std::size_t>& open_lets;
  ~Closing() { open_lets.pop_back(); }
};

}  // namespace

NodeId Lowering::name(const Expr& expr) {
  Symbols& symbols = environment_.symbols;
  syntax::Word word{expr.text, expr.span};
  if (const std::optional<Symbol> symbol = symbols.find(word)) {
    if (symbol->kind == Symbol::Kind::Let) return let(symbol->index, expr.span);
    if (symbol->kind == Symbol::Kind::Constant) return constant(symbol->index, expr.span);
    return field(symbol->index, expr.span);
  }
  if (trace::fold_name(one_line(file(), expr.span)) == "null") {
    fail(expr.span, "a missing value is not equal or unequal to anything, so there is no 'null'",
         "test with 'has(x)' or 'not has(x)'");
  }

  // With `let first = items[0]` or `let r = request`, `first.id` and `r.id` reach inside.
  const std::size_t dot = word.text.find('.');
  const std::optional<Symbol> head =
      dot == std::string::npos ? std::nullopt : symbols.find({word.text.substr(0, dot), word.span});
  if (head && head->kind == Symbol::Kind::Let && std::ranges::count(open_lets_, head->index) == 0) {
    const Expr& record = unfolded(file().lets[head->index].value);
    if (record.kind == Form::Name || record.kind == Form::Index || record.kind == Form::Member) {
      return members_of(head->index, record, word.text.substr(dot), expr.span);
    }
  }
  return field(symbols.field(word), expr.span);
}

NodeId Lowering::members_of(std::size_t let_index, const Expr& record, std::string_view path,
                            Span use) {
  if (record.kind == Form::Name) {
    open_lets_.push_back(let_index);
    const Closing closing{open_lets_};
    return lower({Form::Name, use, record.text + std::string(path)});
  }
  return members_of(let(let_index, use), path, use);
}

NodeId Lowering::members_of(NodeId record, std::string_view path, Span use) {
  NodeId node = record;
  while (!path.empty()) {
    const std::size_t end = std::min(path.find('.', 1), path.size());
    node =
        add(Op::Member, Kind::Any, {node, literal(std::string(path.substr(1, end - 1)), use)}, use);
    limit_depth(node, use);
    path.remove_prefix(end);
  }
  return node;
}

NodeId Lowering::member(const Expr& expr) {
  const Operand record = value(expr.operands[0]);
  const Op op = spec_.graph[record.node].op;
  if (op != Op::Index && op != Op::Member && op != Op::Item &&
      (op != Op::Call || kind_of(record.node) != Kind::Any)) {
    fail(expr.span,
         fmt::format("'.{}' must follow a field's name or an item of a list", expr.text));
  }
  return add(Op::Member, Kind::Any, {record.node, literal(expr.text, expr.span)}, expr.span);
}

NodeId Lowering::let(std::size_t index, Span use) {
  if (const auto known = lets_.find(index); known != lets_.end()) {
    if (const auto* error = std::get_if<Diagnostic>(&known->second)) throw Mistake(*error);
    return std::get<NodeId>(known->second);
  }
  const syntax::Definition& definition = file().lets[index];
  if (auto open = std::ranges::find(open_lets_, index); open != open_lets_.end()) {
    std::string circle;
    for (; open != open_lets_.end(); ++open) circle += file().lets[*open].name.text + " -> ";
    fail(use,
         fmt::format("'{0}' is defined in terms of itself: {1}{0}", definition.name.text, circle),
         "if a field is meant, give the let another name");
  }
  open_lets_.push_back(index);
  const Closing closing{open_lets_};
  try {
    const NodeId node = lower(definition.value);
    lets_.emplace(index, node);
    return node;
  } catch (const Mistake& mistake) {
    lets_.emplace(index, mistake.diagnostic);
    throw;
  }
}

NodeId Lowering::constant(std::size_t index, Span use) {
  const auto& known = environment_.symbols.constants[index].value;
  if (const auto* duration = std::get_if<trace::Duration>(&known)) {
    fail(use,
         fmt::format("'{}' is {}, and a duration can only be a time bound",
                     symbols().names_of_constants()[index], to_string(*duration)),
         "fields have no units: use a const that is a plain number");
  }
  const auto& plain = std::get<logic::Literal>(known);
  const Kind kind = std::holds_alternative<bool>(plain)          ? Kind::Bool
                    : std::holds_alternative<std::string>(plain) ? Kind::Text
                                                                 : Kind::Number;
  return spec_.graph.add({Op::Constant, kind, {}, static_cast<logic::ConstantId>(index)}, use);
}

const syntax::Expr& Lowering::unfolded(const Expr& expr) const {
  const Expr* inner = &ungrouped(expr);
  if (in_claim_ && inner->kind == Form::Name && binding_of(inner->text) != nullptr) return *inner;
  // The count ends a circle, which is reported when the let is lowered.
  for (std::size_t i = 0; i < file().lets.size() && inner->kind == Form::Name; ++i) {
    const std::optional<Symbol> symbol = environment_.symbols.find({inner->text, inner->span});
    if (!symbol || symbol->kind != Symbol::Kind::Let) break;
    inner = &ungrouped(file().lets[symbol->index].value);
  }
  return *inner;
}

}  // namespace vigil::check

// From the syntax of expressions and formulas to nodes of the logic.
//
// Note [Two passes]. A node carries its kind, but a field's kind is known only when all of its uses
// have been seen. So a draft pass lowers everything, with every field of Kind::Any, to find the
// errors and collect the uses. The final pass lowers only the properties, into a fresh Spec, which
// thus holds no node or field that they do not use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "vigil/check/declarations.h"
#include "vigil/logic/formulas.h"
#include "vigil/logic/spec.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

/// No node is deeper than this, so that later passes may recurse.
inline constexpr int kMostDepth = 500;

[[noreturn]] void fail_too_deep(Span span);

/// Gives a variable another value for as long as it lives, however the lowering ends.
template <class T>
class Override {
 public:
  Override(T& variable, T value)
      : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(old_); }

 private:
  T& variable_;
  T old_;
};

/// Every function fails with a Mistake.
class Lowering {
 public:
  enum class Pass : std::uint8_t { Draft, Final };

  Lowering(Environment& environment, Pass pass) : environment_(environment), pass_(pass) {}

  /// A node of Kind::Formula.
  logic::NodeId formula(const syntax::Expr& expr);
  logic::Condition condition(const syntax::Expr& expr);
  logic::NodeId let(std::size_t index, Span use);
  logic::IntervalId interval(const syntax::Interval& written);
  logic::Timing timing(const syntax::Expr& temporal);
  /// Fails if it is infinite.
  trace::Duration length(const syntax::Bound& written);
  void limit_depth(logic::NodeId node, Span span);

  logic::Keying keying(const syntax::Keying& written);
  void warn_of_keys_read_twice(const logic::Property& property);
  /// Ends the draft pass: a field that is only a key becomes text.
  void settle_keys();

  /// The variables that a claim's expressions may use are those that are bound, and not yet
  /// released; the last of a name hides the others.
  logic::VariableId bind_row(const syntax::Event::Member& member);
  /// Also gives the list's node.
  std::pair<logic::VariableId, logic::NodeId> bind_item(const syntax::Word& name,
                                                        const syntax::Expr& list);
  [[nodiscard]] std::size_t bound() const { return bindings_.size(); }
  void release_from(std::size_t first) { bindings_.resize(first); }
  /// For the closing event of `since`: its variables stay only to explain why they are unbound.
  void withhold_from(std::size_t first);
  logic::NodeId where(const syntax::Expr& condition);
  /// Fails unless the name, which stands in a claim, is a const or is given by `--set`.
  void require_constant(const syntax::Word& name, std::string_view example);
  logic::ClaimId add(logic::Claim claim);
  [[nodiscard]] std::size_t claim_count() const { return spec_.claims.size(); }
  /// Counts text that a property's name stands for, and gives the bytes of all of it so far.
  std::size_t count_copy(Span text) { return copied_ += text.end - text.begin; }

  /// `expr` without its parentheses, and without the lets that only name it.
  [[nodiscard]] const syntax::Expr& unfolded(const syntax::Expr& expr) const;

  logic::Formulas formulas(Span span) { return logic::Formulas(spec_.graph, span); }
  [[nodiscard]] const syntax::File& file() const { return environment_.file; }
  [[nodiscard]] const Symbols& symbols() const { return environment_.symbols; }
  [[nodiscard]] const Environment& environment() const { return environment_; }
  [[nodiscard]] const logic::Graph& graph() const { return spec_.graph; }
  void warn(Span span, std::string message, std::string help);

  /// The graph, and the fields that it uses.
  logic::Spec finish() &&;

 private:
  using Expr = syntax::Expr;
  using NodeId = logic::NodeId;

  /// A lowered operand, and where this use of it is written.
  struct Operand {
    NodeId node;
    Span span;
  };

  struct Binding {
    logic::VariableId variable{};
    bool withheld = false;
  };

  /// A condition that must have the value `truth` for what is being lowered to matter.
  struct Premise {
    NodeId node;
    bool truth;
  };

  // lowering.cpp
  NodeId lower(const Expr& expr);
  NodeId dispatch(const Expr& expr);
  NodeId connective(const Expr& expr);
  NodeId chain(Expr::Kind kind, std::span<const Operand> terms);
  NodeId temporal(const Expr& expr);
  void warn_of_short_reach(const Expr& whole, const Expr& first);
  int depth_of(NodeId node);

  // names.cpp
  NodeId name(const Expr& expr);
  NodeId constant(std::size_t index, Span use);
  NodeId member(const Expr& expr);
  NodeId members_of(NodeId record, std::string_view path, Span use);
  NodeId members_of(std::size_t let_index, const Expr& record, std::string_view path, Span use);

  // fields.cpp
  NodeId field(std::size_t index, Span use);
  bool is_text_or_list(std::size_t index);
  logic::FieldId field_id(std::size_t index);
  logic::Field settled_field(std::size_t index);

  // variables.cpp
  logic::VariableId bind(logic::Variable variable);
  /// The variable that a name is, or that it starts with before a dot.
  [[nodiscard]] const Binding* binding_of(std::string_view name, bool withheld = false) const;
  NodeId name_in_claim(const Expr& expr);
  NodeId let_in_claim(std::size_t index, Span use);
  NodeId field_of(logic::VariableId row, const syntax::Word& name, bool for_python = false);
  NodeId item(logic::VariableId variable, Span use);
  void refuse_withheld(const syntax::Word& name) const;
  [[noreturn]] void fail_unbound(const syntax::Word& name, std::string_view example) const;
  [[noreturn]] void fail_bare_row(logic::VariableId row, Span use) const;
  void refuse_in_claim(Span span, std::string_view what) const;

  // foreign.cpp
  NodeId call_extern(const Expr& expr, const logic::Function& function);
  NodeId python(const Expr& expr, logic::Kind result);
  NodeId guard();
  NodeId foreign_call(logic::Function function, std::vector<NodeId> operands, Span span);
  void mark_as_read(Operand operand);
  [[nodiscard]] bool is_python(NodeId node) const;

  // operands.cpp
  NodeId add(logic::Op op, logic::Kind kind, std::vector<NodeId> operands, Span span);
  NodeId literal(const logic::Literal& value, Span span);
  Operand value(const Expr& expr);
  NodeId value(const Expr& expr, Need need);
  /// What `extract` gives is read as a number where one is needed.
  Operand as_number(Operand operand);
  void warn_of_text_order(Operand a, Operand b, Span comparison);
  NodeId as_formula(Operand operand);
  /// Whether the row's event is this text.
  NodeId is_event(Operand type);
  void require(Operand operand, Need need);
  void refuse_guessed_text(Operand operand, Need need) const;
  void equate(Operand a, Operand b, Span comparison);
  void check_choice(Operand subject, Operand other);
  NodeId at_precision_of(NodeId subject, Operand other);
  /// Null unless the node is a literal or a const.
  [[nodiscard]] const logic::Literal* fixed_value(NodeId node) const;
  [[nodiscard]] std::optional<double> fixed_number(NodeId node) const;
  void suspect_unquoted(const Expr& written, Operand operand, Operand other);
  NodeId comparison(const Expr& expr, logic::Op op);
  NodeId membership(const Expr& expr);
  [[nodiscard]] std::optional<std::size_t> field_behind(NodeId node) const;
  [[nodiscard]] logic::Kind kind_of(NodeId node) const { return spec_.graph[node].kind; }

  // places.cpp
  Place place_of_field(std::size_t index);
  /// The field or the part of one that a node reads, if it does no more than that.
  std::optional<Place> place_of(Operand operand);
  void liken(Place place, Span use, Operand other, Span comparison);
  void require_items(Operand list, Need need);

  // calls.cpp
  NodeId call(const Expr& expr);
  NodeId call_has(const Expr& expr);
  NodeId call_prev(const Expr& expr);
  NodeId time_left(const Expr& call, logic::Op op, const Expr& bound, Span span);

  // windows.cpp
  NodeId window(const Expr& expr, logic::Op op);
  NodeId excess(const Expr& expr, bool runs);

  // regexes.cpp
  NodeId search(const Expr& expr, logic::Op op);

  // keys.cpp
  NodeId key(const syntax::Word& name);
  NodeId spelled(NodeId value, Span use);

  Environment& environment_;
  Pass pass_;
  logic::Spec spec_;
  /// For each FieldId, its index in Symbols: that of the field on every row, if a formula reads it.
  std::vector<std::size_t> fields_;
  std::map<std::string, std::vector<logic::FieldId>> namesakes_;
  std::map<std::size_t, logic::FieldId> field_ids_;
  std::map<std::size_t, Span> keys_;  ///< The untyped fields that are keys, by index in Symbols.
  std::map<logic::FieldId, logic::FieldId> twins_;  ///< By the field that each spells.
  std::map<std::size_t, std::variant<NodeId, Diagnostic>> lets_;
  std::vector<std::size_t> open_lets_;  ///< Being lowered, outermost first.
  std::vector<int> depths_;             ///< By NodeId.
  int recursion_ = 0;

  bool in_claim_ = false;
  std::size_t copied_ = 0;
  std::vector<Binding> bindings_;
  std::vector<Premise> premises_;
  std::map<NodeId, std::size_t> mentions_;  ///< For each Op::Of, its field's index in Symbols.
  std::map<logic::VariableId, Place> items_;
};

}  // namespace vigil::check

#include "vigil/step/words/outlook.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "vigil/step/words/masks.h"

namespace vigil::step {
namespace {

using Part = Outlook::Part;

/// Adds the item unless it is there.
template <class Item>
std::size_t position_in(std::vector<Item>& items, Item item) {
  const auto position = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
  if (position == items.size()) items.push_back(std::move(item));
  return position;
}

class Parts {
 public:
  Parts(const logic::Spec& spec, Program& program) : spec_(spec), program_(program) {}

  std::optional<Outlook> outlook_of(logic::NodeId formula) && {
    const std::optional<std::size_t> whole = of(formula);
    if (!whole || *whole + 1 != parts_.size()) return std::nullopt;
    return Outlook{std::move(parts_)};
  }

 private:
  std::size_t add(Part part) { return position_in(parts_, part); }

  std::size_t constant(bool truth) {
    const std::size_t all = add({Part::Op::True});
    return truth ? all : add({Part::Op::Not, all});
  }

  std::size_t of_mask(const Expr& mask) {
    if (mask.op == Expr::Op::Integer) return constant(mask.id != 0);
    if (mask.op == Expr::Op::Sifted)
      return add({Part::Op::Sieve, static_cast<std::size_t>(mask.id)});
    const std::size_t a = of_mask(mask.operands[0]);
    if (mask.op == Expr::Op::Not) return add({Part::Op::Not, a});
    const std::size_t b = of_mask(mask.operands[1]);
    if (mask.op == Expr::Op::Xor) return add({Part::Op::Xor, a, b});
    return add({mask.op == Expr::Op::And ? Part::Op::And : Part::Op::Or, a, b});
  }

  std::optional<std::size_t> of(logic::NodeId id) {
    if (const auto known = known_.find(id); known != known_.end()) return known->second;
    return known_[id] = build(id);
  }

  std::optional<std::size_t> build(logic::NodeId id) {
    using logic::Op;
    const logic::Node& node = spec_.graph[id];
    switch (node.op) {
      case Op::Literal: return constant(std::get<bool>(std::get<logic::Literal>(node.detail)));
      case Op::TimeLeft: {
        // A later row that is old enough shows it.
        const logic::Timing later{std::get<logic::Timing>(node.detail).interval, true};
        return add({Part::Op::Until, constant(true), constant(true), later});
      }
      case Op::Not:
      case Op::And:
      case Op::Or:
      case Op::Iff:
      case Op::Until: return combine(node);
      default: break;
    }
    const std::optional<Expr> mask = sifted(spec_, id, program_);
    return mask ? std::optional(of_mask(*mask)) : std::nullopt;
  }

  std::optional<std::size_t> combine(const logic::Node& node) {
    using logic::Op;
    const std::optional<std::size_t> a = of(node.operands[0]);
    if (!a) return a;
    if (node.op == Op::Not) return add({Part::Op::Not, *a});
    const std::optional<std::size_t> b = of(node.operands[1]);
    if (!b) return b;
    if (node.op == Op::Until) {
      return add({Part::Op::Until, *a, *b, std::get<logic::Timing>(node.detail)});
    }
    if (node.op == Op::Iff) return add({Part::Op::Not, add({Part::Op::Xor, *a, *b})});
    return add({node.op == Op::And ? Part::Op::And : Part::Op::Or, *a, *b});
  }

  const logic::Spec& spec_;
  Program& program_;
  std::vector<Part> parts_;
  std::map<logic::NodeId, std::optional<std::size_t>> known_;
};

}  // namespace

bool is_foreseeable(const logic::Spec& spec, logic::NodeId formula) {
  Program scratch;
  return Parts(spec, scratch).outlook_of(formula).has_value();
}

Expr foreseen(const logic::Spec& spec, const automata::Foresight& hint, Program& program) {
  if (!is_foreseeable(spec, hint.formula)) return no_rows();
  const std::size_t outlook =
      position_in(program.outlooks, Parts(spec, program).outlook_of(hint.formula).value());
  const std::size_t id = position_in(program.hints, Hint{outlook, hint.truth, hint.in_order});
  return sifted({.field = id, .is_foreseen = true}, program);
}

}  // namespace vigil::step

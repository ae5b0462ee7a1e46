#include "vigil/view/predicates.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "vigil/logic/formulas.h"
#include "vigil/logic/print.h"
#include "vigil/logic/variables.h"

namespace vigil::view {
namespace {

bool joins_formulas(logic::Op op) {
  return (op >= logic::Op::Not && op <= logic::Op::Whole) || op == logic::Op::Excess;
}

/// `prev(1)` varies, but a monitor gives no reading of it.
bool has_reading(const logic::Graph& graph, logic::NodeId id) {
  return has_op(graph, id, [](logic::Op op) { return op == logic::Op::Field || is_window(op); });
}

/// Empty for what is no comparison.
std::string_view comparison_sign(logic::Op op, bool is_mirrored) {
  switch (op) {
    case logic::Op::Equal: return "=";
    case logic::Op::NotEqual: return "!=";
    case logic::Op::Less: return is_mirrored ? ">" : "<";
    case logic::Op::LessEqual: return is_mirrored ? ">=" : "<=";
    case logic::Op::Greater: return is_mirrored ? "<" : ">";
    case logic::Op::GreaterEqual: return is_mirrored ? "<=" : ">=";
    default: return "";
  }
}

/// Each part of a formula, with whether it helps the formula by being true. It may be in both ways.
std::set<std::pair<logic::NodeId, bool>> leanings_in(const logic::Graph& graph,
                                                     logic::NodeId root) {
  std::set<std::pair<logic::NodeId, bool>> found;
  for (std::vector stack{std::pair(root, true)}; !stack.empty();) {
    const auto [id, helps] = stack.back();
    stack.pop_back();
    const logic::Node& node = graph[id];
    if (!found.emplace(id, helps).second || !joins_formulas(node.op)) continue;
    for (const logic::NodeId operand : node.operands) {
      stack.emplace_back(operand, helps != (node.op == logic::Op::Not));
      if (node.op == logic::Op::Iff) stack.emplace_back(operand, !helps);
    }
  }
  return found;
}

class PredicateSearch {
 public:
  PredicateSearch(logic::Spec& spec, const logic::Property& property)
      : spec_(spec), graph_(spec.graph), property_(property) {}

  void add_condition(const std::optional<logic::Condition>& condition, std::string_view role) {
    if (!condition) return;
    for (const logic::NodeId atom : new_atoms(condition->node)) add(describe(atom, atom, role));
  }

  void add_demand(logic::NodeId demand) {
    const auto leanings = leanings_in(graph_, demand);
    for (const logic::NodeId atom : new_atoms(demand)) {
      const char* const if_it_harms = leanings.contains({atom, true}) ? "reads" : "avoid";
      add(describe(atom, atom, leanings.contains({atom, false}) ? if_it_harms : "demand"));
    }
  }

  void add_event(const logic::Event& event) {
    for (const logic::VariableId member : event.members) {
      const logic::Variable& variable = spec_[member];
      const bool is_whole = event.members.size() == 1 && reads_only(event.where, member);
      if (!is_whole || graph_[event.where].op == logic::Op::Literal) {
        add({variable.event, "event", variable.is_of_type});
      } else {
        const logic::NodeId where = on_own_row(event.where, variable.is_of_type);
        add({event.text, "event", logic::Formulas(graph_).both(variable.is_of_type, where)});
      }
    }
    for (const logic::NodeId atom : new_atoms(event.where)) {
      const std::set<logic::NodeId> mentions = logic::mentions_in(graph_, atom);
      if (mentions.empty()) continue;
      const logic::VariableId variable = logic::variable_of(graph_, *mentions.begin());
      if (!reads_only(atom, variable)) continue;
      const logic::NodeId among = spec_[variable].is_of_type;
      Predicate predicate = describe(atom, on_own_row(atom, among), "event");
      predicate.among = among;
      // Without a plot it would only repeat its event's lane.
      if (predicate.signal || atom != event.where) add(std::move(predicate));
    }
  }

  std::vector<Predicate> found() && { return std::move(found_); }

 private:
  std::vector<logic::NodeId> new_atoms(logic::NodeId formula) {
    std::vector<logic::NodeId> atoms;
    for (std::vector<logic::NodeId> stack{formula}; !stack.empty();) {
      const logic::NodeId id = stack.back();
      stack.pop_back();
      if (!seen_.insert(id).second) continue;
      const logic::Node& node = graph_[id];
      if (joins_formulas(node.op)) {
        stack.insert(stack.end(), node.operands.rbegin(), node.operands.rend());
      } else if (varies(graph_, id)) {
        atoms.push_back(id);
      }
    }
    return atoms;
  }

  void add(Predicate predicate) {
    if (added_.emplace(predicate.node, predicate.among).second) {
      found_.push_back(std::move(predicate));
    }
  }

  [[nodiscard]] bool reads_only(logic::NodeId id, logic::VariableId row) const {
    return std::ranges::all_of(logic::mentions_in(graph_, id), [&](logic::NodeId mention) {
      return graph_[mention].op == logic::Op::Of && logic::variable_of(graph_, mention) == row;
    });
  }

  /// With its one variable taken to be the current row. Functions are called only `among` its rows.
  logic::NodeId on_own_row(logic::NodeId id, logic::NodeId among) {
    logic::Node node = graph_[id];
    if (node.op == logic::Op::Of) return node.operands[0];
    if (const auto known = own_.find({id, among}); known != own_.end()) return known->second;
    for (logic::NodeId& operand : node.operands) operand = on_own_row(operand, among);
    if (node.op == logic::Op::Call) {
      node.operands[0] = logic::Formulas(graph_).both(among, node.operands[0]);
    }
    return own_[{id, among}] = graph_.add(std::move(node));
  }

  [[nodiscard]] std::string words_of(logic::NodeId id) const {
    const Span span = graph_.span(id);
    std::string_view written = spec_.source[span];
    if (written.starts_with('{') && written.ends_with('}')) {
      written = written.substr(1, written.size() - 2);
    }
    // Text over several lines may hold comments.
    const bool is_plain = !written.empty() && written.find('\n') == std::string_view::npos;
    const logic::Op op = graph_[id].op;
    return is_plain && op != logic::Op::Field && op != logic::Op::Of ? std::string(written)
                                                                     : logic::to_string(spec_, id);
  }

  /// `written` is the same as `atom`, but for a claim's variable.
  [[nodiscard]] Predicate describe(logic::NodeId written, logic::NodeId atom,
                                   std::string_view role) const {
    Predicate predicate{words_of(written), role, atom};
    const logic::Node& node = graph_[atom];
    for (const logic::NodeId operand : node.operands) {
      if (node.op != logic::Op::Has && graph_[operand].kind != logic::Kind::Formula &&
          varies(graph_, operand)) {
        predicate.needs.push_back(operand);
      }
    }
    const auto kind = [&](std::size_t side) { return graph_[node.operands[side]].kind; };
    const auto quantity = [&](std::size_t side) -> std::optional<Quantity> {
      if (!has_reading(graph_, node.operands[side])) return std::nullopt;
      return Quantity{node.operands[side], words_of(graph_[written].operands[side])};
    };
    if (node.op == logic::Op::In && kind(0) == logic::Kind::Number) {
      predicate.signal = quantity(0);
    }
    if (comparison_sign(node.op, false).empty()) return predicate;

    const auto may_be_number = [](logic::Kind one) {
      return one == logic::Kind::Number || one == logic::Kind::Any;
    };
    const bool orders = node.op != logic::Op::Equal && node.op != logic::Op::NotEqual;
    if (!may_be_number(kind(0)) || !may_be_number(kind(1)) ||
        (kind(0) == logic::Kind::Any && kind(1) == logic::Kind::Any && !orders)) {
      return predicate;
    }
    const std::size_t own = varies(graph_, node.operands[0]) ? 0 : 1;
    predicate.signal = quantity(own);
    if (!predicate.signal) return predicate;
    predicate.op = comparison_sign(node.op, own == 1);
    if (varies(graph_, node.operands[1 - own])) {
      predicate.against = quantity(1 - own);
    } else {
      predicate.threshold = threshold_of(spec_, property_, written, 1 - own);
    }
    return predicate;
  }

  logic::Spec& spec_;
  logic::Graph& graph_;
  const logic::Property& property_;
  std::set<logic::NodeId> seen_;
  std::set<std::pair<logic::NodeId, std::optional<logic::NodeId>>> added_;
  std::map<std::pair<logic::NodeId, logic::NodeId>, logic::NodeId> own_;
  std::vector<Predicate> found_;
};

}  // namespace

std::vector<Predicate> predicates_of(logic::Spec& spec, const logic::Property& property) {
  PredicateSearch search(spec, property);
  if (property.claim) {
    for (const logic::ClaimId claim : logic::claims_under(spec, *property.claim)) {
      for (const logic::Event& event : spec[claim].events) search.add_event(event);
    }
    return std::move(search).found();
  }
  search.add_condition(property.scope.opens, "opens");
  search.add_condition(property.scope.closes, "closes");
  search.add_condition(property.trigger, "trigger");
  search.add_demand(property.demand.node);
  if (property.per) search.add_condition(property.per->until, "closes");
  return std::move(search).found();
}

}  // namespace vigil::view

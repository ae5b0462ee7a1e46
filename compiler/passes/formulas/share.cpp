#include "vigil/passes/formulas/share.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "vigil/logic/readings.h"
#include "vigil/logic/traits.h"

namespace vigil::passes {
namespace {

using logic::index;
using logic::NodeId;

/// Properties by position, and the common network as kCommon.
using Users = std::vector<std::size_t>;
constexpr std::size_t kCommon = SIZE_MAX;

bool runs_tool(logic::Op op) {
  return op == logic::Op::Lower || op == logic::Op::Matches || op == logic::Op::Extract ||
         op == logic::Op::Call;
}

bool joins_formulas(logic::Op op) {
  return op == logic::Op::Not || op == logic::Op::And || op == logic::Op::Or ||
         op == logic::Op::Iff || op == logic::Op::Until || op == logic::Op::Since ||
         op == logic::Op::Excess;
}

/// Without its operands, where to hand a flag on costs 1. Connectives and comparisons count for
/// nothing, as a batch's are worked out many rows at a time.
std::int64_t own_cost(const logic::Graph& graph, const logic::Node& node) {
  if (runs_tool(node.op)) return 16;
  if (logic::is_window(node.op) || node.op == logic::Op::Excess) return 8;
  switch (node.op) {
    case logic::Op::Since: {
      const logic::Interval& ages = graph[std::get<logic::Timing>(node.detail).interval];
      if (ages.is_untimed()) return 1;
      return ages.starts_now() || !ages.upper ? 2 : 8;
    }
    case logic::Op::Contains:
    case logic::Op::StartsWith:
    case logic::Op::EndsWith:
    case logic::Op::Number:
    case logic::Op::Index:
    case logic::Op::Member:
    case logic::Op::Divide:
    case logic::Op::Remainder:
    case logic::Op::Sqrt:
    case logic::Op::Pow:
    case logic::Op::Floor:
    case logic::Op::Ceil:
    case logic::Op::Len:
    case logic::Op::Dist:
    case logic::Op::Norm: return 4;
    case logic::Op::In: return graph[node.operands[1]].op == logic::Op::List ? 0 : 4;
    case logic::Op::Prev:
    case logic::Op::Negate:
    case logic::Op::Add:
    case logic::Op::Subtract:
    case logic::Op::Multiply:
    case logic::Op::Abs:
    case logic::Op::Min:
    case logic::Op::Max: return 2;
    default: return 0;
  }
}

class ShareChoice {
 public:
  explicit ShareChoice(const automata::Obligations& source)
      : spec_(source.spec), traits_(logic::traits_of(spec_)), nodes_(spec_.graph.size()) {
    for (std::size_t i = 0; i < source.duties.size(); ++i) {
      add_roots(i, source.duties[i], source.options);
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) appraise(static_cast<NodeId>(i));
  }

  /// Outermost first, so that a part of what is chosen has one user in place of many.
  std::vector<NodeId> choose() && {
    std::vector<NodeId> chosen;
    for (std::size_t i = nodes_.size(); i-- > 0;) {
      if (decide(static_cast<NodeId>(i))) chosen.push_back(static_cast<NodeId>(i));
    }
    std::ranges::reverse(chosen);
    return chosen;
  }

 private:
  struct Entry {
    Users on_wire;   ///< Those that want its truth on a wire.
    Users in_value;  ///< Those that have it within a predicate or a reading.
    std::int64_t cost = 0;
    bool is_reading = false;
    bool has_tool = false;
    bool feeds_failure = false;  ///< Whether what may fail is under a temporal operator in it.
  };

  void add_roots(std::size_t user, const automata::Duty& duty, const automata::Options& options) {
    if (!duty.obligation) return;
    const logic::Property& property = spec_.properties[user];
    const automata::Obligation& obligation = *duty.obligation;
    const auto add = [&](std::optional<NodeId> id) {
      if (id) nodes_[index(*id)].on_wire.push_back(user);
    };
    add(obligation.met);
    add(obligation.confirmation);
    add(obligation.completes);
    if (options.count_triggers || property.probability) add(obligation.triggered);
    if (!options.explains) return;
    add(duty.stream ? duty.stream->opening : obligation.opens);
    add(duty.stream ? duty.stream->subject : obligation.closes);
    if (obligation.recalled) {
      add(obligation.recalled->subject);
      add(obligation.recalled->meanwhile);
    }
    if (duty.stream) return;
    for (const NodeId reading : logic::readings_of(spec_, property)) {
      nodes_[index(reading)].is_reading = true;
      nodes_[index(reading)].in_value.push_back(user);
    }
  }

  void appraise(NodeId id) {
    constexpr std::int64_t kMostCost = 1000;
    const logic::Node& node = spec_.graph[id];
    Entry& entry = nodes_[index(id)];
    entry.cost = own_cost(spec_.graph, node);
    entry.has_tool = runs_tool(node.op);
    entry.feeds_failure = spec_.graph.is_temporal(id) && traits_[index(id)].may_fail();
    for (const NodeId operand : node.operands) {
      const Entry& part = nodes_[index(operand)];
      entry.cost = std::min(entry.cost + part.cost, kMostCost);
      entry.has_tool = entry.has_tool || part.has_tool;
      entry.feeds_failure = entry.feeds_failure || part.feeds_failure;
    }
    // A property runs those on every row in any case, for its reports.
    if (entry.is_reading && entry.has_tool) entry.cost = 0;
  }

  [[nodiscard]] bool may_take(std::size_t user, NodeId id) const {
    const logic::Traits& traits = traits_[index(id)];
    return user == kCommon || !spec_.properties[user].per ||
           (!traits.has_state && !traits.may_fail());
  }

  [[nodiscard]] bool pays(NodeId id, const Users& users) const {
    const auto takers =
        std::ranges::count_if(users, [&](std::size_t user) { return may_take(user, id); });
    return (takers - 1) * nodes_[index(id)].cost > takers + 1;
  }

  bool decide(NodeId id) {
    const logic::Node& node = spec_.graph[id];
    Entry& entry = nodes_[index(id)];
    Users on_wire = std::move(entry.on_wire);
    Users in_value = std::move(entry.in_value);
    // A window that counts a temporal formula is fed from a wire.
    if (spec_.graph.is_temporal(id)) append(on_wire, std::exchange(in_value, {}));
    for (Users* users : {&on_wire, &in_value}) {
      std::ranges::sort(*users);
      users->erase(std::ranges::unique(*users).begin(), users->end());
    }

    // Automata in the common network may be fused, which would spread a failure to others' wires.
    const bool is_formula = node.kind == logic::Kind::Formula && node.op != logic::Op::Not &&
                            !spec_.graph.looks_ahead(id) && !entry.feeds_failure;
    const bool is_window = logic::is_window(node.op) && !traits_[index(id)].may_fail();
    const bool is_chosen = (is_formula && pays(id, on_wire)) || (is_window && pays(id, in_value));
    if (is_chosen && is_formula) {
      std::erase_if(on_wire, [&](std::size_t user) { return may_take(user, id); });
      on_wire.push_back(kCommon);
    }
    for (const NodeId operand : node.operands) {
      Entry& part = nodes_[index(operand)];
      append(joins_formulas(node.op) ? part.on_wire : part.in_value, on_wire);
      append(part.in_value, in_value);
    }
    return is_chosen;
  }

  static void append(Users& users, const Users& more) {
    users.insert(users.end(), more.begin(), more.end());
  }

  const logic::Spec& spec_;
  std::vector<logic::Traits> traits_;
  std::vector<Entry> nodes_;
};

}  // namespace

void share(automata::Obligations& obligations, Context& context) {
  std::vector<NodeId> before = std::exchange(obligations.shared, ShareChoice(obligations).choose());
  std::ranges::sort(before);
  for (const NodeId id : obligations.shared) {
    if (std::ranges::binary_search(before, id)) continue;
    const bool is_window = logic::is_window(obligations.spec.graph[id].op);
    context.count(is_window ? "windows shared" : "formulas shared");
  }
}

}  // namespace vigil::passes

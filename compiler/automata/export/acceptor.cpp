#include "vigil/automata/export/acceptor.h"

#include <array>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "vigil/automata/export/symbolic_run.h"

namespace vigil::automata {
namespace {

using logic::NodeId;

/// Many of the states that are found are merged later, so the search may go past the budget.
constexpr std::size_t kFoundPerState = 16;
constexpr std::size_t kPathsPerState = 4096;
/// In all the states found. Those of a queue with no limit take time by the square of their number.
constexpr std::size_t kMostEntries = 500'000;

bool joins_formulas(logic::Op op) {
  return op == logic::Op::Literal || op == logic::Op::Not || op == logic::Op::And ||
         op == logic::Op::Or || op == logic::Op::Iff;
}

[[noreturn]] void exceed(std::size_t budget) {
  throw NotFinite("it needs more states than the budget of " + std::to_string(budget));
}

class Explorer {
 public:
  Explorer(const Module& module, const Network& network, std::size_t budget,
           const std::function<void()>& heed)
      : graph_(module.spec.graph),
        network_(network),
        common_(module.common ? *module.common : none_),
        slice_(slice_of(network)),
        common_slice_(slice_of(common_, imported())),
        budget_(budget),
        heed_(heed) {}

  Acceptor explore(Guards& guards) && {
    name_predicates(guards);
    number_of(Both{start_of(common_, common_slice_), start_of(network_, slice_)});
    for (std::size_t i = 0; i < found_.size(); ++i) {
      Acceptor::State state{.moves = {{i, Guard(true)}}};
      if (const std::optional<Both> from = found_[i]) state = state_of(*from);
      acceptor_.states.push_back(std::move(state));
    }
    return std::move(acceptor_);
  }

 private:
  using Both = std::array<Configuration, 2>;  ///< The common network's, and the property's own.

  template <class Source>
  static std::vector<Source> sources(const Network& network, const Slice& slice) {
    std::vector<Source> all;
    for (const Stage& stage : network.stages) {
      const auto* drive = std::get_if<Drive>(&stage);
      if (drive == nullptr || !slice.wires.contains(drive->wire)) continue;
      if (const auto* source = std::get_if<Source>(&drive->source)) all.push_back(*source);
    }
    return all;
  }

  [[nodiscard]] std::set<WireId> imported() const {
    std::set<WireId> wires;
    for (const Import& each : sources<Import>(network_, slice_)) wires.insert(each.wire);
    return wires;
  }

  /// In the order of the graph, which passes do not change.
  void name_predicates(Guards& guards) {
    std::set<NodeId> nodes;
    std::vector<NodeId> pending = sources<NodeId>(network_, slice_);
    for (const NodeId id : sources<NodeId>(common_, common_slice_)) pending.push_back(id);
    while (!pending.empty()) {
      const NodeId id = pending.back();
      pending.pop_back();
      if (!nodes.insert(id).second || !joins_formulas(graph_[id].op)) continue;
      pending.insert(pending.end(), graph_[id].operands.begin(), graph_[id].operands.end());
    }
    for (const NodeId id : nodes) truths_[id] = truth_of(id, guards);
  }

  Guard truth_of(NodeId id, Guards& guards) {
    const logic::Node& node = graph_[id];
    const auto operand = [&](std::size_t i) { return truths_.at(node.operands[i]); };
    switch (node.op) {
      case logic::Op::Literal: return Guard(std::get<bool>(std::get<logic::Literal>(node.detail)));
      case logic::Op::Not: return !operand(0);
      case logic::Op::And: return operand(0) & operand(1);
      case logic::Op::Or: return operand(0) | operand(1);
      case logic::Op::Iff: return !(operand(0) ^ operand(1));
      default: break;
    }
    const std::size_t variable = guards.add_variable();
    acceptor_.predicates[variable] = id;
    return Guard::variable(variable);
  }

  /// Nothing stands for every state after a violation.
  std::size_t number_of(const std::optional<Both>& state) {
    const auto [known, is_new] = numbers_.emplace(state, found_.size());
    if (is_new) found_.push_back(state);
    if (is_new && state) {
      for (const auto& entries : (*state)[1].queues) entries_ += entries.size();
    }
    if (found_.size() > budget_ * kFoundPerState || entries_ > kMostEntries) give_up();
    return known->second;
  }

  [[noreturn]] void give_up() const {
    // States are found breadth first, so the last few have the longest queues.
    const auto& last = found_.back() ? found_.back() : found_[found_.size() - 2];
    for (std::size_t i = 0; i < network_.queues.size(); ++i) {
      const Queue& queue = network_.queues[i];
      if (queue.extent.kind == Extent::Kind::Fixed || (*last)[1].queues[i].size() < 2) continue;
      if (queue.extent.kind == Extent::Kind::Unlimited || entries_ > kMostEntries) {
        throw NotFinite("its queue @" + queue.name +
                        " grows without limit; the detail 'first' may spare it");
      }
      throw NotFinite("its queue @" + queue.name + " takes more states than the budget of " +
                      std::to_string(budget_));
    }
    exceed(budget_);
  }

  Acceptor::State state_of(const Both& from) {
    using Open = Acceptor::Open;
    Acceptor::State state{!fails(from[1], Ending::Closed)};
    if (!fails(from[1], Ending::Best)) {
      state.open = fails(from[1], Ending::Worst) ? Open::Pending : Open::Holds;
    }
    const auto predicate = [&](NodeId id) { return truths_.at(id); };
    Path path;
    do {
      if (++paths_ > budget_ * kPathsPerState) exceed(budget_);
      heed_();
      Both to = from;
      SymbolicRun common(common_, common_slice_, to[0], path);
      common.read_row(predicate, {});
      SymbolicRun own(network_, slice_, to[1], path);
      own.read_row(predicate, common.wires());
      Guard& move = state.moves[number_of(own.is_violated() ? std::nullopt : std::optional(to))];
      move = move | path.rows();
    } while (path.next());
    return state;
  }

  [[nodiscard]] bool fails(Configuration state, Ending ending) const {
    Path path;
    SymbolicRun run(network_, slice_, state, path);
    run.finish(ending);
    return run.is_violated();
  }

  const logic::Graph& graph_;
  const Network& network_;
  const Network none_;
  const Network& common_;
  Slice slice_;
  Slice common_slice_;
  std::size_t budget_;
  const std::function<void()>& heed_;
  std::size_t paths_ = 0;
  std::size_t entries_ = 0;
  std::map<NodeId, Guard> truths_;
  std::map<std::optional<Both>, std::size_t> numbers_;
  std::vector<std::optional<Both>> found_;
  Acceptor acceptor_;
};

/// Moore's refinement. Classes are numbered as they are met, so the start stays first.
void merge_states(Acceptor& acceptor, const std::function<void()>& heed) {
  using Moves = std::map<std::size_t, Guard>;
  std::vector<std::size_t> classes(acceptor.states.size());
  std::vector<Acceptor::State> merged;
  for (std::size_t before = SIZE_MAX; before != merged.size();) {
    heed();
    before = merged.size();
    merged.clear();
    std::map<std::tuple<std::size_t, bool, Acceptor::Open, Moves>, std::size_t> numbers;
    std::vector<std::size_t> refined;
    for (const Acceptor::State& state : acceptor.states) {
      Moves moves;
      for (const auto& [to, rows] : state.moves) moves[classes[to]] = moves[classes[to]] | rows;
      const auto [known, is_new] = numbers.insert(
          {{classes[refined.size()], state.accepts, state.open, moves}, merged.size()});
      if (is_new) merged.push_back({state.accepts, state.open, std::move(moves)});
      refined.push_back(known->second);
    }
    classes = std::move(refined);
  }
  acceptor.states = std::move(merged);
}

}  // namespace

Acceptor acceptor_of(const Module& module, const Network& network, Guards& guards,
                     std::size_t budget, const std::function<void()>& heed) {
  if (network.per_key) throw NotFinite("it has keys, and a monitor for each");
  if (network.inquiry) throw NotFinite("it is judged from tables of events");
  if (module.spec.properties[network.property].probability) {
    throw NotFinite("its verdict is on a share of its obligations");
  }
  Acceptor acceptor = Explorer(module, network, budget, heed).explore(guards);
  merge_states(acceptor, heed);
  if (acceptor.states.size() > budget) exceed(budget);
  return acceptor;
}

}  // namespace vigil::automata

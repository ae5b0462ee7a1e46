#include "vigil/passes/observers/statistics.h"

#include "vigil/automata/walk.h"

namespace vigil::passes {

Sizes sizes_of(const automata::Obligations& obligations) {
  const logic::Graph& graph = obligations.spec.graph;
  std::vector<bool> is_used(graph.size());
  const auto use = [&](std::optional<logic::NodeId> id) {
    if (id) is_used[logic::index(*id)] = true;
  };
  for (const automata::Duty& duty : obligations.duties) {
    if (!duty.obligation) continue;
    use(duty.obligation->met);
    use(duty.obligation->triggered);
    use(duty.obligation->confirmation);
    use(duty.obligation->completes);
  }
  std::size_t nodes = 0;
  std::size_t temporal = 0;
  for (std::size_t i = graph.size(); i-- > 0;) {
    if (!is_used[i]) continue;
    using logic::Op;
    const logic::Node& node = graph[static_cast<logic::NodeId>(i)];
    ++nodes;
    if (node.op == Op::Until || node.op == Op::Since || node.op == Op::TimeLeft ||
        node.op == Op::Excess) {
      ++temporal;
    }
    for (const logic::NodeId operand : node.operands) use(operand);
  }
  return {{"nodes", nodes}, {"temporal operators", temporal}};
}

Sizes sizes_of(const automata::Module& module) {
  std::size_t locations = 0;
  std::size_t edges = 0;
  std::size_t clocks = 0;
  std::size_t registers = 0;
  std::size_t queues = 0;
  for (const automata::Network* network : networks_of(module)) {
    for (const automata::Automaton* automaton : automata_of(*network)) {
      locations += automaton->locations.size();
      edges += automaton->edges.size();
    }
    for (const automata::Register& reg : network->registers) {
      ++(reg.sort == automata::Sort::Time ? clocks : registers);
    }
    queues += network->queues.size();
  }
  return {{"locations", locations},
          {"edges", edges},
          {"clocks", clocks},
          {"registers", registers},
          {"queues", queues}};
}

void Statistics::before(const Pass& /*pass*/, const automata::Obligations& input) {
  before_ = sizes_of(input);
}

void Statistics::before(const Pass& /*pass*/, const automata::Module& input) {
  before_ = sizes_of(input);
}

void Statistics::after(const Pass& pass, const automata::Obligations& output,
                       const Record& record) {
  add(pass, sizes_of(output), record);
}

void Statistics::after(const Pass& pass, const automata::Module& output, const Record& record) {
  add(pass, sizes_of(output), record);
}

void Statistics::note(const std::string& label, const Sizes& sizes) {
  std::string all;
  for (const auto& [what, size] : sizes) {
    all += (all.empty() ? "" : ", ") + what + " " + std::to_string(size);
  }
  text_ += label + ": " + all + "\n";
}

void Statistics::add(const Pass& pass, const Sizes& sizes, const Record& record) {
  std::string changes;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] == before_[i]) continue;
    changes += (changes.empty() ? "" : ", ") + sizes[i].first + " " +
               std::to_string(before_[i].second) + " -> " + std::to_string(sizes[i].second);
  }
  text_ += pass.name + ": " + (changes.empty() ? "same size" : changes) + "\n";
  for (const auto& [what, n] : record.counts)
    text_ += "  " + what + ": " + std::to_string(n) + "\n";
}

}  // namespace vigil::passes

#include "vigil/step/lower/names.h"

#include <map>
#include <utility>
#include <vector>

#include "vigil/automata/print/terms.h"
#include "vigil/logic/print.h"

namespace vigil::step {
namespace {

using logic::NodeId;

std::string text_of(const logic::Spec& spec, NodeId id) {
  // Shared nodes are written out at each use, which could double the text with each of them.
  constexpr std::size_t kMostNodes = 300;
  std::vector<NodeId> nodes{id};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes.size() > kMostNodes) return "{...}";
    const std::vector<NodeId>& operands = spec.graph[nodes[i]].operands;
    nodes.insert(nodes.end(), operands.begin(), operands.end());
  }
  return "{" + logic::to_string(spec, id) + "}";
}

/// Numbers the second and later uses of a name.
class Numbering {
 public:
  std::string operator()(const std::string& name) {
    const int uses = ++uses_[name];
    return uses == 1 ? name : name + " #" + std::to_string(uses);
  }

 private:
  std::map<std::string, int> uses_;
};

class Namer {
 public:
  Namer(const logic::Spec& spec, const automata::Network& network, const Origins& origins)
      : spec_(spec), network_(network), origins_(origins) {}

  std::string operator()(const Variable& variable, std::size_t id) {
    if (id < network_.registers.size()) return "$" + registers_(variable.name);
    if (variable.type == Type::Location) return "automaton " + automata_(variable.name);
    const auto origin = origins_.variables.find(id);
    if (origin == origins_.variables.end()) return others_(variable.name);
    // `prev` and `hold` keep a value, and then, if that is a plain scalar, whether there is one.
    const auto before = origins_.variables.find(id - 1);
    const bool is_second = before != origins_.variables.end() && before->second == origin->second;
    const char* role = is_second ? "presence" : "value";
    const bool is_window = logic::is_window(spec_.graph[origin->second].op);
    return others_((is_window ? variable.name : role) + " of " + text_of(spec_, origin->second));
  }

  Names::Rows operator()(const Queue& queue, std::size_t id) {
    Names::Rows rows;
    if (id < network_.queues.size()) {
      rows.name = "@" + queues_(queue.name);
    } else if (const auto origin = origins_.queues.find(id); origin != origins_.queues.end()) {
      rows.name = others_(queue.name + " of " + text_of(spec_, origin->second));
    } else {
      rows.name = others_(queue.name);
    }
    automata::UniqueNames columns;
    for (const Local& column : queue.columns) rows.columns.push_back(columns(column.name));
    return rows;
  }

  Names::Rows operator()(const automata::Table& table) {
    Names::Rows rows{others_("table of " + text_of(spec_, table.rows.type) + " where " +
                             text_of(spec_, table.rows.condition)),
                     {}};
    Numbering columns;
    for (const NodeId id : table.columns) rows.columns.push_back(columns(text_of(spec_, id)));
    return rows;
  }

 private:
  const logic::Spec& spec_;
  const automata::Network& network_;
  const Origins& origins_;
  automata::UniqueNames registers_;  ///< These three number as the text does.
  automata::UniqueNames queues_;
  automata::UniqueNames automata_;
  Numbering others_;
};

}  // namespace

Names names_of(std::string title, const logic::Spec& spec, const automata::Network& network,
               const Origins& origins, const Unit& unit) {
  Names names{std::move(title)};
  Namer name(spec, network, origins);
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    names.variables.push_back(name(unit.variables[i], i));
  }
  for (std::size_t i = 0; i < unit.queues.size(); ++i) {
    names.queues.push_back(name(unit.queues[i], i));
  }
  if (!network.inquiry) return names;
  for (const automata::Table& table : network.inquiry->tables) names.tables.push_back(name(table));
  return names;
}

}  // namespace vigil::step

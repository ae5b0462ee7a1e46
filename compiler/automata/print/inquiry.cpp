#include "vigil/automata/print/inquiry.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "vigil/logic/print.h"

namespace vigil::automata {
namespace {

struct Outline {
  const logic::Spec& spec;
  const Inquiry& inquiry;
  const NodeWriter& write;
  std::vector<std::string> lines = {};

  [[nodiscard]] std::string condition(logic::NodeId formula) const {
    const bool is_trivial = spec.graph[formula].op == logic::Op::Literal &&
                            std::get<bool>(std::get<logic::Literal>(spec.graph[formula].detail));
    return is_trivial ? "" : " if " + write(formula);
  }

  [[nodiscard]] std::string selection(const Selection& rows) const {
    const std::string type = write(rows.type);
    return type + condition(rows.condition);
  }

  void add(const Table& table) {
    std::string text = fmt::format("table {}({})", lines.size(), list_of(table.columns, write));
    text += " of " + selection(table.rows);
    for (const auto& columns : table.indices) {
      text += fmt::format(" index({})", fmt::join(columns, ", "));
    }
    if (inquiry.window != logic::kUntimed) {
      text += " window" + logic::to_string(spec, inquiry.window);
    }
    lines.push_back(std::move(text));
  }

  void add(logic::ClaimId id, const std::string& indent) {
    lines.push_back(indent + spec[id].text);
    if (const auto joins = inquiry.joins.find(id); joins != inquiry.joins.end()) {
      for (const Join& join : joins->second) {
        std::vector<std::string> lookups;
        lookups.reserve(join.size());
        for (const Lookup& lookup : join) lookups.push_back(words_of(lookup));
        lines.push_back(fmt::format("{}  bind {}", indent, fmt::join(lookups, "; ")));
      }
    }
    for (const logic::ClaimId part : spec[id].parts) add(part, indent + "  ");
  }

  [[nodiscard]] std::string words_of(const Lookup& lookup) const {
    const std::string& name = spec[lookup.variable].name;
    std::string text = name.empty() ? "_" : logic::as_name(name);
    text += lookup.table ? fmt::format(" in table {}", *lookup.table)
                         : " = row " + selection(lookup.rows);
    if (lookup.index) {
      text += fmt::format(" by index {} = {}", *lookup.index, list_of(lookup.key, write));
    }
    return text + condition(lookup.rest);
  }
};

}  // namespace

std::string list_of(const std::vector<logic::NodeId>& nodes, const NodeWriter& write) {
  std::string text;
  for (const logic::NodeId node : nodes) text += (text.empty() ? "" : ", ") + write(node);
  return text;
}

std::vector<std::string> outline_of(const logic::Spec& spec, const Inquiry& inquiry,
                                    const NodeWriter& write) {
  Outline outline{spec, inquiry, write};
  for (const Table& table : inquiry.tables) outline.add(table);
  outline.add(inquiry.root, "");
  return std::move(outline.lines);
}

}  // namespace vigil::automata

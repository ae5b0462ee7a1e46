#include "vigil/automata/print.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "vigil/automata/condition_names.h"
#include "vigil/automata/print/inquiry.h"
#include "vigil/automata/print/terms.h"
#include "vigil/automata/walk.h"
#include "vigil/automata/words.h"
#include "vigil/logic/abbreviations.h"

namespace vigil::automata {
namespace {

using logic::NodeId;

/// What the networks of a module share.
struct Setting {
  const logic::Spec& spec;
  NodeWriter exact;  ///< For a node that the reader must find.
  NodeWriter shown;  ///< For one that follows from the property.
  const Network* common;
  std::string indent = {};
  std::vector<std::string> common_wires =
      common != nullptr ? TermPrinter(spec, *common).wires() : std::vector<std::string>();
};

std::string counted(std::size_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

/// Of a formula, only the operators that wait bear on how long a queue gets.
class Waits {
 public:
  explicit Waits(const logic::Spec& spec) : spec_(spec) {}

  std::string operator()(const std::vector<NodeId>& formulas) {
    return fmt::format("({})", fmt::join(in(formulas), ", "));
  }

 private:
  std::set<std::string> in(const std::vector<NodeId>& formulas) {
    std::set<std::string> all;
    for (const NodeId id : formulas) {
      if (!spec_.graph.looks_ahead(id)) continue;
      if (!known_.contains(id)) known_.emplace(id, of(spec_.graph[id]));
      all.insert(known_[id].begin(), known_[id].end());
    }
    return all;
  }

  std::set<std::string> of(const logic::Node& node) {
    if (node.op != logic::Op::Until && node.op != logic::Op::TimeLeft) return in(node.operands);
    const std::string ages = logic::to_string(spec_, std::get<logic::Timing>(node.detail).interval);
    if (node.op == logic::Op::TimeLeft) return {"time_left" + ages};
    const auto* left = std::get_if<logic::Literal>(&spec_.graph[node.operands[0]].detail);
    const bool is_next = left != nullptr && *left == logic::Literal(false);
    const std::string inner = (*this)(node.operands);
    return {(is_next ? "next" : "until" + ages) + (inner == "()" ? "" : inner)};
  }

  const logic::Spec& spec_;
  std::map<NodeId, std::set<std::string>> known_;
};

class Printer {
 public:
  Printer(const Setting& setting, const Network& network)
      : setting_(setting),
        spec_(setting.spec),
        network_(network),
        term_(spec_, network),
        waits_(spec_),
        indent_(setting.indent) {}

  std::string print() && {
    if (network_.skips) line("skips");
    if (network_.packed) line("packed");
    if (!network_.wires.empty()) line("wire {}", fmt::join(term_.wires(), ", "));
    for (std::size_t i = 0; i < network_.registers.size(); ++i) declare_register(i);
    for (std::size_t i = 0; i < network_.queues.size(); ++i) declare_queue(i);
    for (const Stage& stage : network_.stages) {
      std::visit([&](const auto& each) { write(each); }, stage);
    }
    if (network_.per_key) write(*network_.per_key);
    if (network_.inquiry) write(*network_.inquiry);
    if (network_.triggers) line("triggers {}", term_.registers()[index(*network_.triggers)]);
    if (!network_.readings.empty()) {
      const bool is_common = &network_ == setting_.common;
      line("readings {}", list_of(network_.readings, is_common ? setting_.exact : setting_.shown));
    }
    if (network_.memo) write(*network_.memo);
    return std::move(text_);
  }

 private:
  template <class... Parts>
  void line(fmt::format_string<Parts...> format, Parts&&... parts) {
    text_.append(indent_).append(fmt::format(format, std::forward<Parts>(parts)...)) += '\n';
  }

  void open(const std::string& head) {
    line("{} {{", head);
    indent_ += "  ";
  }

  void close() {
    indent_.resize(indent_.size() - 2);
    line("}}");
  }

  void declare_register(std::size_t id) {
    const Register& reg = network_.registers[id];
    line("register {}: {} = {}{}{}", term_.registers()[id], words::kSorts.at(index(reg.sort)),
         term_(constant(reg.sort, reg.initial)), reg.role == Role::State ? "" : " ",
         reg.role == Role::State ? "" : words::kRoles.at(index(reg.role)));
  }

  std::string measure_of(const Extent& extent) {
    switch (extent.kind) {
      case Extent::Kind::Unlimited: return "";
      case Extent::Kind::Lag: return waits_(extent.formulas);
      case Extent::Kind::Fixed: return fmt::format(" {}", extent.entries);
      default: return logic::to_string(spec_, extent.interval);
    }
  }

  void declare_queue(std::size_t id) {
    const Queue& queue = network_.queues[id];
    std::vector<std::string> columns = term_.columns(id);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i] += fmt::format(": {}", words::kSorts.at(index(queue.columns[i].sort)));
    }
    line("queue {}({}){}{} {}{}", term_.queues()[id], fmt::join(columns, ", "),
         queue.run_length ? " run_length" : "", queue.extent.expendable ? " expendable" : "",
         words::kExtents.at(index(queue.extent.kind)), measure_of(queue.extent));
  }

  std::string source_of(NodeId formula) { return setting_.exact(formula); }
  std::string source_of(const Term& term) { return term_(term); }
  std::string source_of(const Import& import) {
    const std::size_t id = index(import.wire);
    return "common " + (id < setting_.common_wires.size() ? setting_.common_wires[id]
                                                          : "%" + std::to_string(id));
  }

  std::string source_of(const Foresight& hint) {
    return fmt::format("foresee {}{}{}", hint.in_order ? "in_order " : "", hint.truth ? "" : "not ",
                       setting_.exact(hint.formula));
  }

  void write(const Drive& drive) {
    line("drive {} = {}", term_.wires()[index(drive.wire)],
         std::visit([&](const auto& source) { return source_of(source); }, drive.source));
  }

  void write(const Feed& feed) {
    line("feed {} = {}", setting_.exact(feed.formula), term_(feed.truth));
  }

  void write(const Automaton& automaton) {
    term_.enter(automaton);
    const bool is_plain = automaton.code == Code::Branches;
    open(fmt::format("automaton {}({}){}{}", automata_(automaton.name),
                     fmt::join(term_.locations(), ", "), is_plain ? "" : " as ",
                     is_plain ? "" : words::kCodes.at(index(automaton.code))));
    for (const Edge& edge : automaton.edges) {
      line("{} -> {} on {}{}{}", term_.locations()[index(edge.from)],
           term_.locations()[index(edge.to)], words::kPhases.at(index(edge.phase)),
           edge.guard.is(true) ? "" : " if " + term_(edge.guard), term_(edge.actions));
    }
    for (const Output& output : automaton.outputs) {
      line("output {} after {} = {}", term_.wires()[index(output.wire)],
           output.before_row ? "idle" : "take", term_(output.value));
    }
    close();
  }

  void write(const Replay& replay) {
    open("replay");
    line("ready if {}{}", term_(replay.ready), term_(replay.consume));
    if (!replay.behind.is(false)) line("now = {} if {}", term_(replay.time), term_(replay.behind));
    for (const Automaton& automaton : replay.automata) write(automaton);
    close();
  }

  void write(const PerKey& per) {
    const logic::Property& property = spec_.properties[network_.property];
    std::vector<std::string> parts;
    parts.reserve(per.parts.size());
    // A key that is a let can be read back only by its name.
    for (const logic::Condition& part : property.per->parts) {
      parts.push_back(is_by_hand(property) ? "{" + logic::as_name(part.text) + "}"
                                           : setting_.shown(part.node));
    }
    line("per {}{}{}{}{}", fmt::join(parts, ", "),
         per.joins ? " joins " + setting_.shown(*per.joins) : "",
         per.completes.is(false) ? "" : " until " + term_(per.completes),
         per.idle ? " idle " + logic::to_string(spec_, *per.idle) : "",
         per.table_of ? " table_of " + as_name(spec_.properties[*per.table_of].name) : "");
  }

  void write(const Inquiry& inquiry) {
    line("judge {}{}", words::kStrategies.at(index(inquiry.strategy)),
         inquiry.takes_notes ? " notes" : "");
    for (const std::string& each : outline_of(spec_, inquiry, setting_.shown)) line("# {}", each);
  }

  void write(const Memo& memo) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < memo.is_kept.size(); ++i) {
      if (memo.is_kept[i]) kept.push_back(i);
    }
    line("memo if {} keeps {}", term_(memo.triggered), fmt::join(kept, ", "));
  }

  const Setting& setting_;
  const logic::Spec& spec_;
  const Network& network_;
  TermPrinter term_;
  Waits waits_;
  UniqueNames automata_;
  std::string indent_;
  std::string text_;
};

std::string head_of(const logic::Property& property) {
  const bool has_words = is_by_hand(property) && property.text != property.name;
  return "monitor " + as_name(property.name) + (has_words ? " " + as_string(property.text) : "");
}

}  // namespace

std::string to_string(const Module& module, std::string_view preamble) {
  const ConditionNames names(module.spec);
  const Setting setting{module.spec, [&](NodeId id) { return names.name_of(id); },
                        [&](NodeId id) { return "{" + names.text_of(id) + "}"; },
                        module.common ? &*module.common : nullptr, "  "};
  std::string text = fmt::format("vigil automata {}\n{}detail {}\n", words::kVersion, preamble,
                                 words::kDetails.at(index(module.detail)));
  const auto add = [&](const std::string& head, const Network& network) {
    text += "\n" + head + " {\n" + Printer(setting, network).print() + "}\n";
  };
  if (module.common) add("common", *module.common);
  for (const Network& network : module.networks) {
    add(head_of(module.spec.properties[network.property]), network);
  }
  return text;
}

std::string to_string(const logic::Spec& spec, const Network& network, const Network* imported) {
  logic::Abbreviations abbreviations(spec, "part");
  const NodeWriter write = [&](NodeId id) { return "{" + abbreviations(id) + "}"; };
  const Setting setting{spec, write, write, imported};
  const std::string items = Printer(setting, network).print();
  std::string lets;
  for (const auto& [name, text] : abbreviations.lets()) {
    lets += fmt::format("let {} = {{{}}}\n", name, text);
  }
  return lets + items;
}

std::string summary_of(const Network& network) {
  UniqueNames unique;
  std::vector<std::string> sizes;
  for (const Automaton* automaton : automata_of(network)) {
    sizes.push_back(fmt::format("{} ({}, {})", unique(automaton->name),
                                counted(automaton->locations.size(), "location"),
                                counted(automaton->edges.size(), "edge")));
  }
  std::string text = sizes.empty() ? "none" : fmt::to_string(fmt::join(sizes, ", "));
  if (!network.registers.empty()) text += "; " + counted(network.registers.size(), "register");
  if (!network.queues.empty()) text += "; " + counted(network.queues.size(), "queue");
  if (network.inquiry) text += "; " + counted(network.inquiry->tables.size(), "table");
  return text;
}

}  // namespace vigil::automata

#include "vigil/automata/export/dot.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "vigil/automata/print/terms.h"
#include "vigil/automata/words.h"
#include "vigil/logic/abbreviations.h"
#include "vigil/trace/printable.h"

namespace vigil::automata {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t kWidth = 64;
constexpr std::array kPhaseStyles{"dashed", "bold", "solid", "dotted"};

/// Within a label, Graphviz gives a meaning to `\n` and the like, and to `&amp;` and the like.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
    if (c == '&') result += "amp;";
  }
  return result;
}

/// After a space if there is one, and never within a character.
std::size_t break_in(std::string_view line) {
  if (line.size() <= kWidth) return line.size();
  const std::size_t space = line.rfind(' ', kWidth);
  if (space != std::string_view::npos && space > kWidth / 4) return space + 1;
  std::size_t end = kWidth;
  while ((line[end] & 0xc0) == 0x80) --end;
  return end;
}

/// Flush left. Graphviz limits the length of a string, so a long label is a sum of them.
std::string label_of(const Lines& lines) {
  constexpr std::size_t kLongestString = 4000;
  Lines strings{""};
  for (const std::string& line : lines) {
    const std::string shown = trace::printable(line);
    for (std::string_view rest = shown; !rest.empty(); rest.remove_prefix(break_in(rest))) {
      if (strings.back().size() > kLongestString) strings.emplace_back();
      strings.back() += (rest.size() == shown.size() ? "" : "    ") +
                        escaped(rest.substr(0, break_in(rest))) + "\\l";
    }
  }
  return fmt::format("label=\"{}\"", fmt::join(strings, "\" + \""));
}

class Drawing {
 public:
  Drawing(const Module& module, const Network& network, std::string id)
      : module_(module),
        network_(network),
        id_(std::move(id)),
        term_(module.spec, network),
        formula_(module.spec, "part") {}

  std::string draw(const Lines& title) && {
    open(id_, title);
    declare();
    for (const Stage& stage : network_.stages) {
      std::visit([&](const auto& each) { add(each); }, stage);
    }
    if (network_.per_key) add(*network_.per_key);
    if (network_.inquiry) {
      notes_.push_back(
          fmt::format("judged from {} tables of events", network_.inquiry->tables.size()));
    }
    for (const auto& [name, text] : formula_.lets()) {
      notes_.push_back(fmt::format("let {} = {{{}}}", name, text));
    }
    // Graphviz leaves out a cluster that has no node.
    if (notes_.empty() && clusters_ == 0) notes_.emplace_back("nothing to do");
    if (!notes_.empty()) line(fmt::format("{}_notes [shape=note, {}]", id_, label_of(notes_)));
    close();
    return std::move(text_);
  }

 private:
  void line(const std::string& text) { text_.append(2 * depth_, ' ').append(text) += '\n'; }

  void open(const std::string& id, const Lines& title) {
    line("subgraph cluster_" + id + " {");
    ++depth_;
    line(label_of(title));
  }

  void close() {
    --depth_;
    line("}");
  }

  std::string next_id() { return fmt::format("{}_{}", id_, clusters_++); }
  std::string condition(logic::NodeId node) { return "{" + formula_(node) + "}"; }

  void declare() {
    for (std::size_t i = 0; i < network_.registers.size(); ++i) {
      const Register& reg = network_.registers[i];
      notes_.push_back(fmt::format("{}: {} = {}", term_.registers()[i],
                                   words::kSorts.at(index(reg.sort)),
                                   term_(constant(reg.sort, reg.initial))));
    }
    for (std::size_t i = 0; i < network_.queues.size(); ++i) {
      notes_.push_back(fmt::format("{}({})", term_.queues()[i], fmt::join(term_.columns(i), ", ")));
    }
  }

  void add(const Drive& drive) {
    std::string source;
    if (const auto* term = std::get_if<Term>(&drive.source)) {
      source = term_(*term);
    } else if (const auto* import = std::get_if<Import>(&drive.source)) {
      source = "common " + TermPrinter(module_.spec, *module_.common).wires()[index(import->wire)];
    } else if (const auto* hint = std::get_if<Foresight>(&drive.source)) {
      source = (hint->truth ? "foresee " : "foresee not ") + condition(hint->formula);
    } else {
      source = condition(std::get<logic::NodeId>(drive.source));
      const bool is_common = module_.common && &network_ == &*module_.common;
      // A short condition says more in a guard than the name of its wire does.
      if (source.size() <= kWidth / 2 && !is_common) return term_.spell(drive.wire, source);
    }
    notes_.push_back(term_.wires()[index(drive.wire)] + " = " + source);
  }

  void add(const Feed& feed) {
    notes_.push_back(condition(feed.formula) + " = " + term_(feed.truth));
  }

  void add(const PerKey& per) {
    for (const logic::NodeId part : per.parts) notes_.push_back("per " + condition(part));
    if (per.joins) notes_.push_back("joins " + condition(*per.joins));
    if (!per.completes.is(false)) notes_.push_back("until " + term_(per.completes));
    if (per.idle) notes_.push_back("idle " + logic::to_string(module_.spec, *per.idle));
  }

  void add(const Replay& replay) {
    open(next_id(), {"replay", "ready if " + term_(replay.ready) + term_(replay.consume)});
    for (const Automaton& automaton : replay.automata) add(automaton);
    close();
  }

  void add(const Automaton& automaton) {
    term_.enter(automaton);
    Lines title{automata_(automaton.name)};
    for (const Output& output : automaton.outputs) {
      title.push_back(fmt::format("{} = {}{}", term_.wires()[index(output.wire)],
                                  term_(output.value), output.before_row ? ", after idle" : ""));
    }
    const std::string id = next_id();
    open(id, title);
    line(fmt::format("{0}_start [shape=point]; {0}_start -> {0}_at0", id));
    for (std::size_t i = 0; i < automaton.locations.size(); ++i) {
      line(fmt::format("{}_at{} [label=\"{}\"]", id, i,
                       escaped(trace::printable(term_.locations()[i].substr(0, kWidth * 4)))));
    }
    add_edges(automaton, id);
    close();
  }

  /// Of the edges that compete, the first wins, so they are numbered.
  void add_edges(const Automaton& automaton, const std::string& id) {
    std::map<std::pair<LocationId, Phase>, int> rivals;
    for (const Edge& edge : automaton.edges) ++rivals[{edge.from, edge.phase}];
    std::map<std::pair<LocationId, Phase>, int> drawn;
    for (const Edge& edge : automaton.edges) {
      const int rank = ++drawn[{edge.from, edge.phase}];
      Lines lines{fmt::format("{}{}{}", words::kPhases.at(index(edge.phase)),
                              rivals[{edge.from, edge.phase}] > 1 ? fmt::format(" {}", rank) : "",
                              edge.guard.is(true) ? "" : " if " + term_(edge.guard))};
      for (const Action& action : edge.actions) lines.push_back(" " + term_(Actions{action}));
      const bool violates = std::ranges::any_of(
          edge.actions, [](const Action& each) { return std::holds_alternative<Violate>(each); });
      const std::string from = fmt::format("{}_at{}", id, index(edge.from));
      const std::string label = label_of(lines) + (violates ? ", fontcolor=red3" : "");
      const std::string style = fmt::format("style={}{}", kPhaseStyles.at(index(edge.phase)),
                                            violates ? ", color=red3" : "");
      if (edge.to != edge.from) {
        line(fmt::format("{} -> {}_at{} [{}, {}]", from, id, index(edge.to), label, style));
        continue;
      }
      // Graphviz leaves no room for the label of a loop, so the loop passes through a node.
      const std::string node = fmt::format("{}_loop{}", id, &edge - automaton.edges.data());
      line(fmt::format("{} [shape=plaintext, fontsize=10, height=0, {}]", node, label));
      line(
          fmt::format("{0} -> {1} [dir=none, {2}]; {0} -> {1} [dir=back, {2}]", from, node, style));
    }
  }

  const Module& module_;
  const Network& network_;
  std::string id_;
  TermPrinter term_;
  logic::Abbreviations formula_;
  UniqueNames automata_;
  Lines notes_;
  std::size_t clusters_ = 0;
  std::size_t depth_ = 1;
  std::string text_;
};

}  // namespace

std::string to_dot(const Module& module) {
  std::string text =
      "digraph automata {\n"
      "  graph [rankdir=LR, labeljust=l, style=rounded, color=gray60, fontname=Helvetica]\n"
      "  node [fontname=Helvetica, fontsize=11]\n"
      "  edge [fontname=Helvetica, fontsize=10]\n";
  if (module.common) text += Drawing(module, *module.common, "common").draw({"common"});
  for (const Network& network : module.networks) {
    const logic::Property& property = module.spec.properties[network.property];
    text += Drawing(module, network, fmt::format("p{}", network.property))
                .draw({property.name + ": " + property.text});
  }
  return text + "}\n";
}

}  // namespace vigil::automata

#include "vigil/automata/print.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/abbreviations.h"

namespace vigil::automata {
namespace {

constexpr std::array kSorts{"flag", "count", "time", "row"};
constexpr std::array kRoles{"", " scratch", " shared"};
constexpr std::array kPhases{"idle", "peek", "take", "finish"};
constexpr std::array kEndings{"closed", "best", "worst"};
constexpr std::array kCauses{"row",   "deadline", "interrupted", "occurred",
                             "later", "end",      "key_closed",  "key_idle"};

/// Numbers the second and later uses of a name.
class Names {
 public:
  std::string operator()(const std::string& name) {
    const int uses = ++uses_[name];
    return uses == 1 ? name : name + std::to_string(uses);
  }

 private:
  std::map<std::string, int> uses_;
};

template <class Parts>
std::vector<std::string> names_of(const Parts& parts) {
  Names unique;
  std::vector<std::string> names;
  names.reserve(parts.size());
  for (const auto& part : parts) names.push_back(unique(part.name));
  return names;
}

std::string counted(std::size_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

class Printer {
 public:
  Printer(const logic::Spec& spec, const Network& network)
      : spec_(spec),
        network_(network),
        formula_(spec, "part"),
        wires_(names_of(network.wires)),
        registers_(names_of(network.registers)),
        queues_(names_of(network.queues)) {}

  std::string print() && {
    if (!wires_.empty()) line("", "wire %{}", fmt::join(wires_, ", %"));
    for (std::size_t i = 0; i < registers_.size(); ++i) {
      const Register& reg = network_.registers[i];
      line("", "register ${}: {} = {}{}", registers_[i], kSorts.at(index(reg.sort)),
           term(constant(reg.sort, reg.initial)), kRoles.at(index(reg.role)));
    }
    for (std::size_t i = 0; i < queues_.size(); ++i) declare(network_.queues[i], queues_[i]);
    for (const Stage& stage : network_.stages) {
      std::visit([&](const auto& each) { write(each, ""); }, stage);
    }
    if (network_.per_key) write(*network_.per_key);
    if (network_.inquiry) write(*network_.inquiry);
    if (network_.triggers) line("", "triggers ${}", registers_[index(*network_.triggers)]);
    if (!network_.readings.empty()) line("", "readings {}", formulas(network_.readings));

    std::string lets;
    for (const auto& [name, text] : formula_.lets()) {
      lets += fmt::format("let {} = {{{}}}\n", name, text);
    }
    return lets + text_;
  }

 private:
  template <class... Parts>
  void line(std::string_view indent, fmt::format_string<Parts...> format, Parts&&... parts) {
    text_.append(indent).append(fmt::format(format, std::forward<Parts>(parts)...)) += '\n';
  }

  std::string formulas(const std::vector<logic::NodeId>& nodes) {
    std::string text;
    for (const logic::NodeId node : nodes)
      text += (text.empty() ? "{" : ", {") + formula_(node) + "}";
    return text;
  }

  [[nodiscard]] std::string interval(std::int64_t id) const {
    return logic::to_string(spec_, static_cast<logic::IntervalId>(id));
  }

  std::string extent(const Extent& extent) {
    const std::string ages = logic::to_string(spec_, extent.interval);
    switch (extent.kind) {
      case Extent::Kind::Unlimited: return "unlimited";
      case Extent::Kind::Window: return "window" + ages;
      case Extent::Kind::Ripening: return "ripening" + ages;
      case Extent::Kind::Runs: return "runs" + ages;
      case Extent::Kind::Lag: return "lag " + formulas(extent.formulas);
      case Extent::Kind::Fixed: return fmt::format("fixed {}", extent.entries);
    }
    throw InternalError("an extent has no text");
  }

  void declare(const Queue& queue, const std::string& name) {
    std::vector<std::string> columns = names_of(queue.columns);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i] += fmt::format(": {}", kSorts.at(index(queue.columns[i].sort)));
    }
    line("", "queue @{}({}){}{} {}", name, fmt::join(columns, ", "),
         queue.run_length ? " run_length" : "", queue.extent.expendable ? " expendable" : "",
         extent(queue.extent));
  }

  /// In parentheses if it has an infix operator, unless that is the `within` of a chain.
  [[nodiscard]] std::string operand(const Term& of, Term::Op within = Term::Op::Constant) const {
    const bool is_infix = of.operands.size() == 2;
    return is_infix && of.op != within ? "(" + term(of) + ")" : term(of);
  }

  [[nodiscard]] std::string term(const Term& of) const {
    using Op = Term::Op;
    const std::vector<Term>& parts = of.operands;
    const auto infix = [&](std::string_view op, Op chained) {
      return fmt::format("{} {} {}", operand(parts[0], chained), op, operand(parts[1]));
    };
    switch (of.op) {
      case Op::Constant:
        if (of.sort == Sort::Flag) return of.value != 0 ? "true" : "false";
        return of.sort == Sort::Row && of.value == kNoRow ? "no_row" : std::to_string(of.value);
      case Op::Wire: return "%" + wires_[of.value];
      case Op::Register: return "$" + registers_[of.value];
      case Op::At: return "at(" + automaton_->locations[of.value] + ")";
      case Op::Now: return "now";
      case Op::Row: return "row";
      case Op::Reading: return "row_at_hand";
      case Op::Lower: return "lower" + interval(of.value);
      case Op::Upper: return "upper" + interval(of.value);
      case Op::Ends: return fmt::format("ends({})", kEndings.at(of.value));
      case Op::Size: return "size(@" + queues_[of.value] + ")";
      case Op::Cell:
        return fmt::format("@{}[{}].{}", queues_[of.value], term(parts[0]),
                           names_of(network_.queues[of.value].columns)[of.column]);
      case Op::Not: return "not " + operand(parts[0]);
      case Op::And: return infix("and", Op::And);
      case Op::Or: return infix("or", Op::Or);
      case Op::Select: return "select(" + terms(parts) + ")";
      case Op::Add: return infix("+", Op::Add);
      case Op::Subtract: return infix("-", Op::Subtract);
      case Op::Equal: return infix("==", Op::Constant);
      case Op::Less: return infix("<", Op::Constant);
      case Op::LessEqual: return infix("<=", Op::Constant);
    }
    throw InternalError("a term has no text");
  }

  [[nodiscard]] std::string terms(const std::vector<Term>& list) const {
    std::string text;
    for (const Term& each : list) text += (text.empty() ? "" : ", ") + term(each);
    return text;
  }

  [[nodiscard]] std::string times(const Term& copies) const {
    return copies == count(1) ? "" : " times " + operand(copies);
  }
  [[nodiscard]] std::string action(const Assign& assign) const {
    return term(assign.place) + " = " + term(assign.value);
  }
  [[nodiscard]] std::string action(const Push& push) const {
    return fmt::format("push @{}({}){}", queues_[index(push.queue)], terms(push.cells),
                       times(push.copies));
  }
  [[nodiscard]] std::string action(const Pop& pop) const {
    return (pop.newest ? "pop_newest @" : "pop @") + queues_[index(pop.queue)];
  }
  [[nodiscard]] std::string action(const Clear& clear) const {
    return "clear @" + queues_[index(clear.queue)];
  }
  [[nodiscard]] std::string action(const Violate& violate) const {
    return fmt::format("violate({}, {}){} by {}{}", term(violate.row), term(violate.time),
                       times(violate.copies), kCauses.at(index(violate.cause)),
                       violate.clues.empty() ? "" : " clues(" + terms(violate.clues) + ")");
  }

  [[nodiscard]] std::string actions(const Actions& list) const {
    std::string text;
    for (const Action& each : list) {
      text += text.empty() ? " do " : "; ";
      text += std::visit([&](const auto& what) { return action(what); }, each);
    }
    return text;
  }

  void write(const Drive& drive, const std::string& indent) {
    const auto* node = std::get_if<logic::NodeId>(&drive.source);
    line(indent, "drive %{} = {}", wires_[index(drive.wire)],
         node != nullptr ? formulas({*node}) : term(std::get<Term>(drive.source)));
  }

  void write(const Feed& feed, const std::string& indent) {
    line(indent, "feed {} = {}", formulas({feed.formula}), term(feed.truth));
  }

  void write(const Automaton& automaton, const std::string& indent) {
    automaton_ = &automaton;
    line(indent, "automaton {}({}) {{", automata_(automaton.name),
         fmt::join(automaton.locations, ", "));
    for (const Edge& edge : automaton.edges) {
      line(indent, "  {} -> {} on {}{}{}", automaton.locations[index(edge.from)],
           automaton.locations[index(edge.to)], kPhases.at(index(edge.phase)),
           edge.guard.is(true) ? "" : " if " + term(edge.guard), actions(edge.actions));
    }
    for (const Output& output : automaton.outputs) {
      line(indent, "  output %{} after {} = {}", wires_[index(output.wire)],
           output.before_row ? "idle" : "take", term(output.value));
    }
    line(indent, "}}");
  }

  void write(const Replay& replay, const std::string& indent) {
    line(indent, "replay {{");
    line(indent, "  ready if {}{}", term(replay.ready), actions(replay.consume));
    if (!replay.behind.is(false)) {
      line(indent, "  now = {} if {}", term(replay.time), term(replay.behind));
    }
    for (const Automaton& automaton : replay.automata) write(automaton, indent + "  ");
    line(indent, "}}");
  }

  void write(const PerKey& per) {
    line("", "per {}{}{}{}", formulas(per.parts),
         per.joins ? " joins " + formulas({*per.joins}) : "",
         per.completes.is(false) ? "" : " until " + term(per.completes),
         per.idle ? " idle " + logic::to_string(spec_, *per.idle) : "");
  }

  std::string condition(logic::NodeId formula) {
    const bool is_trivial = spec_.graph[formula].op == logic::Op::Literal &&
                            std::get<bool>(std::get<logic::Literal>(spec_.graph[formula].detail));
    return is_trivial ? "" : " if " + formulas({formula});
  }

  std::string selection(const Selection& rows) {
    const std::string type = formulas({rows.type});
    return type + condition(rows.condition);
  }

  void write(const Inquiry& inquiry) {
    for (const Table& table : inquiry.tables) {
      std::string text = formulas(table.columns) + ") of " + selection(table.rows);
      for (const auto& columns : table.indices) {
        text += fmt::format(" index({})", fmt::join(columns, ", "));
      }
      if (inquiry.window != logic::kUntimed) {
        text += " window" + logic::to_string(spec_, inquiry.window);
      }
      line("", "table #{}({}", &table - inquiry.tables.data(), text);
    }
    constexpr std::array kStrategies{"at_end", "promptly", "waiting"};
    line("", "judge {} {{", kStrategies.at(index(inquiry.strategy)));
    write(inquiry, inquiry.root, "  ");
    line("", "}}");
  }

  void write(const Inquiry& inquiry, logic::ClaimId id, const std::string& indent) {
    line(indent, "{}", spec_[id].text);
    if (const auto joins = inquiry.joins.find(id); joins != inquiry.joins.end()) {
      for (const Join& join : joins->second) {
        std::vector<std::string> lookups;
        lookups.reserve(join.size());
        for (const Lookup& lookup : join) lookups.push_back(words_of(lookup));
        line(indent, "  bind {}", fmt::join(lookups, "; "));
      }
    }
    for (const logic::ClaimId part : spec_[id].parts) write(inquiry, part, indent + "  ");
  }

  std::string words_of(const Lookup& lookup) {
    const std::string& name = spec_[lookup.variable].name;
    std::string text = name.empty() ? "_" : logic::as_name(name);
    text +=
        lookup.table ? fmt::format(" in #{}", *lookup.table) : " = row " + selection(lookup.rows);
    if (lookup.index) text += fmt::format(" by index {} = {}", *lookup.index, formulas(lookup.key));
    return text + condition(lookup.rest);
  }

  const logic::Spec& spec_;
  const Network& network_;
  logic::Abbreviations formula_;
  std::vector<std::string> wires_;
  std::vector<std::string> registers_;
  std::vector<std::string> queues_;
  Names automata_;
  const Automaton* automaton_ = nullptr;  ///< The one being written.
  std::string text_;
};

}  // namespace

std::string to_string(const logic::Spec& spec, const Network& network) {
  return Printer(spec, network).print();
}

std::string summary_of(const Network& network) {
  Names unique;
  std::vector<std::string> sizes;
  const auto add = [&](const Automaton& automaton) {
    sizes.push_back(fmt::format("{} ({}, {})", unique(automaton.name),
                                counted(automaton.locations.size(), "location"),
                                counted(automaton.edges.size(), "edge")));
  };
  for (const Stage& stage : network.stages) {
    if (const auto* automaton = std::get_if<Automaton>(&stage)) add(*automaton);
    if (const auto* replay = std::get_if<Replay>(&stage)) {
      for (const Automaton& automaton : replay->automata) add(automaton);
    }
  }
  std::string text = sizes.empty() ? "none" : fmt::to_string(fmt::join(sizes, ", "));
  if (!network.registers.empty()) text += "; " + counted(network.registers.size(), "register");
  if (!network.queues.empty()) text += "; " + counted(network.queues.size(), "queue");
  if (network.inquiry) text += "; " + counted(network.inquiry->tables.size(), "table");
  return text;
}

}  // namespace vigil::automata

#include "vigil/info/structure.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "vigil/info/conditions.h"
#include "vigil/logic/abbreviations.h"

namespace vigil::info {
namespace {

using logic::NodeId;
using logic::Op;
using logic::Timing;

class StructureTeller {
 public:
  StructureTeller(const logic::Spec& spec, const logic::Property& formula, std::string trace)
      : spec_(spec),
        graph_(spec.graph),
        formula_(formula),
        trace_(std::move(trace)),
        text_of_(spec, "part") {
    for (const auto& condition : {formula.trigger, {formula.demand}, formula.sought}) {
      if (condition) written_.emplace(condition->node, quoted(*condition));
    }
  }

  void tell(Sentences& out) {
    std::string rows = "The first row of " + trace_ + " bears one";
    if (formula_.at == logic::Property::At::EveryRow) {
      rows = formula_.trigger ? "Each row with " + noun(formula_.trigger->node) : "Each row";
      rows += " bears an";
    }
    out.push_back(
        fmt::format("{} obligation, which is met if {}.", rows, clause(formula_.demand.node)));
    // A clause may number further parts.
    for (std::size_t told = 0; told < numbered_.size();) {
      const std::string meaning = clause(numbered_[told]);
      out.push_back(fmt::format("({}) is true on a row if {}.", ++told, meaning));
    }
    for (const auto& [name, text] : text_of_.lets()) {
      out.push_back(fmt::format("{} stands for {{{}}}.", name, text));
    }
    if (graph_.looks_ahead(formula_.demand.node) ||
        (formula_.trigger && graph_.looks_ahead(formula_.trigger->node))) {
      out.push_back(fmt::format(
          "No rows are assumed past the end of {}; with --end open, an obligation that depends on "
          "more input is pending.",
          trace_));
    }
  }

 private:
  std::string noun(NodeId id) {
    if (graph_.is_temporal(id)) {
      const auto [known, is_new] = numbers_.try_emplace(id, numbered_.size() + 1);
      if (is_new) numbered_.push_back(id);
      return fmt::format("({})", known->second);
    }
    if (const auto known = written_.find(id); known != written_.end()) return known->second;
    return quoted({id, text_of_(is_event_test(spec_, id) ? graph_[id].operands[1] : id)});
  }

  std::string is(NodeId id, bool truth) {
    if (graph_[id].op == Op::Not && (graph_.is_temporal(id) || !written_.contains(id))) {
      const NodeId inner = graph_[id].operands[0];
      if (!seeks_failure(inner)) return is(inner, !truth);
    }
    return noun(id) + (truth ? " is true" : " is false");
  }

  /// Whether `not id` is an `always`, a `historically` or an `unless`.
  [[nodiscard]] bool seeks_failure(NodeId id) const {
    return is_unless(id) || (is_search(id) && graph_[graph_[id].operands[1]].op == Op::Not);
  }

  [[nodiscard]] bool is_search(NodeId id) const {
    const logic::Node& node = graph_[id];
    return (node.op == Op::Until || node.op == Op::Since) &&
           is_constant(graph_, node.operands[0], true);
  }

  /// `not b until (not a and not b)`
  [[nodiscard]] bool is_unless(NodeId id) const {
    const logic::Node& node = graph_[id];
    if (node.op != Op::Until || std::get<Timing>(node.detail) != Timing{}) return false;
    const logic::Node& fails = graph_[node.operands[1]];
    return fails.op == Op::And && fails.operands[1] == node.operands[0] &&
           std::ranges::all_of(fails.operands, [&](NodeId n) { return graph_[n].op == Op::Not; });
  }

  static Looking looking(const logic::Node& node) {
    return node.op == Op::Until ? Looking::Ahead : Looking::Back;
  }

  /// When the node is true, in words about "that row".
  std::string clause(NodeId id) {
    if (!graph_.is_temporal(id)) return is(id, true) + " on it";
    const logic::Node& node = graph_[id];
    switch (node.op) {
      case Op::Not: return negation(node.operands[0]);
      case Op::And: return conjunction(id);
      case Op::Or: return "on it " + junction(id, "or");
      case Op::Iff: {
        const std::string left = noun(node.operands[0]);
        return fmt::format("on it {} and {} are both true or both false", left,
                           noun(node.operands[1]));
      }
      case Op::TimeLeft: {
        const std::string limits = limits_of(spec_, std::get<Timing>(node.detail).interval);
        return fmt::format("{} ends {} after that row", trace_,
                           limits.empty() ? "at any time, on or" : limits);
      }
      case Op::Excess: return excess(node);
      default: return search(node);
    }
  }

  std::string negation(NodeId id) {
    const logic::Node& node = graph_[id];
    if (is_unless(id)) {
      const logic::Node& fails = graph_[node.operands[1]];
      const std::string lasts = is(fails.operands[0], false);
      return fmt::format(
          "{} from that row up to, but not including, the first from there on where {}, or to the "
          "end if there is none",
          lasts, is(fails.operands[1], false));
    }
    if (!is_search(id)) return is(id, false) + " on it";
    return fmt::format("{} on {}", is(node.operands[1], false),
                       every_row(spec_, std::get<Timing>(node.detail), looking(node)));
  }

  std::string conjunction(NodeId id) {
    const std::vector<NodeId>& parts = graph_[id].operands;
    const std::optional<NodeId> before = previous_of(graph_, parts[1]);
    if (!before) return "on it " + junction(id, "and");
    const std::string now = is(parts[0], true);
    return fmt::format("{} on it, and it directly follows a row where {}", now, is(*before, true));
  }

  std::string junction(NodeId id, const std::string& word) {
    std::vector<std::string> parts;
    for (const NodeId term : terms_of(graph_, id, graph_[id].op)) parts.push_back(is(term, true));
    return listed(parts, word);
  }

  std::string search(const logic::Node& node) {
    const Timing timing = std::get<Timing>(node.detail);
    const bool ahead = node.op == Op::Until;
    const std::string found = is(node.operands[1], true);
    if (timing.strict && is_constant(graph_, node.operands[0], false)) {
      const std::string limits = limits_of(spec_, timing.interval);
      return fmt::format("there is a {} row,{} and {} on that one", ahead ? "next" : "previous",
                         limits.empty() ? "" : " " + limits + (ahead ? " later," : " earlier,"),
                         found);
    }
    std::string where = found + " on " + some_row(spec_, timing, looking(node));
    if (is_constant(graph_, node.operands[0], true)) return where;
    const char* between = ahead ? "from that row up to, but not including, the one found"
                                : "after the one found, up to and including that row";
    return fmt::format("{}, and {} on every row {}", where, is(node.operands[0], true),
                       timing.strict ? "between the two" : between);
  }

  std::string excess(const logic::Node& node) {
    const std::string counted = is(node.operands[0], true);
    const std::string opens = is(node.operands[2], true);
    const std::string goes_on = is(node.operands[3], true);
    const std::string limits = limits_of(spec_, std::get<Timing>(node.detail).interval);
    return fmt::format(
        "some count takes it in beyond the first {}. A count begins on each row where {}, and goes "
        "on over the next rows while {}. Among its rows{}, it takes in {} where {}",
        text_of_(node.operands[4]), opens, goes_on,
        limits.empty() ? "" : " that are " + limits + " after its beginning",
        node.operands[0] == node.operands[1] ? "each" : "the first of each run", counted);
  }

  const logic::Spec& spec_;
  const logic::Graph& graph_;
  const logic::Property& formula_;
  std::string trace_;
  logic::Abbreviations text_of_;
  std::map<NodeId, std::string> written_;
  std::vector<NodeId> numbered_;
  std::map<NodeId, std::size_t> numbers_;
};

}  // namespace

void tell_structure(const logic::Spec& spec, const logic::Property& formula,
                    const std::string& trace, Sentences& out) {
  StructureTeller(spec, formula, trace).tell(out);
}

}  // namespace vigil::info

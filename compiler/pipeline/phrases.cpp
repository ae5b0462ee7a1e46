#include "vigil/pipeline/phrases.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "vigil/logic/print.h"
#include "vigil/logic/readings.h"

namespace vigil::pipeline {
namespace {

using logic::NodeId;
using logic::Op;
using Indices = std::vector<std::size_t>;

void add_once(Indices& indices, std::size_t index) {
  if (std::ranges::find(indices, index) == indices.end()) indices.push_back(index);
}

void add_if_reading(const std::vector<NodeId>& readings, NodeId id, Indices& indices) {
  const auto found = std::ranges::find(readings, id);
  if (found != readings.end())
    add_once(indices, static_cast<std::size_t>(found - readings.begin()));
}

std::string_view as_written(const logic::Spec& spec, NodeId id) {
  const Span span = spec.graph.span(id);
  return std::string_view(spec.source.text).substr(span.begin, span.end - span.begin);
}

/// The row on which a part of a condition is judged, beside the condition's own.
enum class Row : std::uint8_t { Own, Later, Other };

/// Finds the fields that a condition reads, in the order in which they are written.
struct FieldSearch {
  const logic::Graph& graph;
  const std::vector<NodeId>& readings;
  run::Phrase& phrase;
  Indices& all;
  std::set<std::pair<NodeId, Row>> seen = {};

  void visit(NodeId id, Row row) {
    if (!seen.emplace(id, row).second) return;
    const logic::Node& node = graph[id];
    if (const auto* field = std::get_if<logic::FieldId>(&node.detail)) {
      add_once(all, logic::index(*field));
      if (row == Row::Own) add_once(phrase.fields, logic::index(*field));
      if (row == Row::Later) add_once(phrase.later_fields, logic::index(*field));
    }
    if (row == Row::Own) add_if_reading(readings, id, phrase.readings);
    if (node.op == Op::Prev && row == Row::Own) phrase.uses_prev = true;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      visit(node.operands[i], reads_in_place(node, i) ? row : Row::Other);
      if (node.op == Op::Until && row != Row::Other) visit(node.operands[i], Row::Later);
    }
  }

  [[nodiscard]] bool reads_in_place(const logic::Node& node, std::size_t operand) const {
    if (node.op == Op::Prev || logic::is_window(node.op)) return false;
    const auto* timing = std::get_if<logic::Timing>(&node.detail);
    return timing == nullptr ||
           (!timing->strict && (operand == 0 || graph[timing->interval].starts_now()));
  }
};

bool is_comparison(Op op) {
  return op == Op::Truth || (op >= Op::Equal && op <= Op::EndsWith) || op == Op::Matches;
}

/// Whether it is missing when an operand is.
bool passes_on_missing(Op op) {
  return op == Op::Index || op == Op::Member || (op >= Op::Negate && op <= Op::Norm) ||
         op == Op::Lower || op == Op::Extract || op == Op::Number;
}

/// Finds the values that are surely part of the reason for a condition's truth when they are
/// missing, and the fields whose values follow from that truth.
struct ReasonSearch {
  const logic::Spec& spec;
  const std::vector<NodeId>& readings;
  run::Phrase& phrase;
  Indices implied = {};
  std::set<std::tuple<NodeId, bool, bool>> seen = {};
  std::set<NodeId> seen_values = {};

  /// Unless it is `known` to have this truth, only what would be enough to give it that counts.
  void visit(NodeId id, bool truth, bool known) {
    if (!seen.emplace(id, truth, known).second) return;
    const logic::Node& node = spec.graph[id];
    if (node.op == Op::Not || node.op == Op::Whole) {
      visit(node.operands[0], truth != (node.op == Op::Not), known);
    } else if (node.op == Op::And || node.op == Op::Or) {
      const bool takes_both = truth == (node.op == Op::And);
      if (takes_both && !known) return;
      for (const NodeId operand : node.operands) visit(operand, truth, takes_both);
    } else if (is_comparison(node.op) && !truth && !tests_event(id)) {
      for (const NodeId operand : node.operands) need(operand);
    } else if (truth && known) {
      imply(node);
    }
  }

  void need(NodeId id) {
    if (!seen_values.insert(id).second) return;
    const logic::Node& node = spec.graph[id];
    add_if_reading(readings, id, phrase.needed_readings);
    if (const auto* field = std::get_if<logic::FieldId>(&node.detail)) {
      if (!spec.fields[index(*field)].hold) add_once(phrase.needed_fields, index(*field));
    } else if (passes_on_missing(node.op)) {
      for (const NodeId operand : node.operands) need(operand);
    }
  }

  void imply(const logic::Node& node) {
    if (node.op != Op::Equal && node.op != Op::Truth) return;
    const auto* field = std::get_if<logic::FieldId>(&spec.graph[node.operands[0]].detail);
    if (field == nullptr) return;
    if (node.op == Op::Equal ? spec.graph[node.operands[1]].op == Op::Literal
                             : spec.fields[index(*field)].request.type == trace::FieldType::Bool) {
      implied.push_back(index(*field));
    }
  }

  /// A row with no event is nothing amiss.
  [[nodiscard]] bool tests_event(NodeId id) const {
    const std::string_view text = as_written(spec, id);
    return text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  }
};

}  // namespace

Phrases::Phrases(const logic::Spec& spec, const logic::Property& property)
    : spec_(spec), readings_(logic::readings_of(spec, property)) {}

void Phrases::add_key_part(NodeId part, Indices& needed_fields) {
  run::Phrase phrase;
  FieldSearch{spec_.graph, readings_, phrase, fields_read_}.visit(part, Row::Own);
  const logic::Node& node = spec_.graph[part];
  if (node.op == Op::Field || node.op == Op::Spelled) {
    key_fields_.insert(key_fields_.end(), phrase.fields.begin(), phrase.fields.end());
  }
  ReasonSearch{spec_, readings_, phrase}.need(node.op == Op::Spelled ? node.operands[0] : part);
  for (const std::size_t field : phrase.needed_fields) add_once(needed_fields, field);
}

run::Phrase Phrases::make(const logic::Condition& condition, bool truth) {
  run::Phrase phrase{.text = condition.text,
                     .looks_ahead = spec_.graph.looks_ahead(condition.node)};
  FieldSearch{spec_.graph, readings_, phrase, fields_read_}.visit(condition.node, Row::Own);
  ReasonSearch reasons{spec_, readings_, phrase};
  reasons.visit(condition.node, truth, true);
  const auto is_in_key = [&](std::size_t field) {
    return std::ranges::count(key_fields_, field) > 0;
  };
  std::erase_if(phrase.later_fields, is_in_key);
  std::erase_if(phrase.fields, [&](std::size_t field) {
    return is_in_key(field) || std::ranges::count(reasons.implied, field) > 0;
  });
  return phrase;
}

std::vector<std::string> Phrases::reading_names() const {
  std::vector<std::string> names;
  for (const NodeId id : readings_) {
    const std::string_view written = as_written(spec_, id);
    if (const auto* field = std::get_if<logic::FieldId>(&spec_.graph[id].detail)) {
      names.push_back(spec_.fields[index(*field)].request.name);
    } else if (written.empty() || written.find('\n') != std::string_view::npos) {
      names.push_back(short_text(spec_, id));
    } else {
      names.emplace_back(written);
    }
  }
  return names;
}

std::string short_text(const logic::Spec& spec, NodeId id) {
  // Lets are written out at each use, which could double the text with each of them.
  constexpr std::size_t kMostNodes = 64;
  std::vector<NodeId> nodes{id};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes.size() > kMostNodes) return "{...}";
    const std::vector<NodeId>& operands = spec.graph[nodes[i]].operands;
    nodes.insert(nodes.end(), operands.begin(), operands.end());
  }
  return logic::to_string(spec, id);
}

}  // namespace vigil::pipeline

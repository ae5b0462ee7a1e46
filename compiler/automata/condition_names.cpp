#include "vigil/automata/condition_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "vigil/logic/print.h"

namespace vigil::automata {
namespace {

using logic::index;
using logic::NodeId;

constexpr std::size_t kLargestShown = 300;

/// FNV-1a. Tags are stored, so this and what it is given belong to the text's version.
std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace

ConditionNames::ConditionNames(const logic::Spec& spec) : spec_(spec) {
  std::map<std::string_view, int> seen;
  for (const logic::Field& field : spec.fields) namesakes_.push_back(seen[field.request.name]++);
  for (std::size_t i = 0; i < spec.graph.size(); ++i) {
    const auto id = static_cast<NodeId>(i);
    const Facts facts = facts_.emplace_back(facts_of(spec.graph[id]));
    const bool is_formula = spec.graph[id].kind == logic::Kind::Formula;
    if (is_formula ? spec.graph.looks_ahead(id) : !is_window(spec.graph[id].op)) continue;
    by_tag_.emplace(tag_of(id), id);
    if (!facts.is_plain || facts.size > kLargestShown) continue;
    (is_formula ? formulas_ : windows_).emplace(text_of(id), id);
  }
}

ConditionNames::Facts ConditionNames::facts_of(const logic::Node& node) const {
  const auto* field = std::get_if<logic::FieldId>(&node.detail);
  Facts facts{0, 1,
              node.op != logic::Op::Whole && node.op != logic::Op::Spelled &&
                  node.op != logic::Op::Of && node.op != logic::Op::Item &&
                  node.op != logic::Op::Call && node.op != logic::Op::Pick &&
                  (field == nullptr || spec_.fields[index(*field)].request.events.empty()),
              node.op == logic::Op::Since || node.op == logic::Op::Excess};
  std::string all = fmt::format("{} {} {}", index(node.op), index(node.kind), detail_of(node));
  for (const NodeId operand : node.operands) {
    const Facts& part = facts_[index(operand)];
    all += fmt::format(" {:x}", part.hash);
    facts.size = std::min(facts.size + part.size, kLargestShown + 1);
    facts.is_plain = facts.is_plain && part.is_plain;
    facts.has_past = facts.has_past || part.has_past;
  }
  facts.hash = hash_of(all);
  return facts;
}

std::string ConditionNames::detail_of(const logic::Node& node) const {
  if (const auto* literal = std::get_if<logic::Literal>(&node.detail)) {
    return std::visit(
        [&](const auto& value) { return fmt::format("{}:{}", literal->index(), value); }, *literal);
  }
  if (const auto* id = std::get_if<logic::ConstantId>(&node.detail)) {
    return spec_.constants[index(*id)].name;
  }
  if (const auto* id = std::get_if<logic::FieldId>(&node.detail)) {
    return fmt::format("{}:{}", namesakes_[index(*id)], spec_.fields[index(*id)].request.name);
  }
  if (const auto* timing = std::get_if<logic::Timing>(&node.detail)) {
    return fmt::format("{}:{}", timing->strict, logic::to_string(spec_, timing->interval));
  }
  if (const auto* id = std::get_if<logic::FunctionId>(&node.detail)) {
    return std::to_string(index(*id));
  }
  const auto* variable = std::get_if<logic::VariableId>(&node.detail);
  return variable != nullptr ? std::to_string(index(*variable)) : "";
}

std::string ConditionNames::tag_of(NodeId node) const {
  const std::uint64_t hash = facts_[index(node)].hash;
  return fmt::format("{:012x}", (hash ^ hash >> 48) & 0xffff'ffff'ffff);
}

std::string ConditionNames::text_of(NodeId node) const {
  if (facts_[index(node)].size > kLargestShown) return "...";
  const std::string text = logic::to_string(spec_, node);
  return text.find_first_of("\r\n") == std::string::npos ? text : "...";
}

std::string ConditionNames::name_of(NodeId node) const {
  const Facts& facts = facts_[index(node)];
  const std::string text = text_of(node);
  // Plain formulas with the same text mean the same, but a Feed must name the very node.
  const bool is_told = !facts.has_past || with_text(text, is_window(spec_.graph[node].op)) == node;
  const bool is_written = facts.is_plain && is_told && facts.size <= kLargestShown;
  return "{" + text + (is_written ? "}" : "}^" + tag_of(node));
}

std::optional<NodeId> ConditionNames::with_text(const std::string& text, bool is_value) const {
  const auto& known = is_value ? windows_ : formulas_;
  const auto found = known.find(text);
  return found == known.end() ? std::nullopt : std::optional(found->second);
}

std::optional<NodeId> ConditionNames::with_tag(std::string_view tag) const {
  const auto found = by_tag_.find(std::string(tag));
  return found == by_tag_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace vigil::automata

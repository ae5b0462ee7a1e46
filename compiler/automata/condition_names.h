// How the automata's text names the formulas of its specification.
//
// Note [Conditions in text]. The front end makes more of a formula than its text shows: a call has
// a guard, and a claim reads a field only on its own events. So a `{condition}` is first looked for
// among the formulas that the specification has, and is given to the front end only if it is new.
// Where the text would not tell which is meant, a tag follows it, which is a hash of the formula.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::automata {

/// Knows the nodes that the graph has when it is made. The specification must outlive it.
class ConditionNames {
 public:
  explicit ConditionNames(const logic::Spec& spec);

  /// On one line, or `...` if it is too large.
  [[nodiscard]] std::string text_of(logic::NodeId node) const;
  /// `{text}` or `{text}^tag`, for a window or a formula that does not look ahead.
  [[nodiscard]] std::string name_of(logic::NodeId node) const;

  [[nodiscard]] std::optional<logic::NodeId> with_text(const std::string& text,
                                                       bool is_value) const;
  [[nodiscard]] std::optional<logic::NodeId> with_tag(std::string_view tag) const;

 private:
  struct Facts {
    std::uint64_t hash;
    std::size_t size;  ///< Written out as a tree, up to a limit.
    bool is_plain;     ///< Whether its text says all there is to it.
    bool has_past;     ///< Whether it has a past operator, even within a window.
  };
  [[nodiscard]] Facts facts_of(const logic::Node& node) const;
  [[nodiscard]] std::string detail_of(const logic::Node& node) const;
  [[nodiscard]] std::string tag_of(logic::NodeId node) const;

  const logic::Spec& spec_;
  std::vector<int> namesakes_;  ///< For each field, how many before it have its name.
  std::vector<Facts> facts_;
  std::unordered_map<std::string, logic::NodeId> formulas_;  ///< By text, as are the next.
  std::unordered_map<std::string, logic::NodeId> windows_;
  std::unordered_map<std::string, logic::NodeId> by_tag_;
};

/// Whether the property stands for a monitor that was written by hand, and has no formula.
inline bool is_by_hand(const logic::Property& property) {
  return !property.claim && property.at == logic::Property::At::EveryRow &&
         property.demand.text == property.text;
}

}  // namespace vigil::automata

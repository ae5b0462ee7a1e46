// Finds the stages of a network that can become one automaton.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "vigil/automata/walk.h"
#include "vigil/logic/traits.h"

namespace vigil::passes {

/// Automata with no Idle edge, and Drives by terms, that test nothing but wires and Flags. Each is
/// named by its position among the network's stages.
struct Group {
  std::vector<std::size_t> members;
  /// The other stages between the first and the last member that must come after them all. The rest
  /// can come before.
  std::vector<std::size_t> followers;
  std::set<automata::RegisterId> flags;  ///< Those that only members name.
  std::set<automata::WireId> exports;    ///< Those that members drive and others read.
};

class Groups {
 public:
  /// `exported` are the wires that other networks read.
  Groups(std::span<const logic::Traits> traits, const automata::Network& network,
         std::set<automata::WireId> exported);

  /// The stages that could be members, in sets that no wire or Flag of theirs joins.
  [[nodiscard]] std::vector<std::vector<std::size_t>> components() const;

  /// Those of the stages that can be moved together, from the first on.
  [[nodiscard]] Group group_among(std::vector<std::size_t> stages) const;

  /// Whether all that the stage does is to drive wires and set Flags.
  [[nodiscard]] bool is_silent(std::size_t stage) const;

 private:
  void gather(Group& group, const std::vector<std::size_t>& stages) const;
  void find_borders(Group& group) const;

  const automata::Network& network_;
  std::vector<automata::Footprint> prints_;
  automata::Footprint outside_;  ///< What is read after the last stage.
  /// By stage, the Flags that it tests; nothing if it can be no member.
  std::vector<std::optional<std::set<automata::RegisterId>>> tests_;
};

}  // namespace vigil::passes

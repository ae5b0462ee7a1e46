// Builds Module::common, from those of Obligations::shared that some network asks for.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/signals.h"
#include "vigil/logic/traits.h"

namespace vigil::automata {

class Common {
 public:
  /// The spec must outlive it.
  Common(const logic::Spec& spec, const std::vector<logic::NodeId>& shared);
  Common(const Common&) = delete;
  Common& operator=(const Common&) = delete;

  /// The wire that has the formula's truth, if a network that so far is `into` may import it.
  std::optional<WireId> wire_for(logic::NodeId formula, const Network& into);
  /// If the window is a shared one, and the network may take its value, has it worked out.
  void offer(logic::NodeId window, const Network& to);

  /// Nothing if nothing was asked for.
  std::optional<Network> release() &&;

 private:
  [[nodiscard]] bool may_share(logic::NodeId id, const Network& with) const;

  std::set<logic::NodeId> shared_;
  std::vector<logic::Traits> traits_;
  Network network_;
  Builder builder_;
  Signals signals_;
  std::map<logic::NodeId, WireId> wires_;
  std::set<logic::NodeId> windows_;
};

}  // namespace vigil::automata

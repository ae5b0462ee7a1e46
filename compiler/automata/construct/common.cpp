#include "vigil/automata/construct/common.h"

#include <utility>

#include "vigil/automata/walk.h"

namespace vigil::automata {

Common::Common(const logic::Spec& spec, const std::vector<logic::NodeId>& shared)
    : shared_(shared.begin(), shared.end()),
      traits_(shared.empty() ? std::vector<logic::Traits>() : logic::traits_of(spec)),
      builder_(network_, spec.graph),
      signals_(builder_) {}

bool Common::may_share(logic::NodeId id, const Network& with) const {
  if (!shared_.contains(id) || builder_.graph().looks_ahead(id)) return false;
  const logic::Traits& traits = traits_[index(id)];
  // A key sees only its own rows, so neither the past nor a failure on another row is its own.
  if (with.per_key) return !traits.has_state && !traits.may_fail();
  if (!traits.may_fail()) return true;

  // What fails here stops the network before its first stage. That is as if it had failed in its
  // place, unless an earlier stage can violate, or can fail in other words.
  logic::Traits earlier;
  for (const Stage& stage : with.stages) {
    if (footprint_of(stage).violates) return false;
    const auto* drive = std::get_if<Drive>(&stage);
    const auto* own = drive != nullptr ? std::get_if<logic::NodeId>(&drive->source) : nullptr;
    if (own != nullptr && index(*own) < traits_.size()) earlier |= traits_[index(*own)];
  }
  return !earlier.may_fail() || (!earlier.has_call && !traits.has_call);
}

std::optional<WireId> Common::wire_for(logic::NodeId formula, const Network& into) {
  if (!may_share(formula, into)) return std::nullopt;
  if (const auto known = wires_.find(formula); known != wires_.end()) return known->second;
  Term truth = signals_(formula);
  if (truth.op == Term::Op::Constant) return std::nullopt;
  auto wire = static_cast<WireId>(truth.value);
  if (truth.op != Term::Op::Wire) {
    wire = builder_.add_wire("part");
    builder_.add(Drive{wire, std::move(truth)});
  }
  return wires_.emplace(formula, wire).first->second;
}

void Common::offer(logic::NodeId window, const Network& to) {
  // Once it is here, every network with no keys takes it, whatever its earlier stages do.
  if (!may_share(window, to) || traits_[index(window)].may_fail()) return;
  if (!windows_.insert(window).second) return;
  signals_.feed(window);
  network_.readings.push_back(window);
}

std::optional<Network> Common::release() && {
  if (wires_.empty() && windows_.empty()) return std::nullopt;
  return std::move(network_);
}

}  // namespace vigil::automata

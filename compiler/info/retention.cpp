#include "vigil/info/retention.h"

#include <algorithm>

#include "vigil/automata/walk.h"
#include "vigil/info/conditions.h"
#include "vigil/info/flow.h"
#include "vigil/info/words.h"

namespace vigil::info {
namespace {

using automata::Automaton;
using automata::Term;
using logic::Op;

void add_values(const logic::Spec& spec, const automata::Network& network, Retention& out) {
  std::vector<logic::NodeId> predicates = network.readings;
  for (const automata::Stage& stage : network.stages) {
    const auto* drive = std::get_if<automata::Drive>(&stage);
    const auto* node = drive != nullptr ? std::get_if<logic::NodeId>(&drive->source) : nullptr;
    if (node != nullptr) predicates.push_back(*node);
  }
  for (const logic::NodeId id : parts_of(spec.graph, predicates)) {
    const logic::Node& node = spec.graph[id];
    if (node.op == Op::Prev) add_new(out.lasting, "its last value for 'prev'");
    if (node.op == Op::Field) {
      const logic::Field& field = spec.fields[index(std::get<logic::FieldId>(node.detail))];
      if (field.hold) add_new(out.lasting, "the held value of '" + field.request.name + "'");
    }
    if (!is_window(node.op)) continue;
    if (const auto& upper = spec.graph[std::get<logic::Timing>(node.detail).interval].upper) {
      add_new(out.windows, length_of(spec, *upper));
    } else {
      add_new(out.lasting, "a window with no end");
    }
  }
}

/// For an automaton that no passing of time resets.
void add_untimed(const Automaton& automaton, const Flow& flow, Retention& out) {
  const std::string& kind = automaton.name;
  if (kind == "eventually" || kind == "until" || kind == "next" || kind == "time_left") {
    add_new(out.states, "something waits with no deadline");
  } else if (kind == "once") {
    add_new(out.lasting, "that a condition was once true");
  } else if (kind == "since") {
    add_new(out.states, "a stretch, or a condition with 'since' or 'without', is under way");
  } else if (kind == "confirm") {
    add_new(out.states, "its stretch has yet to close");
  } else if (kind == "previous") {
    const Term& subject = flow.resolved(subject_of(automaton));
    if (subject.is(true)) {
      add_new(out.lasting, "that it has had its first row");
    } else if (subject.op == Term::Op::Not) {
      add_new(out.lasting, "that a condition was false on its latest row");
    } else {
      add_new(out.states, "the next row needs to know of its latest");
    }
  } else if (kind == "count") {
    const bool can_stop =
        std::ranges::count(automaton.edges, automata::Phase::Peek, &automata::Edge::phase) > 0;
    add_new(can_stop ? out.states : out.lasting,
            can_stop ? "a count is under way" : "its count for 'at most'");
  }
}

}  // namespace

Retention retention_of(const logic::Spec& spec, const automata::Network& network) {
  Retention out;
  if (!network.per_key) return out;
  add_values(spec, network, out);
  const Flow flow(network);
  for (const Automaton* automaton : automata_of(network)) {
    const Wait wait = patience_of(*automaton);
    if (wait.uppers.empty() && wait.lowers.empty()) add_untimed(*automaton, flow, out);
    for (const auto id : wait.uppers) add_new(out.windows, length_of(spec, *spec.graph[id].upper));
    for (const auto id : wait.lowers) add_new(out.windows, length_of(spec, spec.graph[id].lower));
  }
  return out;
}

}  // namespace vigil::info

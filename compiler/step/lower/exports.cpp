#include "vigil/step/lower/exports.h"

#include <utility>

#include "vigil/step/lower/build.h"

namespace vigil::step {

Exports export_all(const automata::Module& module, const Edges& edges, Predicates& predicates,
                   Program& program, Unit& unit) {
  const auto share = [&](Expr value) {
    if (value.op == Expr::Op::Integer) return value;
    const bool is_named = value.op == Expr::Op::Local;
    program.shared.push_back(is_named ? unit.step.locals[value.id].name : "value");
    Expr place = leaf(Expr::Op::Shared, value.type, program.shared.size() - 1);
    unit.step.body.push_back({Assign{place, std::move(value)}});
    return place;
  };

  Exports exports;
  for (const automata::Network& network : module.networks) {
    for (const automata::Stage& stage : network.stages) {
      const auto* drive = std::get_if<automata::Drive>(&stage);
      const auto* from = drive != nullptr ? std::get_if<automata::Import>(&drive->source) : nullptr;
      if (from == nullptr || exports.wires.contains(from->wire)) continue;
      const automata::Term wire{automata::Term::Op::Wire, automata::Sort::Flag,
                                static_cast<std::int64_t>(from->wire)};
      exports.wires.emplace(from->wire, share(edges.lower(wire)));
    }
  }
  // A window gives a number, which points to nothing that the next row could overwrite.
  for (const logic::NodeId id : module.common->readings) {
    if (!logic::is_window(module.spec.graph[id].op) || exports.windows.contains(id)) continue;
    Operand window = predicates.lower(id);
    window.value = share(std::move(window.value));
    window.present = share(std::move(window.present));
    exports.windows.emplace(id, std::move(window));
  }
  return exports;
}

}  // namespace vigil::step

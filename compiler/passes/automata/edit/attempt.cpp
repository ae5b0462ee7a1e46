#include "vigil/passes/automata/edit/attempt.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/verify/progress.h"
#include "vigil/automata/walk.h"

namespace vigil::passes {
namespace {

using namespace automata;

bool has_sound_constants(const Action& action) {
  const auto is_some = [](const Term& copies) {
    return copies.op != Term::Op::Constant || copies.value > 0;
  };
  if (const auto* push = std::get_if<Push>(&action)) return is_some(push->copies);
  const auto* violate = std::get_if<Violate>(&action);
  return violate == nullptr ||
         (is_some(violate->copies) && violate->row != constant(Sort::Row, kNoRow));
}

bool will_pass(const logic::Graph& graph, const Network& network) {
  for (const Automaton* automaton : automata_of(network)) {
    if (endless_edge(graph, *automaton) != nullptr) return false;
    for (const Edge& edge : automaton->edges) {
      if (!std::ranges::all_of(edge.actions, has_sound_constants)) return false;
    }
  }
  return std::ranges::all_of(network.stages, [](const Stage& stage) {
    const auto* replay = std::get_if<Replay>(&stage);
    return replay == nullptr ||
           (comes_to_an_end(*replay) && std::ranges::all_of(replay->consume, has_sound_constants));
  });
}

}  // namespace

void attempt(const logic::Graph& graph, Network& network, Context& context,
             const std::function<void(Context&)>& rewrite) {
  Network before = network;
  Context tentative = context;
  rewrite(tentative);
  if (will_pass(graph, network)) {
    context = std::move(tentative);
    return;
  }
  network = std::move(before);
  context.count("networks put back");
}

}  // namespace vigil::passes

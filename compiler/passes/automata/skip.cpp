#include "vigil/passes/automata/skip.h"

#include <algorithm>
#include <vector>

#include "vigil/automata/latches.h"
#include "vigil/automata/motion.h"
#include "vigil/automata/walk.h"
#include "vigil/passes/automata/skip_keys.h"
#include "vigil/passes/layout/profile.h"

namespace vigil::passes {
namespace {

using namespace automata;

bool always_wakes(const Stage& stage, const Motion& motion) {
  const auto* automaton = std::get_if<Automaton>(&stage);
  if (automaton == nullptr) return motion.wakes.is(true);
  for (std::size_t i = 0; i < automaton->locations.size(); ++i) {
    const Term here = rewritten(motion.wakes, [&](const Term& part) {
      const bool is_here = part == at(static_cast<LocationId>(i));
      return part.op == Term::Op::At ? std::optional(flag(is_here)) : std::nullopt;
    });
    if (!here.is(true)) return false;
  }
  return true;
}

bool has_stills(const logic::Spec& spec, const Network& network) {
  if (!suits_words(spec, network)) return false;
  std::vector<bool> ahead(network.wires.size());
  std::vector<const Stage*> rest;
  for (const Stage& stage : network.stages) {
    if (!runs_ahead(spec.graph, network, stage, ahead)) rest.push_back(&stage);
  }
  const Stills stills = stills_of(network, rest);
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (always_wakes(*rest[i], stills.motions[i])) return false;
  }
  return true;
}

}  // namespace

void skip(Module& module, Context& context) {
  skip_with_keys(module, context);
  if (context.target != Target::Batches) return;
  constexpr double kMostBusy = 0.5;
  const Profile profile(module, context);
  for (Network* network : networks_of(module)) {
    if (network->skips || !has_stills(module.spec, *network)) continue;
    if (profile.busy_share(*network) > kMostBusy) {
      context.count("networks too busy to skip rows");
    } else {
      network->skips = true;
      context.count("networks that skip rows");
    }
  }
}

}  // namespace vigil::passes

#include "vigil/passes/automata/one_clock.h"

#include <utility>

#include "vigil/automata/walk.h"
#include "vigil/passes/automata/edit/attempt.h"
#include "vigil/passes/automata/edit/terms.h"
#include "vigil/passes/automata/one_clock/ends.h"
#include "vigil/passes/automata/one_clock/occupancy.h"
#include "vigil/passes/automata/one_clock/registers.h"

namespace vigil::passes {
namespace {

using namespace automata;

/// Says if it replaced the queue.
bool replace(Network& network, QueueId queue, bool wants_only_first, Context& context) {
  Entry kept = Entry::Newest;
  if (never_holds_two(network, queue, context.budget)) {
    context.count("queues that never hold two entries");
  } else if (only_newest_matters(network, queue)) {
    context.count("queues whose newest entry will do");
  } else if (only_oldest_matters(network, queue, wants_only_first)) {
    context.count("queues whose oldest entry will do");
    kept = Entry::Oldest;
  } else {
    return false;
  }
  put_in_registers(network, queue, kept, context.budget);
  return true;
}

void replace_queues(Network& network, bool wants_only_first, Context& context) {
  // A queue that is gone may show that the one it feeds is short too.
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (std::size_t i = 0; i < network.queues.size();) {
      if (replace(network, static_cast<QueueId>(i), wants_only_first, context)) {
        has_changed = true;
      } else {
        ++i;
      }
    }
  }
}

}  // namespace

void one_clock(Module& module, Context& context) {
  for (Network* network : networks_of(module)) {
    if (network->queues.empty()) continue;
    const bool is_common = module.common && network == &*module.common;
    const bool wants_only_first = module.detail == Detail::First && !is_common &&
                                  !module.spec.properties[network->property].probability &&
                                  may_forget_sooner(*network);
    attempt(module.spec.graph, *network, context,
            [&](Context& tentative) { replace_queues(*network, wants_only_first, tentative); });
  }
}

}  // namespace vigil::passes
